"""Writing one client's snapshots, and repairing those that are lost.

No message is kept for sending again. The writer keeps a queue of the entities that are *due*, and
asks each for its state at the moment that it fills a packet. When a packet is lost, the entities in
it are due again, so a repair is written exactly as a first try is.
"""

import math
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping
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
    viewers: list[int]  # for each cell, the clients that would see the entity if it were there
    destroyed: bool = False
    seen_by: int = 0
    due_to: int = 0
    held_by: int = 0  # those that were sent an update, and have not acknowledged a removal
    _encoded: tuple[RecordKind | None, object, bytes] = (None, None, b"")

    def encode(self, kind: RecordKind, message: object) -> bytes:
        """Most clients are sent the same message, so the last one is remembered with its bytes."""
        last_kind, last_message, record = self._encoded
        if last_kind is not kind or (last_message is not message and last_message != message):
            record = write_entity(kind, self.entity.type, self.entity.id, message)
            self._encoded = kind, message, record
        return record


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
    tick: int
    sequence: int  # in the channel
    stats: list[Stat[Any]] = field(default_factory=list)
    entities: dict[ReplicatedEntity, RecordKind] = field(default_factory=dict)
    events: list[PendingEvent] = field(default_factory=list)  # only those that are repaired


class EntityWriter(Protocol):
    """The server's half of a replication model: it writes the entities in a client's snapshots."""

    whole: bool  # its snapshots cannot be cut to a budget, so a low `rate` gets fewer of them

    def write(self, out: bytearray, budget: int, room: int, sent: SentPacket) -> None: ...
    def delivered(self, sent: SentPacket) -> None: ...
    def lost(self, sent: SentPacket, tick: int) -> None: ...
    def unsettled(self) -> Iterable[ReplicatedEntity]:
        """The entities that it has not finished with, for the model that takes over."""


NewEntityWriter = Callable[["SnapshotWriter"], EntityWriter]


class SendOnce:
    """Our model's `EntityWriter`. An entity is sent when it is due, and is due again if lost."""

    whole = False

    def __init__(self, writer: "SnapshotWriter") -> None:
        self._writer = writer
        self._last_sent_in: dict[ReplicatedEntity, SentPacket] = {}  # until it is acked or lost
        self._last_update: dict[ReplicatedEntity, bytes] = {}  # the client has it, or soon will

    def write(self, out: bytearray, budget: int, room: int, sent: SentPacket) -> None:
        for replicated in self._writer.take_due():
            kind, message = self._writer.message_for(replicated)
            if kind is None:
                continue
            record = replicated.encode(kind, message)
            if record == self._last_update.get(replicated):
                continue  # it changed in some way that this client is not told of
            if len(out) + len(record) > (budget if sent.entities else room):
                return
            out += record
            if kind is RecordKind.UPDATE:
                self._last_update[replicated] = record
            else:
                self._last_update.pop(replicated, None)
            replicated.held_by |= self._writer.bit
            sent.entities[replicated] = kind
            self._last_sent_in[replicated] = sent

    def delivered(self, sent: SentPacket) -> None:
        for replicated, kind in sent.entities.items():
            if self._last_sent_in.get(replicated) is sent:
                del self._last_sent_in[replicated]
                if kind is not RecordKind.UPDATE:
                    replicated.held_by &= ~self._writer.bit

    def lost(self, sent: SentPacket, tick: int) -> None:
        """Repair a lost packet: each entity in it is due again, unless a later packet had it."""
        for replicated in sent.entities:
            if self._last_sent_in.get(replicated) is sent:
                del self._last_sent_in[replicated]
                self._last_update.pop(replicated, None)
                self._writer.mark_due(replicated, tick)

    def unsettled(self) -> Iterable[ReplicatedEntity]:
        return self._last_sent_in


class SnapshotWriter:
    """Keeps one client up to date with one map: its stats, its events and what is due to it."""

    def __init__(self, bit: int, slot: int | None, stats: StatReaders) -> None:
        self.bit = bit
        self.slot = slot
        # Where the client looks from. `Replication.set_viewpoint` keeps these three.
        self.eye = ZERO
        self.cell: int | None = None
        self.pvs: dict[int, int] = {}  # for each reach, the set of cells that the client sees
        self.events: list[PendingEvent] = []
        self.model: EntityWriter = SendOnce(self)
        self._new_model: NewEntityWriter = SendOnce
        self.backlog = 0  # how many entities are due
        self._due: dict[int, deque[ReplicatedEntity]] = defaultdict(deque)  # the lowest key first
        self._stats = stats
        self._sent_stats: dict[Stat[Any], object] = dict.fromkeys(stats)
        self._stat_sent_in: dict[Stat[Any], SentPacket] = {}  # the last packet that had each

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

    def fill(
        self, tick: int, budget: int, room: int, sequence: int = 0
    ) -> tuple[bytes, SentPacket]:
        """Write one packet's records: stats, events and then entities. The rest stay due.

        They take at most `room` bytes. They keep to `budget` too, except that the stats, the first
        event and the first entity may go over it, so that a low `rate` starves none of the three.
        """
        out = bytearray()
        sent = SentPacket(self, tick, sequence)
        self._write_stats(out, sent)
        self._write_events(out, (len(out) + budget) // 2, room, tick, sent)
        self.model.write(out, budget, room, sent)
        return bytes(out), sent

    def delivered(self, sent: SentPacket) -> None:
        self.model.delivered(sent)

    def lost(self, sent: SentPacket, tick: int) -> bool:
        """Returns whether that leaves anything to repair, which no later packet has made good."""
        backlog = self.backlog
        self.model.lost(sent, tick)
        stats = [stat for stat in sent.stats if self._stat_sent_in[stat] is sent]
        self._sent_stats.update(dict.fromkeys(stats))
        self.events += sent.events
        return bool(self.backlog > backlog or stats or sent.events)

    def use_model(self, new: NewEntityWriter, known: Iterable[ReplicatedEntity], tick: int) -> None:
        """On a change of model, all that the client may hold is due, so that the new one has it."""
        if new is not self._new_model:
            for replicated in (*known, *self.model.unsettled()):
                if replicated.held_by & self.bit:
                    self.mark_due(replicated, tick)
            self._new_model = new
            self.model = new(self)

    def take_due(self) -> Iterator[ReplicatedEntity]:
        """The entities that are due, most urgent first. The one that a loop ends at stays due."""
        for priority, queue in sorted(self._due.items()):
            while queue:
                yield queue[0]
                queue.popleft().due_to ^= self.bit
                self.backlog -= 1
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
            self._stat_sent_in[stat] = sent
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
