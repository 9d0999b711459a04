"""Records what one client and the server do during a lesson's step, for figures.py to count."""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from engine.api.cgame import PEERS, SegmentFilter
from engine.api.xray.history import ClockSample, Correction, LoggedMessage, MessageKind, ShotRecord
from engine.api.xray.packets import Packet, PacketSegment, step_at
from engine.api.xray.peers import DuelSample
from engine.api.xray.scores import ClientScore
from engine.client.seat import Seat
from engine.client.state import ClientState
from engine.common.clock import TICK
from engine.common.errors import UserError
from engine.common.geometry import ZERO, Vec
from engine.common.world import World
from engine.host.session import Session
from engine.rivals.peers.duel import running_duel
from engine.server.running_map import RunningMap
from engine.xray.probe import SessionProbe
from engine.xray.scorer import ClientScorer


class Sighting(NamedTuple):
    """Seat 2's player as seat 1 has it at one tick, or the other way round."""

    gap: float | None  # from there to where its own screen has it; None if the client lacks it
    hidden: bool  # a wall is between the two


class ClientMeter:
    """It keeps the step's packets itself, so that none is forgotten however long the step is.

    `session` and `probe` are the client's: the lesson's for a seat, and its own for an observer.
    The seat need not have joined yet.
    """

    def __init__(
        self, match: Session, session: Session, probe: SessionProbe, seat: int, follow: str
    ) -> None:
        self.match = match
        self.session = session
        self.probe = probe
        self.number = seat
        self._follow = follow
        self.scorer: ClientScorer | None = None
        self.began = probe.span.end
        self.first_tick = match.tick
        self.packets: list[Packet] = []
        self._matched: dict[SegmentFilter, tuple[int, list[tuple[Packet, PacketSegment]]]] = {}
        # For each followed entity, its place by the step:
        self.server_paths: dict[int, dict[int, Vec]] = {}
        self.paths: dict[int, dict[int, Vec]] = {}
        self.eyes: list[Vec] = []  # where the server, or this peer, has the client's player
        self.cvars: list[Mapping[str, str]] = []  # as its cgame read them, at each of those
        self.hidden_ticks = Counter[str]()  # by type: the client had one that a wall hid from it
        self.sightings: list[Sighting] = []  # of the other seat's player, at each tick
        self._sample_places()

    @property
    def running(self) -> RunningMap:
        return self.match.server.running

    @property
    def world(self) -> World:
        duel = running_duel(self.match)
        return duel.world if duel else self.running.world

    @property
    def steps(self) -> int:
        """How long the lesson's step has lasted."""
        return step_at(self.probe.span.end) - step_at(self.began)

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

    def corrections(self) -> list[Correction]:
        return [each for each in self.probe.corrections(self.number) if each.time > self.began]

    def shots(self) -> Iterator[ShotRecord]:
        return (it for it in self.probe.shots() if it.time > self.began and it.seat == self.number)

    def duel(self) -> Sequence[DuelSample]:
        """Those since the step's start; at its start, that moment's."""
        if not (samples := self.probe.peers(max(1, self.steps))):
            raise UserError("that figure needs a duel: see peerduel")
        if self.number not in PEERS:
            raise UserError("the peers are seats 1 and 2")
        return samples

    def _sample_places(self) -> None:
        step, running = self.match.clock.steps, self.match.server.map
        for entity in (each.entity for each in running.entities.living()) if running else ():
            if entity.type.name == self._follow:
                self.server_paths.setdefault(entity.id, {})[step] = entity.origin
        view, slot = self.probe.cgame(self.number), self._slot(self.number)
        if not view or slot is None:
            return
        own = running.game.viewpoint(slot) if running else view.place_of(slot, 1.0)
        self.eyes.append(own or (self.eyes or [ZERO])[-1])
        track = self.probe.past.newest_track(self.number)
        self.cvars.append(track.steps[-1].cvars if track else {})
        hidden, trace = set[str](), partial(self.world.collision.trace, self.eyes[-1])
        for id, type, origin in view.drawn(1.0):
            if type == self._follow:
                self.paths.setdefault(id, {})[step] = origin
            if type not in hidden and trace(origin):
                hidden.add(type)
        self.hidden_ticks.update(hidden)
        other = 2 if self.number == 1 else 1
        theirs, their_slot = self.probe.cgame(other), self._slot(other)
        if theirs and their_slot is not None and (true := theirs.prediction_report().origin):
            shown = view.place_of(their_slot, 1.0)
            gap = None if shown is None else math.dist(shown, true)
            self.sightings.append(Sighting(gap, bool(trace(true))))

    def _slot(self, number: int) -> int | None:
        if running_duel(self.session):
            return number - 1
        seat = self.session.seats.taken.get(number)
        slot = seat.state.slot if seat and seat.state else None
        return slot if slot in self.match.server.slots else None
