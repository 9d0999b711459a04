"""Compares one client's view with the server's, tick by tick, and counts its bytes.

What is scored is what the server has in the client's view, and not what the client has. So two
clients of one seat are scored on the same entities, and neither gains by lacking one:

- The error of an entity that the client lacks is all the way that it has moved unseen.
- An entity that the client draws as it was, when its clock has passed the tick in which that
  stopped or went, adds to the error too.
- The wait for an entity that never comes lasts until it is too late for it to come.
- A snapshot that had no room for an entity is only as new as the last news of that entity.
"""

import math
from collections import deque
from dataclasses import dataclass

from engine.api.xray.scores import ScoreSample
from engine.client.seat import Seat
from engine.client.state import ClientState
from engine.common.clock import ticks
from engine.common.geometry import Vec
from engine.common.taps import Datagram, EntityUpdated, Tap, Taps
from engine.server.running_map import RunningMap
from engine.server.snapshot_writer import ReplicatedEntity

MAX_SAMPLES = ticks(70)  # more than X-ray can rewind
PATIENCE = ticks(2)  # for which an entity is still scored, after it has stopped or gone
MIN_LEFTOVER = 2  # units: less may be the wire's rounding


class _Path:
    """How far an entity has moved on the server, in view or not."""

    def __init__(self, origin: Vec) -> None:
        self._origin = origin
        self._totals = deque([0.0], maxlen=PATIENCE)  # one a tick
        self.moved_at = -math.inf  # a tick

    @property
    def total(self) -> float:
        return self._totals[-1]

    def extend(self, origin: Vec, tick: int) -> None:
        self._totals.append(self.total + math.dist(origin, self._origin))
        if origin != self._origin:
            self._origin = origin
            self.moved_at = tick

    def in_the_last(self, count: int) -> float:
        return self.total - self._totals[max(0, len(self._totals) - 1 - max(0, count))]


@dataclass
class _Sighting:
    """An entity's stay in view. One that comes back within PATIENCE has not begun another."""

    replicated: ReplicatedEntity
    began: int  # a tick
    last_in_view: int  # a tick
    awaited: bool
    unseen_from: float  # its path's total when it came into view, or when the client last had it
    due_since: int | None = None  # the tick from which the server has had news of it to send


class ClientScorer:
    """`taps` are its session's. `number` is the seat's bit in the server's sets of clients."""

    def __init__(self, running: RunningMap, seat: Seat, number: int, taps: Taps) -> None:
        self._running = running
        self._seat = seat
        self._bit = 1 << number
        self._taps = taps
        self.only = ""  # the type of entity whose errors and waits count; "" for every type
        # Entities of every type, since it began:
        self.seen = 0
        self.missed = 0
        self._samples: deque[ScoreSample] = deque(maxlen=MAX_SAMPLES)
        # In this tick:
        self._sent: list[Datagram] = []
        self._arrived: set[int] = set()
        # By the entity's id:
        self._paths: dict[int, _Path] = {}
        self._sightings: dict[int, _Sighting] = {}
        self._complete_to: dict[int, int] = {}  # by a snapshot's tick: it has all news up to this
        if seat.state:
            self._follow_server(seat.state)
            for id in self._sightings.keys() & seat.state.receiver.present.keys():
                self._sightings[id].awaited = False
                self.seen += 1
        taps.listeners.append(self._on_tap)

    def close(self) -> None:
        self._taps.listeners.remove(self._on_tap)

    def between(self, after: int, until: int) -> list[ScoreSample]:
        """The samples of the ticks after one, and up to another."""
        return [each for each in self._samples if after < each.tick <= until]

    def sample(self) -> None:
        """Call this at the end of each tick."""
        state, tick, sent = self._seat.state, self._running.tick, self._sent
        self._sent = []
        if not state:
            return
        self._follow_server(state)
        errors, leftovers = self._errors(state)
        waits, missed, waiting = self._waits(state)
        newest = state.clock.newest
        self._samples.append(
            ScoreSample(
                tick=tick,
                bytes=sum(len(each.data) for each in sent),
                packets=len(sent),
                lost=any(each.lost for each in sent),
                errors=tuple(errors),
                leftovers=tuple(leftovers),
                staleness=tick - self._complete_to.get(newest, newest),
                waits=tuple(waits),
                missed=tuple(missed),
                waiting=tuple(waiting),
            )
        )

    def skip(self) -> None:
        """Call this in place of `sample` after a step in which the match was paused."""
        self._sent = []

    def _follow_server(self, state: ClientState) -> None:
        tick, paths = self._running.tick, {}
        complete_to = tick
        for replicated in self._running.entities.living():
            entity = replicated.entity
            path = paths[entity.id] = self._paths.get(entity.id) or _Path(entity.origin)
            path.extend(entity.origin, tick)
            if not replicated.seen_by & self._bit or entity.send(state.slot) is None:
                continue
            if entity.id not in self._sightings:
                self._sightings[entity.id] = _Sighting(replicated, tick, tick, True, path.total)
            sighting = self._sightings[entity.id]
            if sighting.last_in_view < tick - 1 or entity.id in state.receiver.present:
                sighting.unseen_from = path.total
            sighting.last_in_view = tick
            if replicated.due_to & self._bit:
                sighting.due_since = sighting.due_since or tick
                complete_to = min(complete_to, sighting.due_since - 1)
            else:
                sighting.due_since = None
        self._paths = paths
        self._complete_to[tick] = complete_to
        self._complete_to.pop(tick - MAX_SAMPLES, None)

    def _errors(self, state: ClientState) -> tuple[list[float], list[float]]:
        """Those of the entities that are moving in view, and those of the leftovers."""
        tick, errors, leftovers = self._running.tick, [], []
        drawn = {each.entity: each.origin for each in state.cgame.drawn(1.0)}
        for id, sighting in self._sightings.items():
            if not self._counts(sighting):
                continue
            origin = sighting.replicated.entity.origin
            if sighting.last_in_view < tick:
                if id in drawn and state.time >= sighting.last_in_view + 1:
                    leftovers.append(math.dist(drawn[id], origin))
                continue
            path = self._paths[id]
            if id in drawn:
                error = math.dist(drawn[id], origin)
            else:  # no less than if it were drawn, which would be on the client's clock
                behind = path.in_the_last(math.ceil(tick - state.time))
                error = max(path.total - sighting.unseen_from, behind)
            if path.moved_at == tick:
                errors.append(error)
            elif tick - PATIENCE < path.moved_at <= state.time:
                leftovers.append(error)
        return errors, [each for each in leftovers if each > MIN_LEFTOVER]

    def _waits(self, state: ClientState) -> tuple[list[int], list[int], list[int]]:
        """For the entities that have just come, those that now never will, and the rest."""
        tick = self._running.tick
        waits: list[int] = []
        missed: list[int] = []
        waiting: list[int] = []
        for id, sighting in list(self._sightings.items()):
            long_gone = tick - sighting.last_in_view > PATIENCE
            if long_gone:
                del self._sightings[id]
            if not sighting.awaited:
                continue
            if id in self._arrived or id in state.receiver.present:
                outcome = waits
                self.seen += 1
            elif long_gone or state.clock.newest > sighting.last_in_view:
                outcome = missed
                self.missed += 1
            else:
                outcome = waiting
            sighting.awaited = outcome is waiting
            if self._counts(sighting):
                outcome.append(tick - sighting.began)
        self._arrived.clear()
        return waits, missed, waiting

    def _counts(self, sighting: _Sighting) -> bool:
        return self.only in ("", sighting.replicated.entity.type.name)

    def _on_tap(self, tap: Tap) -> None:
        if isinstance(tap, Datagram) and tap.seat == self._seat.number and not tap.to_server:
            duplicate = self._sent and self._sent[-1].data is tap.data  # the link made that
            self._sent += () if duplicate else (tap,)
        elif isinstance(tap, EntityUpdated) and tap.seat == self._seat.number:
            self._arrived.add(tap.entity)  # its removal may come in the same step
