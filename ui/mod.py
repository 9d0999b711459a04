"""The names of ui that a mod may rely on. docs/modding.md says which of their members."""

from ui.page import Page
from ui.registry import UiRegistry
from ui.rows import Button, Choice, Row

__all__ = ["Button", "Choice", "Page", "Row", "UiRegistry"]
