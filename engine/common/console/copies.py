"""How a module reads cvars: through copies that change only between its frames.

The engine holds the master values. As with Quake 3's `vmCvar_t`, a module's copies are refreshed at
the start of its frame, so no value changes half way through one.
"""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from engine.common.console.cvars import Cvar, CvarFlag, CvarStore, Override
from engine.common.console.language import leading_number
from engine.common.errors import Table


class CvarCopy(NamedTuple):
    """A cvar's value as text and as a number, and a count of the times that it has changed."""

    string: str
    value: float
    integer: int
    modifications: int


def _undeclared(key: object) -> str:
    if isinstance(key, Cvar):
        return f"the cvar {key.name} is not declared in this module: add it with registry.cvar"
    return f"cvars[...] takes a Cvar, and not {key!r}: cvars.read takes a name"


class Cvars:
    """One module's access to the cvars. Per-seat cvars are those of `seat`."""

    def __init__(self, master: CvarStore, declared: Iterable[Cvar], seat: int = 1) -> None:
        self._master = master
        self._seat = seat
        self._overlay: dict[str, str] = {}
        self.overlays = 0  # counts the calls of `overlay`
        self._copies = Table(_undeclared, dict.fromkeys(declared, CvarCopy("", 0.0, 0, 0)))
        self._seen = -1
        self.refresh()

    def __getitem__(self, cvar: Cvar) -> CvarCopy:
        """A cvar that this module declared, as it was when this frame began."""
        return self._copies[cvar]

    @property
    def changes(self) -> int:
        """A count that grows whenever `read` may give something new."""
        return self._master.modifications + self.overlays

    def read(self, name: str, seat: int | None = None) -> str:
        """Any module's cvar, as it is now; "" if there is none."""
        variable = self._master.find(name, seat or self._seat)
        if variable and variable.name in self._overlay:
            return self._overlay[variable.name]
        return variable.string if variable else ""

    def number(self, name: str, seat: int | None = None) -> float:
        """Like `read`, but returns the number that the value starts with, or 0."""
        variable = self._master.find(name, seat or self._seat)
        if variable and variable.name not in self._overlay:
            return variable.number
        return leading_number(self.read(name, seat))

    def default(self, name: str) -> str:
        variable = self._master.find(name, self._seat)
        return variable.default if variable else ""

    def upcoming(self, name: str) -> str:
        """What a cvar will be on the next map: for a LATCH one, its pending value."""
        variable = self._master.find(name, self._seat)
        return variable.next if variable else ""

    def chosen(self, name: str, seat: int | None = None) -> str:
        """What a cvar was last set to, whatever overrides it now."""
        variable = self._master.find(name, seat or self._seat)
        return variable.chosen if variable else ""

    def set(self, name: str, value: str, seat: int | None = None) -> None:
        """Set the master value. `read` shows it at once, and the copy from the next frame."""
        self._master.set(name, value, seat or self._seat)

    def override(self, kind: Override, values: Mapping[str, str], seat: int | None = None) -> None:
        """Give cvars other values for a while, which are not saved. The copies change at once."""
        self._master.override(kind, values, seat or self._seat)
        self.refresh()

    def end_overrides(self, kind: Override, seat: int) -> None:
        self._master.end_overrides(kind, seat)

    def overlay(
        self, systeminfo: Mapping[str, str], userinfo: Mapping[str, str], others: Mapping[str, str]
    ) -> None:
        """For the engine: make SYSTEMINFO and USERINFO cvars read as the server's values.

        `others` are the engine's own, so they may be for any cvar.
        """
        self._overlay = dict(others)
        self._seen = -1
        self.overlays = self.overlays + 1
        for flag, values in ((CvarFlag.SYSTEMINFO, systeminfo), (CvarFlag.USERINFO, userinfo)):
            for name, value in values.items():
                if (variable := self._master.find(name, self._seat)) and flag in variable.flags:
                    self._overlay[variable.name] = value

    def refresh(self) -> None:
        """For the engine: bring the copies up to date, at the start of the module's frame."""
        if self._seen == self._master.modifications:
            return
        self._seen = self._master.modifications
        for cvar, old in self._copies.items():
            string = self.read(cvar.name)
            if string != old.string:
                value = leading_number(string)
                self._copies[cvar] = CvarCopy(string, value, int(value), old.modifications + 1)
