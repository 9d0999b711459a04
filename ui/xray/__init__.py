"""X-ray's panels, and the lesson player."""

from ui.registry import UiRegistry


def register(registry: UiRegistry) -> None:
    pass
