"""Which seat each device belongs to, according to the cvars `in_keyboard` and `in_pad`.

Several players can share the keyboard. Each seat has its own table of binds, and a seat's
`in_keyboard` says whose table it takes its keyboard and mouse binds from. So that number stands for
one part of the keyboard, which can be handed to any seat.
"""

from engine.common.console.cvars import SEATS
from engine.common.console.shell import Shell

MOUSE_KEYBOARD = 1  # the mouse belongs to the seat whose `in_keyboard` is this


class DeviceAssignments:
    """Looks up a seat's devices, a device's seat, and the bind that a key press runs."""

    def __init__(self, shell: Shell) -> None:
        self._shell, self._cvars = shell, shell.cvars
        self._reported_clashes: set[tuple[str, ...]] = set()

    def seats(self) -> tuple[int, ...]:
        return SEATS[: int(self._cvars.number("cl_seats"))]

    def keyboard(self, seat: int) -> int:
        """The seat whose keyboard binds this seat uses; 0 if it is not on the keyboard."""
        return int(self._cvars.number("in_keyboard", seat))

    def pad(self, seat: int) -> int:
        """The number of this seat's pad; 0 if it has none."""
        return int(self._cvars.number("in_pad", seat))

    def pad_seat(self, pad: int) -> int | None:
        return next((seat for seat in self.seats() if self.pad(seat) == pad), None)

    def keyboard_seat(self) -> int | None:
        """The seat with the lowest `in_keyboard`. An unbound key, such as ESC, acts for it."""
        return min(filter(self.keyboard, self.seats()), key=self.keyboard, default=None)

    def mouse_seat(self) -> int | None:
        """The seat that aims with the mouse, if any does."""
        seat = self.keyboard_seat()
        aims = seat and self.keyboard(seat) == MOUSE_KEYBOARD and self._cvars.number("in_mouse")
        return seat if aims else None

    def find_bind(self, key: str, pad: int) -> tuple[int, str] | None:
        """Return the seat that a key acts for and the text bound to it. Pad 0 is the keyboard.

        If several seats have bound the key, the lowest gets it, and the clash is reported once.
        """
        binds = self._shell.binds
        if pad:
            tables = {seat: binds.of(seat) for seat in self.seats() if self.pad(seat) == pad}
        else:
            on_keyboard = filter(self.keyboard, self.seats())
            tables = {seat: binds.of(self.keyboard(seat)) for seat in on_keyboard}
        found = [(seat, table[key]) for seat, table in tables.items() if key in table]
        clash = (key, *(str(seat) for seat, _ in found))
        if len(found) > 1 and clash not in self._reported_clashes:
            self._reported_clashes.add(clash)
            seats = " and ".join(clash[1:])
            self._shell.log.warn(f"{key} is bound for seats {seats}; seat {clash[1]} has it")
        return found[0] if found else None
