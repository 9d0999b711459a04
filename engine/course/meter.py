"""Records what one client and the server do during a lesson's step, for figures.py to count."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping
from operator import attrgetter

from engine.api.cgame import SegmentFilter
from engine.api.xray.history import ClockSample, LoggedMessage, MessageKind, ShotRecord
from engine.api.xray.packets import Packet, PacketSegment
from engine.api.xray.scores import ClientScore
from engine.client.seat import Seat
from engine.client.state import ClientState
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.host.session import Session
from engine.server.running_map import RunningMap
from engine.xray.probe import SessionProbe
from engine.xray.scorer import ClientScorer


class ClientMeter:
    """It keeps the step's packets itself, so that none is forgotten however long the step is.

    `session` and `probe` are the client's: the lesson's for a seat, and its own for an observer.
    The seat need not have joined yet.
    """

    def __init__(
        self, match: Session, session: Session, probe: SessionProbe, seat: int, follow: str
    ) -> None:
        self._match = match
        self.session = session
        self.probe = probe
        self.number = seat
        self._follow = follow
        self.scorer: ClientScorer | None = None
        self.began = probe.span.end
        self.first_tick = self.running.tick
        self.packets: list[Packet] = []
        self._matched: dict[SegmentFilter, tuple[int, list[tuple[Packet, PacketSegment]]]] = {}
        # For each followed entity, its place by the tick:
        self.server_paths: dict[int, dict[int, Vec]] = {}
        self.paths: dict[int, dict[int, Vec]] = {}
        self.eyes: list[Vec] = []  # where the server has this client's player, at each tick
        self.cvars: list[Mapping[str, str]] = []  # as its cgame read them, at each of those
        self.hidden_ticks = Counter[str]()  # by type: the client had one that a wall hid from it
        self._sample_places()

    @property
    def running(self) -> RunningMap:
        return self._match.server.running

    @property
    def seat(self) -> Seat:
        return self.session.seats[self.number]

    @property
    def state(self) -> ClientState:
        if not self.seat.state:
            raise UserError(f"seat {self.number} has no map yet")
        return self.seat.state

    @property
    def score(self) -> ClientScore:
        samples = self.scorer.between(self.first_tick, self.running.tick) if self.scorer else ()
        return ClientScore.of(samples)

    def sample(self) -> None:
        """Call this at the end of each tick."""
        packets = self.probe.past.packets.get(self.number, [])
        since = self.probe.span.end - TICK / 2
        self.packets += packets[bisect_right(packets, since, key=attrgetter("sent")) :]
        self._sample_places()

    def segments(self, wanted: SegmentFilter) -> list[tuple[Packet, PacketSegment]]:
        """A readout asks in every tick, so only the new packets are searched."""
        searched, found = self._matched.get(wanted, (0, []))
        for packet in self.packets[searched:]:
            found += ((packet, each) for each in packet.segments if each.matches(wanted))
        self._matched[wanted] = len(self.packets), found
        return found

    def messages(self, kind: MessageKind, who: int, start: str) -> list[LoggedMessage]:
        """This step's, of which the first arguments are the words of `start`."""
        words = tuple(start.split())
        return [
            each
            for each in self.probe.past.messages
            if each.time >= self.began
            and (each.kind, each.seat) == (kind, who)
            and each.args[: len(words)] == words
        ]

    def clocks(self) -> list[ClockSample]:
        """From the step's start on."""
        return [*self.probe.clocks(self.number, self.running.tick - self.first_tick + 1)]

    def shots(self) -> Iterator[ShotRecord]:
        return (it for it in self.probe.shots() if it.time > self.began and it.seat == self.number)

    def _sample_places(self) -> None:
        running, seat = self.running, self.session.seats.taken.get(self.number)
        for entity in (each.entity for each in running.entities.living()):
            if entity.type.name == self._follow:
                self.server_paths.setdefault(entity.id, {})[running.tick] = entity.origin
        if seat and seat.state and seat.playing and seat.state.slot in self._match.server.slots:
            self.eyes.append(running.game.viewpoint(seat.state.slot))
            track = self.probe.past.newest_track(self.number)
            self.cvars.append(track.steps[-1].cvars if track else {})
            hidden = set[str]()
            for id, type, origin in seat.state.cgame.drawn(1.0):
                if type == self._follow:
                    self.paths.setdefault(id, {})[running.tick] = origin
                if type not in hidden and running.world.collision.trace(self.eyes[-1], origin):
                    hidden.add(type)
            self.hidden_ticks.update(hidden)
