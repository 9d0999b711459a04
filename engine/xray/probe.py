"""All the taps on one session. Until it is made, and once it is closed, they cost nothing."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import groupby

from engine.api.cgame import Cgame
from engine.api.media import Media
from engine.api.xray import Cargo, Cost, Life, Mark, Packet, Remark, Wanted
from engine.common.clock import TICK
from engine.common.geometry import Rect
from engine.common.taps import SERVER, Flight, Tap
from engine.common.visibility import Visibility
from engine.records import current_tick
from engine.server.viewer import Viewer
from engine.session import Session
from engine.xray import talk
from engine.xray.costs import Costs
from engine.xray.dissect import dissect
from engine.xray.lives import Lives
from engine.xray.truth import Truth
from engine.xray.wiretap import Wiretap

REMARKS = 400


class SessionProbe:
    def __init__(self, session: Session, media: Media) -> None:
        self._session, self._media = session, media
        self._schema = session.modules.cgame.registry.schema
        self._reaches = {each.name: each.reach for each in self._schema.entities.values()}
        self._wiretaps: dict[int, Wiretap] = defaultdict(Wiretap)
        self._costs: dict[int, Costs] = defaultdict(Costs)
        self._lives = Lives()
        self._remarks: deque[Remark] = deque(maxlen=REMARKS)
        self._truth: Truth | None = None
        self._hidden: tuple[int, list[Rect]] = (-1, [])  # for the last PVS that was asked about
        self.fraction = 1.0
        session.taps.listeners.append(self._hear)
        session.after_step.append(self._after_step)
        self._after_step()

    def close(self) -> None:
        self._session.taps.listeners.remove(self._hear)
        self._session.after_step.remove(self._after_step)
        if self._truth:
            self._truth.close()

    @property
    def now(self) -> float:
        return self._session.clock.seconds - (1 - self.fraction) * TICK

    @property
    def tick(self) -> int:
        return current_tick(self._session)

    def cgame(self, who: int) -> Cgame | None:
        if who == SERVER:
            return self._truth.replica.cgame if self._truth else None
        seat = self._session.seats.taken.get(who)
        return seat.replica.cgame if seat and seat.replica and seat.playing else None

    def cvar(self, name: str, seat: int) -> str:
        return self._session.shell.cvars.string(name, seat)

    def reach(self, type: str) -> int:
        return self._reaches[type]

    def packets(self, seat: int) -> Sequence[Packet]:
        return self._wiretaps[seat].packets

    def drop(self, packet: Packet) -> None:
        packet.flight.lost |= not packet.settled

    def traps(self, seat: int) -> set[Wanted]:
        return self._wiretaps[seat].traps

    def traffic(self, seat: int) -> Sequence[Mapping[Cargo, int]]:
        return self._wiretaps[seat].traffic

    def costs(self, seat: int) -> Mapping[str, Cost]:
        return self._costs[seat].by_type()

    def restart_costs(self) -> None:
        self._costs.clear()

    def life(self, entity: int) -> Life | None:
        return self._lives.life(entity)

    def updated(self, seat: int, entity: int) -> float:
        return self._lives.updated(seat, entity)

    def marks(self) -> Sequence[Mark]:
        return self._lives.marks

    def remarks(self) -> Sequence[Remark]:
        return self._remarks

    def hidden(self, seat: int) -> Sequence[Rect]:
        if not (viewer := self._viewer(seat)):
            return ()
        if (cells := viewer.cells.get(0, 0)) != self._hidden[0]:
            self._hidden = cells, _outside(cells, self._session.server.running.world.visibility)
        return self._hidden[1]

    def _viewer(self, number: int) -> Viewer | None:
        """The server's end of a local seat."""
        seat = self._session.seats.taken.get(number)
        slot = seat.replica.slot if seat and seat.replica else None
        client = self._session.server.slots.get(slot) if slot is not None else None
        feed = client.connection.feed if client and client.connection else None
        return feed.viewer if feed else None

    def _hear(self, tap: Tap) -> None:
        self._follow_map()
        now = self._session.clock.seconds
        if isinstance(tap, Flight):
            packet = dissect(tap, self._schema, self.tick)
            self._wiretaps[tap.seat].sent(packet)
            if not (tap.to_server or self._session.paused) and (viewer := self._viewer(tap.seat)):
                self._costs[tap.seat].count(packet, self._session.server.running.entities, viewer)
        elif remark := talk.remark_on(tap, now):
            self._remarks.append(remark)
        else:
            self._lives.hear(tap, now)

    def _after_step(self) -> None:
        self._follow_map()
        now, running = self._session.clock.seconds, self._session.server.map
        answers: deque[Remark] = deque()  # what this step's packets caused goes after them
        while self._remarks and self._remarks[-1].time == now:
            answers.appendleft(self._remarks.pop())
        for wiretap in self._wiretaps.values():
            for packet in wiretap.settle(now):
                self._remarks += talk.remarks_in(packet, now)
        self._remarks += answers
        if running and not self._truth:
            self._truth = Truth(self._session, running, self._media)
            for shared in running.entities.living():
                self._lives.know(shared.entity.id, shared.entity.type.name)
        if self._truth:
            self._truth.feed()

    def _follow_map(self) -> None:
        """Ids start again on each map."""
        if self._truth and self._truth.running is not self._session.server.map:
            self._truth, self._lives, self._hidden = None, Lives(), (-1, [])
            self.restart_costs()


def _outside(cells: int, visibility: Visibility) -> list[Rect]:
    """The cells that are not in a set, joined along each row."""
    rects = []
    grid = [(visibility.rect_of(cell), cells >> cell & 1) for cell in range(visibility.cell_count)]
    for (_, seen), run in groupby(grid, key=lambda each: (each[0].y, each[1])):
        if not seen:
            row = [rect for rect, _ in run]
            rects.append(row[0]._replace(width=row[-1].right - row[0].x))
    return rects
