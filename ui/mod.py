"""What a mod may import from ui. docs/reference.md lists the public members of each."""

from ui.interface import MenuFactory
from ui.page import Page
from ui.registry import UiRegistry
from ui.rows import Button, Choice, Row

__all__ = ["Button", "Choice", "MenuFactory", "Page", "Row", "UiRegistry"]
