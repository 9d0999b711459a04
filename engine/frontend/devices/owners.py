"""Which seat each device belongs to, as `in_keyboard` and `in_pad` say."""

from engine.common.console.cvars import SEATS
from engine.common.console.shell import Shell

MOUSE_KEYBOARD = 1  # the mouse goes with this seat's binds


class Owners:
    def __init__(self, shell: Shell) -> None:
        self._shell, self._cvars = shell, shell.cvars
        self._clashes: set[tuple[str, ...]] = set()

    def seats(self) -> tuple[int, ...]:
        return SEATS[: int(self._cvars.number("cl_seats"))]

    def keyboard(self, seat: int) -> int:
        return int(self._cvars.number("in_keyboard", seat))

    def pad(self, seat: int) -> int:
        return int(self._cvars.number("in_pad", seat))

    def of_pad(self, pad: int) -> int | None:
        return next((seat for seat in self.seats() if self.pad(seat) == pad), None)

    def of_keyboard(self) -> int | None:
        """Whom a key that is bound for nobody, such as ESC, acts for."""
        return min(filter(self.keyboard, self.seats()), key=self.keyboard, default=None)

    def of_mouse(self) -> int | None:
        seat = self.of_keyboard()
        aims = seat and self.keyboard(seat) == MOUSE_KEYBOARD and self._cvars.number("in_mouse")
        return seat if aims else None

    def bind(self, key: str, pad: int) -> tuple[int, str] | None:
        """The seat that a key acts for, and what it does there. Of two seats, the first has it."""
        binds = self._shell.binds
        if pad:
            tables = {seat: binds.of(seat) for seat in self.seats() if self.pad(seat) == pad}
        else:
            typists = filter(self.keyboard, self.seats())
            tables = {seat: binds.of(self.keyboard(seat)) for seat in typists}
        found = [(seat, table[key]) for seat, table in tables.items() if key in table]
        clash = (key, *(str(seat) for seat, _ in found))
        if len(found) > 1 and clash not in self._clashes:
            self._clashes.add(clash)
            seats = " and ".join(clash[1:])
            self._shell.log.warn(f"{key} is bound for seats {seats}; seat {clash[1]} has it")
        return found[0] if found else None
