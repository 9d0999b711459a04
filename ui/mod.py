"""The names of ui that a mod may rely on. docs/modding.md says which of their members."""

from ui.menu import Page
from ui.registry import UiRegistry
from ui.widgets.rows import Button

__all__ = ["Button", "Page", "UiRegistry"]
