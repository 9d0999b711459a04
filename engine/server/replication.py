"""Which clients can see each entity, and so to which of them it is due.

An entity becomes due to a client when it changes or is destroyed in the client's view, and when it
enters or leaves that view. The client's `SnapshotWriter` does the rest. Work is done only for what
changed or crossed into another cell, never for every entity and every client.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from engine.api.game import Entity
from engine.common.clock import ticks
from engine.common.geometry import Vec
from engine.common.messages import unchanging
from engine.common.schema import EventType, Schema
from engine.common.taps import EntityLife, Taps
from engine.common.visibility import CELL, Visibility, members
from engine.server.snapshot_writer import (
    PendingEvent,
    ReplicatedEntity,
    SnapshotWriter,
    StatReaders,
)

M = TypeVar("M")

TOMBSTONE = ticks(0.6)  # a client that comes to see a destroyed entity's place this soon is told
MAX_ID = 0xFFFF
MAX_REACH = 8192  # units: the widest map
EVERYWHERE = -1  # the reach of what is never culled, and the cell of a client that sees everything


class Replication:
    """The entities of one map. A set of clients, or of cells, is an int with a bit for each."""

    def __init__(
        self, schema: Schema, visibility: Visibility, tick: Callable[[], int], taps: Taps
    ) -> None:
        self._schema = schema
        self._visibility = visibility
        self._tick = tick
        self._taps = taps
        self.by_id: dict[int, ReplicatedEntity] = {}  # the living, and the tombstones
        self._tombstones: deque[tuple[int, ReplicatedEntity]] = deque()
        self.last_id = self._last_event = 0
        self._writers: dict[int, SnapshotWriter] = {}
        cells = range(visibility.cell_count)
        self._in_cell: list[dict[int, ReplicatedEntity]] = [{} for _ in cells]  # the living
        self._tombstones_in: list[dict[int, ReplicatedEntity]] = [{} for _ in cells]
        self._keeping_up = 0  # the clients whose links carry all that is due to them
        self._declared_reaches = {EVERYWHERE, *(each.reach for each in schema.entities.values())}
        self._declared_reaches |= {each.reach for each in schema.events.values()}
        # For each reach and cell: the clients that see an entity of that reach in that cell.
        self._viewers = {reach: [0] * visibility.cell_count for reach in self._declared_reaches}

    def living(self) -> Iterator[ReplicatedEntity]:
        return (each for each in self.by_id.values() if not each.destroyed)

    # What game calls. `Entities`, in engine/api/game.py, says what each is for.

    def add(self, entity: Entity) -> None:
        if self._schema.entities.get(entity.type.number) is not entity.type:
            raise ValueError(f"the entity type {entity.type.name} was never registered")
        if len(self.by_id) >= MAX_ID:
            raise OverflowError(f"there are more than {MAX_ID} entities")
        while (serial := self.last_id % MAX_ID + 1) in self.by_id:
            self.last_id = serial
        entity.id = self.last_id = serial
        cell = self._visibility.cell_of(entity.origin)
        replicated = ReplicatedEntity(entity, cell, self._viewers_of(entity, 0))
        self.by_id[serial] = self._in_cell[cell][serial] = replicated
        self._update_seen_by(replicated)
        self._taps.emit(EntityLife("spawn", serial, entity.type.name, entity.origin))

    def changed(self, entity: Entity) -> None:
        self.moved(entity)
        replicated = self.by_id[entity.id]
        if replicated.seen_by & ~replicated.due_to:
            self._mark_due(replicated, replicated.seen_by)

    def moved(self, entity: Entity) -> None:
        replicated = self.by_id[entity.id]
        cell = self._visibility.cell_of(entity.origin)
        if cell != replicated.cell:
            self._in_cell[cell][entity.id] = self._in_cell[replicated.cell].pop(entity.id)
            replicated.cell = cell
            self._update_seen_by(replicated)

    def set_reach(self, entity: Entity, reach: float) -> None:
        replicated = self.by_id[entity.id]
        replicated.viewers = self._viewers_of(entity, reach)
        self._update_seen_by(replicated)

    def destroy(self, entity: Entity) -> None:
        self.moved(entity)
        replicated = self.by_id[entity.id]
        replicated.destroyed = True
        del self._in_cell[replicated.cell][entity.id]
        self._tombstones_in[replicated.cell][entity.id] = replicated
        self._mark_due(replicated, replicated.seen_by & self._keeping_up | replicated.held_by)
        self._tombstones.append((self._tick() + TOMBSTONE, replicated))
        self._taps.emit(EntityLife("destroy", entity.id, entity.type.name, entity.origin))

    def emit(self, event: EventType[M], message: M, origin: Vec, via: Sequence[Vec] = ()) -> None:
        if self._schema.events.get(event.number) is not event:
            raise ValueError(f"the event {event.name} was never registered")
        clients = 0
        for point in (origin, *via):
            clients |= self._viewers[event.reach][self._visibility.cell_of(point)]
        self._last_event += event.repaired
        pending = PendingEvent(event, self._last_event, self._tick(), origin, unchanging(message))
        for number in members(clients):
            self._writers[number].events.append(pending)

    # What the server calls.

    def end_tick(self) -> None:
        while self._tombstones and self._tombstones[0][0] <= self._tick():
            replicated = self._tombstones.popleft()[1]
            del self.by_id[replicated.entity.id]
            del self._tombstones_in[replicated.cell][replicated.entity.id]
        self._keeping_up = sum(each.bit for each in self._writers.values() if each.keeping_up)

    def add_writer(self, number: int, slot: int | None, stats: StatReaders) -> SnapshotWriter:
        """Begin replicating to a client. `number` is its bit in every set of clients."""
        writer = self._writers[number] = SnapshotWriter(1 << number, slot, stats)
        self._keeping_up |= writer.bit
        return writer

    def remove_writer(self, number: int) -> None:
        others = ~self._writers.pop(number).bit
        for viewers in self._viewers.values():
            viewers[:] = [each & others for each in viewers]
        for replicated in self.by_id.values():
            replicated.seen_by &= others
            replicated.due_to &= others
            replicated.held_by &= others

    def set_viewpoint(self, writer: SnapshotWriter, eye: Vec | None) -> None:
        """Move the point that a client's PVS is taken from. With no eye it sees everything."""
        cell = EVERYWHERE if eye is None else self._visibility.cell_of(eye)
        writer.eye = writer.eye if eye is None else eye
        if cell == writer.cell:
            return
        writer.cell = cell
        bit = writer.bit
        tick = self._tick()
        touched = 0
        for reach in self._viewers:
            touched |= self._update_pvs(writer, reach)
        for each in members(touched):
            for replicated in self._in_cell[each].values():
                if (replicated.viewers[each] ^ replicated.seen_by) & bit:
                    replicated.seen_by ^= bit
                    writer.mark_due(replicated, tick)
            # A client that comes to see a tombstone is sent its removal, even if it looks away.
            for replicated in self._tombstones_in[each].values() if writer.keeping_up else ():
                if replicated.viewers[each] & ~replicated.seen_by & bit:
                    replicated.seen_by |= bit
                    writer.mark_due(replicated, tick)

    def _update_pvs(self, writer: SnapshotWriter, reach: int) -> int:
        """Work out what a client sees at one reach. Returns the cells that it gained or lost."""
        if writer.cell is None:
            return 0
        if EVERYWHERE in (writer.cell, reach):
            cells = (1 << self._visibility.cell_count) - 1
        else:
            cells = self._visibility.visible_from(writer.cell, reach)
        flipped = cells ^ writer.pvs.get(reach, 0)
        viewers = self._viewers[reach]
        writer.pvs[reach] = cells
        for cell in members(flipped):
            viewers[cell] ^= writer.bit
        return flipped

    def _viewers_of(self, entity: Entity, reach: float) -> list[int]:
        """The table for an entity's own reach or its type's, whichever is the wider."""
        if entity.type.no_cull or reach >= MAX_REACH:
            return self._viewers[EVERYWHERE]
        if reach <= entity.type.reach:
            return self._viewers[entity.type.reach]
        rounded = math.ceil(reach / CELL) * CELL  # the PVS is no finer, and each table costs time
        if rounded not in self._viewers:
            self._drop_unused_tables()
            self._viewers[rounded] = [0] * self._visibility.cell_count
            for writer in self._writers.values():
                self._update_pvs(writer, rounded)
        return self._viewers[rounded]

    def _drop_unused_tables(self) -> None:
        used = {id(each.viewers) for each in self.by_id.values()}
        for reach in self._viewers.keys() - self._declared_reaches:
            if id(self._viewers[reach]) not in used:
                del self._viewers[reach]
                for writer in self._writers.values():
                    writer.pvs.pop(reach, None)

    def _update_seen_by(self, replicated: ReplicatedEntity) -> None:
        """Make the entity due to each client that has just gained or lost sight of it."""
        seen_by = replicated.viewers[replicated.cell]
        if flipped := seen_by ^ replicated.seen_by:
            replicated.seen_by = seen_by
            self._mark_due(replicated, flipped)

    def _mark_due(self, replicated: ReplicatedEntity, clients: int) -> None:
        if clients := clients & ~replicated.due_to:
            tick = self._tick()
            for number in members(clients):
                self._writers[number].mark_due(replicated, tick)
