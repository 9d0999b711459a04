"""What ui is made of. A mod adds to it with the very same calls."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from engine.api import Registry, UserError
from ui.overlay import Overlay

if TYPE_CHECKING:
    from ui.interface import Interface
    from ui.menu import Menu

    MenuFactory = Callable[[Interface, int], Menu]  # given the seat that opens it


class MenuItem(NamedTuple):
    label: str
    command: str  # console text, run for the seat that chose it
    help: str


class UiRegistry(Registry["Interface"]):
    def __init__(self) -> None:
        super().__init__()
        self.menus: dict[str, MenuFactory] = {}
        self.overlays: list[Callable[[Interface], Overlay]] = []
        self.main_items: list[MenuItem] = []
        self.pause_items: list[MenuItem] = []

    def menu(self, name: str, factory: MenuFactory) -> None:
        """`ui_open NAME` opens it."""
        if name.lower() in self.menus:
            raise UserError(f"there are two menus called {name}")
        self.menus[name.lower()] = factory

    def overlay(self, factory: Callable[[Interface], Overlay]) -> None:
        self.overlays.append(factory)

    def main_menu_item(self, label: str, command: str, help: str = "") -> None:
        self.main_items.append(MenuItem(label, command, help))

    def pause_menu_item(self, label: str, command: str, help: str = "") -> None:
        self.pause_items.append(MenuItem(label, command, help))
