"""The people who take turns in winner stays on."""

from collections.abc import Sequence
from functools import partial

from engine.api import closed
from game.shared.modes import MAX_NAME, MAX_ROSTER
from game.shared.names import clean_name, plain
from ui.interface import Interface
from ui.menu import Page
from ui.menus.dialogs import Message
from ui.menus.entry import TextEntry
from ui.widgets.rows import Button, Row


class RosterMenu(Page):
    """It changes the list that it is given."""

    title, width = "People", 620

    def __init__(self, ui: Interface, seat: int, names: list[str]) -> None:
        super().__init__(ui, seat)
        self._names = names

    def rows(self) -> Sequence[Row]:
        room = len(self._names) < MAX_ROSTER
        people = (
            Button(f"{place}.  {name}", partial(self._names.remove, name), help="Select to remove.")
            for place, name in enumerate(self._names, 1)
        )
        help = f"Up to {MAX_ROSTER} people share the controls of seats 1 and 2."
        return [
            Button("Add a person", self._ask, help=help, enabled=room),
            *people,
            Button("Done", self.close, help=help),
        ]

    def _ask(self) -> None:
        self.ui.push(TextEntry(self.ui, self.seat, "Name", "", MAX_NAME, self._add))

    def _add(self, typed: str) -> bool:
        name = clean_name(typed.replace(",", " "))
        if plain(name) in map(plain, self._names):
            self.ui.push(
                Message(self.ui, self.seat, "Refused", f"{closed(name)} is already listed.")
            )
            return False
        if typed:
            self._names.append(name)
        return True
