"""The seats of this process: as many as `cl_seats` asks for, all on the same server."""

from collections.abc import Callable, Iterator

from engine.client.seat import Seat, SeatServices
from engine.common.console.cvars import SEATS
from engine.common.errors import UserError, mod_line
from engine.net.transport import Transport


class Seats:
    def __init__(self, services: SeatServices) -> None:
        self.services = services
        self._shell = services.shell
        self.inputs = services.inputs
        self.taken: dict[int, Seat] = {}
        self.notice = ""  # why a seat last lost its connection
        self.on_leave: list[Callable[[int], None]] = []  # listeners, given the seat's number
        self._new_seat: Callable[[int], Seat | None] | None = None
        # As last seen. A dropped seat stays out until it is wanted anew, or the map changes.
        self._wanted: list[int] = []

    def __iter__(self) -> Iterator[Seat]:
        return iter([self.taken[number] for number in SEATS if number in self.taken])

    def __getitem__(self, number: int) -> Seat:
        if number not in self.taken:
            vacant = f"seat {number} is not taken: see cl_seats"
            raise UserError(vacant if self.taken else "not in a match")
        return self.taken[number]

    @property
    def remote(self) -> str:
        """The server's address, unless it is in this process."""
        return next((seat.connection.remote for seat in self.taken.values()), "")

    @property
    def settled(self) -> bool:
        """Every seat is in play, or has failed."""
        return all(seat.playing for seat in self.taken.values())

    def connect(self, open_transport: Callable[[int], Transport]) -> None:
        """Connect each seat that is wanted and not yet connected."""
        self.fill(lambda number: Seat(number, open_transport(number), self.services))

    def fill(self, new_seat: Callable[[int], Seat | None]) -> None:
        """The same, with seats of any kind. `new_seat` gives None if there is no room for one."""
        self._new_seat = new_seat
        self._wanted = []
        self.notice = ""
        self.follow_cvars()

    def disconnect(self) -> None:
        self._new_seat = None
        for seat in self:
            self._leave(seat)
        for number in SEATS:
            self._shell.cvars.set("cl_vacant", "0", number)

    def follow_cvars(self) -> None:
        """Connect and disconnect seats, as `cl_seats` and `cl_vacant` now ask."""
        cvar = self._shell.cvars.number
        wanted = [each for each in SEATS[: int(cvar("cl_seats"))] if not cvar("cl_vacant", each)]
        for seat in self:
            if seat.number not in wanted:
                self._leave(seat)
        for number in wanted:
            new = number not in (*self._wanted, *self.taken)
            if self._new_seat and new and (joining := self._new_seat(number)):
                self.taken[number] = joining
        self._wanted = wanted

    def send(self, with_commands: bool) -> None:
        inputs = self.inputs
        self._each(lambda seat: seat.send(inputs[seat.number].read() if with_commands else None))

    def receive(self, paused: bool) -> None:
        self._each(lambda seat: seat.receive(paused))

    def shown(self, fraction: float) -> None:
        """Tell each seat which moment is on screen, since that is what its player aims at."""
        for seat in self.taken.values():
            if seat.state:
                seat.state.shown(fraction)

    def _each(self, act: Callable[[Seat], None]) -> None:
        for seat in self:
            try:
                act(seat)
            except UserError as error:
                if mod_line(error):
                    raise  # it is a fault in a mod, and no reason to disconnect
                self.notice = str(error)
                self._shell.log.error(f"seat {seat.number} disconnected: {error}")
                self._leave(seat)
                if not self.taken:
                    self._new_seat = None

    def _leave(self, seat: Seat) -> None:
        del self.taken[seat.number]
        seat.leave()
        for listener in self.on_leave:
            listener(seat.number)
