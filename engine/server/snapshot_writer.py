"""Writing one client's snapshots, and repairing those that are lost.

No message is kept for sending again. The writer keeps a queue of the entities that are *due*, and
asks each for its state at the moment that it fills a packet. When a packet is lost, the entities in
it are due again, so a repair is written exactly as a first try is.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from engine.api.game import Entity
from engine.common.clock import ticks
from engine.common.geometry import ZERO, Vec
from engine.common.messages import unchanging
from engine.common.schema import EventType, Stat
from engine.net.snapshot import RecordKind, write_entity, write_event, write_stat

EVENT_LIFE = ticks(1.5)  # an older event is not sent or repaired
STAT_ROOM = 200  # bytes of a packet
MAX_DUE = 2048  # entities: a second of full packets at 20 a second
UNITS_PER_TICK_WAITED = 40  # each tick that an entity has waited counts as being this much nearer

StatReaders = Mapping[Stat[Any], Callable[[], object]]  # each gives its stat's present value


@dataclass(eq=False, slots=True)
class ReplicatedEntity:
    """The engine's record of an entity. Each set of clients here is an int, with a bit for each."""

    entity: Entity
    cell: int  # of the PVS grid
    watchers: list[int]  # for each cell, the clients that would see the entity if it were there
    destroyed: bool = False
    seen_by: int = 0
    due_to: int = 0
    held_by: int = 0  # those that were sent an update, and have not acknowledged a removal
    # Most clients are sent the same message, so the last one is kept with its bytes.
    encoded: tuple[RecordKind | None, object, bytes] = (None, None, b"")


class PendingEvent(NamedTuple):
    """An event that is waiting for room in a packet."""

    type: EventType[Any]
    serial: int
    tick: int
    origin: Vec
    message: object


@dataclass(eq=False, slots=True)
class SentPacket:
    """What one packet held. The channel hands this back when the packet is acked or lost."""

    writer: "SnapshotWriter"
    stats: list[Stat[Any]] = field(default_factory=list)
    entities: dict[ReplicatedEntity, RecordKind] = field(default_factory=dict)
    events: list[PendingEvent] = field(default_factory=list)  # only those that are repaired


class RivalModel(Protocol):
    """Another way to send a client its entities, for comparison. See rival_writer.py."""

    model: str

    def __iter__(self) -> Iterator[ReplicatedEntity]:
        """The entities that the client may have from it."""

    def write(self, room: int, sent: SentPacket) -> bytes: ...
    def delivered(self, sent: SentPacket) -> None: ...
    def lost(self, sent: SentPacket) -> None: ...


class SnapshotWriter:
    """Keeps one client up to date with one map. X-ray's view of the server has one too."""

    def __init__(self, bit: int, slot: int | None, stats: StatReaders) -> None:
        self.bit, self.slot = bit, slot
        # Where the client looks from. `Replication.set_viewpoint` keeps these three.
        self.eye = ZERO
        self.cell: int | None = None
        self.pvs: dict[int, int] = {}  # for each reach, the set of cells that the client sees
        self.events: list[PendingEvent] = []
        self.rival: RivalModel | None = None
        self.backlog = 0  # how many entities are due
        self._due: dict[int, deque[ReplicatedEntity]] = defaultdict(deque)  # the lowest key first
        self._stats = stats
        self._sent_stats: dict[Stat[Any], object] = dict.fromkeys(stats)
        self._last_sent_in: dict[ReplicatedEntity, SentPacket] = {}  # until it is acked or lost

    @property
    def keeping_up(self) -> bool:
        """If not, it is spared the removals of entities that it never had."""
        return self.backlog <= MAX_DUE

    def mark_due(self, replicated: ReplicatedEntity, tick: int) -> None:
        """Queue an entity. The nearest and the longest waiting go first, so nothing starves."""
        if not replicated.due_to & self.bit:
            replicated.due_to |= self.bit
            self.backlog += 1
            distance = math.dist(replicated.entity.origin, self.eye)
            self._due[tick + int(distance / UNITS_PER_TICK_WAITED)].append(replicated)

    def fill(self, tick: int, budget: int, room: int) -> tuple[bytes, SentPacket]:
        """Write one packet's records: stats, events and then entities. The rest stay due.

        They take at most `room` bytes. They keep to `budget` too, except that the stats, the first
        event and the first entity may go over it, so that a low `rate` starves none of the three.
        """
        out, sent = bytearray(), SentPacket(self)
        self._write_stats(out, sent)
        self._write_events(out, (len(out) + budget) // 2, room, tick, sent)
        if self.rival:
            out += self.rival.write(room - len(out), sent)
        else:
            self._write_entities(out, budget, room, sent)
        return bytes(out), sent

    def delivered(self, sent: SentPacket) -> None:
        if self.rival:
            self.rival.delivered(sent)
        for replicated, kind in sent.entities.items():
            if self._last_sent_in.get(replicated) is sent:
                del self._last_sent_in[replicated]
                if kind is not RecordKind.UPDATE:
                    replicated.held_by &= ~self.bit

    def lost(self, sent: SentPacket, tick: int) -> None:
        """Repair a lost packet: each entity in it is due again, unless a later packet had it."""
        if self.rival:
            self.rival.lost(sent)
        for replicated in sent.entities:
            if self._last_sent_in.get(replicated) is sent:
                del self._last_sent_in[replicated]
                self.mark_due(replicated, tick)
        self._sent_stats.update(dict.fromkeys(sent.stats))
        self.events += sent.events

    def take_due(self) -> list[ReplicatedEntity]:
        """For a rival model: hand over the entities that are due, or not yet acknowledged."""
        due = [replicated for _, queue in sorted(self._due.items()) for replicated in queue]
        for replicated in due:
            replicated.due_to ^= self.bit
        due += self._last_sent_in
        self._due.clear()
        self._last_sent_in.clear()
        self.backlog = 0
        return due

    def _write_stats(self, out: bytearray, sent: SentPacket) -> None:
        changed = {}
        for stat, last in self._sent_stats.items():
            value = self._stats[stat]()
            if value != last and (value := stat.fit(value)) != last:
                out += write_stat(stat, value)
                changed[stat] = value
                if len(out) > STAT_ROOM:
                    break
        for stat, value in changed.items():
            del self._sent_stats[stat]  # it goes to the back, so that the others get their turn
            self._sent_stats[stat] = value
        sent.stats += changed

    def _write_events(
        self, out: bytearray, budget: int, room: int, tick: int, sent: SentPacket
    ) -> None:
        fresh = [event for event in self.events if tick - event.tick <= EVENT_LIFE]
        self.events = []
        for index, event in enumerate(fresh):
            age = tick - event.tick
            record = write_event(event.type, event.serial, age, event.origin, event.message)
            if len(out) + len(record) > (budget if index else room):
                self.events = fresh[index:]
                break
            out += record
            if event.type.repaired:
                sent.events.append(event)

    def _write_entities(self, out: bytearray, budget: int, room: int, sent: SentPacket) -> None:
        for priority, queue in sorted(self._due.items()):
            while queue:
                kind, record = self._record_for(queue[0])
                if len(out) + len(record) > (budget if sent.entities else room):
                    return
                replicated = queue.popleft()
                replicated.due_to ^= self.bit
                self.backlog -= 1
                if kind is not None:
                    out += record
                    replicated.held_by |= self.bit
                    sent.entities[replicated] = kind
                    self._last_sent_in[replicated] = sent
            del self._due[priority]

    def message_for(self, replicated: ReplicatedEntity) -> tuple[RecordKind | None, object]:
        """What the client must be told of an entity now: an update, a removal, or nothing."""
        entity = replicated.entity
        in_view, held = replicated.seen_by & self.bit, replicated.held_by & self.bit
        if replicated.destroyed:
            if held or (in_view and self.keeping_up and entity.send(self.slot) is not None):
                return RecordKind.DESTROYED, entity.send_removal(self.slot)
        elif in_view and (update := entity.send(self.slot)) is not None:
            return RecordKind.UPDATE, unchanging(update)
        elif held:  # it has left view, or `send` now declines this client
            return RecordKind.OUT_OF_VIEW, None
        return None, None

    def _record_for(self, replicated: ReplicatedEntity) -> tuple[RecordKind | None, bytes]:
        entity, (kind, message) = replicated.entity, self.message_for(replicated)
        if kind is None:
            return None, b""
        last_kind, last_message, _ = replicated.encoded
        if last_kind is not kind or (last_message is not message and last_message != message):
            replicated.encoded = kind, message, write_entity(kind, entity.type, entity.id, message)
        return kind, replicated.encoded[2]
