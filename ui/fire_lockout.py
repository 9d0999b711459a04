"""Stops players who are still firing as a match ends from pressing the next screen's buttons."""

from engine.api import SEATS
from ui import keys
from ui.interface import Interface

QUIET = 1.0  # seconds for which nobody may have fired
SELECT_KEYS = ("MOUSE1", "SPACE", *keys.ENTER, "PAD0_A")
FIGHTING = ("+attack", "+dash")


class FireLockout:
    """It is `locked` until every key that fires, dashes or selects has been up for a while."""

    def __init__(self, ui: Interface) -> None:
        self._ui, self._left = ui, QUIET

    @property
    def locked(self) -> bool:
        return self._left > 0

    def think(self, seconds: float) -> None:
        for _, key in self._ui.held:
            self.pressed(key)
        self._left -= seconds

    def pressed(self, key: str) -> None:
        binds = (self._ui.host.binds(seat).get(key) for seat in SEATS)
        if self.locked and (key in SELECT_KEYS or any(each in FIGHTING for each in binds)):
            self._left = QUIET
