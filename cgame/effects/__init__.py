"""What a client adds by itself: explosions, particles, debris and marks."""

from cgame.registry import CgameRegistry


def register(registry: CgameRegistry) -> None:
    pass
