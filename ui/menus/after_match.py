"""What the results and the cup's podium share."""

from functools import partial

from engine.api import KeyPress
from ui.fire_lockout import FireLockout
from ui.interface import Interface
from ui.matches import leave_match
from ui.menus.dialogs import confirm
from ui.page import Page
from ui.rows import Button, Row


class AfterMatchPage(Page):
    """A page that opens by itself, so its buttons do nothing until everyone has stopped firing."""

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._lockout = FireLockout(ui)

    def with_leave(self, *choices: Row) -> list[Row]:
        """The page's rows: these, and then Leave."""
        leave = partial(leave_match, self.host, self.ui.seating)
        ask = partial(confirm, self, "Leave", "Back to the main menu.", leave)
        rows = [*choices, Button("Leave", ask)]
        for row in rows:
            row.enabled &= not self._lockout.locked
        return rows

    def hints(self) -> list[tuple[str, str]]:
        select, (back, _) = super().hints()
        return [select, (back, "Menu")]

    def key(self, press: KeyPress) -> None:
        self.seat = press.seat if press.seat in self.host.seats() else self.seat
        if (bind := self.host.binds(self.seat).get(press.key, "")).startswith("messagemode"):
            if not press.down:  # on release, or the chat line would get the key's letter
                self.host.queue(bind, seat=self.seat)
        elif self._lockout.locked:
            self._lockout.pressed(press.key)
        else:
            super().key(press)

    def back(self) -> None:
        self.ui.open("pause", self.seat)

    def think(self, seconds: float) -> None:
        self._lockout.think(seconds)
