"""The lists of ui's menus, overlays, modes and mutators. A mod adds to them just as we do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from engine.api import Registry, UserError
from game.shared.catalogue import Catalogue, Gametype, Mutator
from ui.interface import Interface, MenuFactory, OverlayFactory
from ui.page import Page
from ui.rows import Row

ExtraRows = Callable[[Page], Sequence[Row]]  # given the menu that will show them
ExtraRowTable = dict[Gametype | Mutator, ExtraRows | None]


class MenuItem(NamedTuple):
    """A row that is added to the main menu or the pause menu."""

    label: str
    command: str  # console text, run for the seat that chose it
    help: str


class UiRegistry(Registry[Interface]):
    """ui's registry: its menus, and the modes and mutators that they offer."""

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        super().__init__()
        self.menus: dict[str, MenuFactory] = {}
        self.overlays: list[OverlayFactory] = []
        self.main_items: list[MenuItem] = []
        self.pause_items: list[MenuItem] = []
        self.catalogue = Catalogue(base=catalogue)
        self.extra_rows: ExtraRowTable = {}

    def menu(self, name: str, factory: MenuFactory) -> None:
        """Add a menu that `ui_open NAME` opens. `factory` is usually the menu's class."""
        if name.lower() in self.menus:
            raise UserError(f"the menu {name} clashes with another of that name")
        self.menus[name.lower()] = factory

    def mode(self, gametype: Gametype, rows: ExtraRows | None = None) -> None:
        """Give a mode `rows` of its own in the match menu, after the row for each of its limits."""
        add = partial(self.catalogue.add_gametype, gametype)
        self._claim("mode", gametype.title, gametype.number, add)
        self.extra_rows[gametype] = rows

    def mutator(self, mutator: Mutator, rows: ExtraRows | None = None) -> None:
        """Give a mutator `rows` that follow its own in the match menu, while it is on."""
        self.catalogue.add_mutator(mutator)
        self.extra_rows[mutator] = rows

    def overlay(self, *factories: OverlayFactory) -> None:
        """Add overlays, each on top of those that were added before it."""
        self.overlays += factories

    def main_menu_item(self, label: str, command: str, help: str = "") -> None:
        """Add a row to the main menu, which runs the console text `command`."""
        self.main_items.append(MenuItem(label, command, help))

    def pause_menu_item(self, label: str, command: str, help: str = "") -> None:
        """Add a row to the pause menu, which closes that menu and runs `command`."""
        self.pause_items.append(MenuItem(label, command, help))
