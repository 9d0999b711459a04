"""Entity replication: who can see each entity, and so who is owed news of it.

Nothing is queued but the fact that an entity is *due* to a viewer. What to send is worked out
from how things stand when a packet is filled (viewer.py), so a repair is the same as a first try.
Work is done only for what changed or crossed a cell, never for every entity and every client.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from engine.api.game import Entity
from engine.common.clock import ticks
from engine.common.geometry import Vec
from engine.common.schema import EventType, Schema
from engine.common.taps import EntityLife, Taps
from engine.common.visibility import Visibility, members
from engine.server.viewer import PendingEvent, ReplicatedEntity, Viewer

M = TypeVar("M")

TOMBSTONE = ticks(0.6)  # how long a destroyed entity is owed to whoever comes to see it
MAX_ID = 0xFFFF
EVERYWHERE = -1  # as a reach: of a type that is never culled


class Replication:
    """A set of viewers is an int, with one bit for each."""

    def __init__(
        self, schema: Schema, visibility: Visibility, tick: Callable[[], int], taps: Taps
    ) -> None:
        self._schema, self._visibility, self._tick, self._taps = schema, visibility, tick, taps
        self.shared: dict[int, ReplicatedEntity] = {}  # the living and the tombstones, by id
        self._tombstones: deque[tuple[int, ReplicatedEntity]] = deque()
        self.last_id = self._last_event = 0
        self._viewers: dict[int, Viewer] = {}
        self._in_cell: list[dict[int, ReplicatedEntity]] = [
            {} for _ in range(visibility.cell_count)
        ]
        reaches = {EVERYWHERE, *(each.reach for each in schema.entities.values())}
        reaches |= {each.reach for each in schema.events.values()}
        # For each reach and cell: the viewers that see such an entity there.
        self._watchers = {reach: [0] * visibility.cell_count for reach in sorted(reaches)}

    def living(self) -> Iterator[ReplicatedEntity]:
        return (each for each in self.shared.values() if not each.destroyed)

    def add(self, entity: Entity) -> None:
        if self._schema.entities.get(entity.type.number) is not entity.type:
            raise ValueError(f"the entity type {entity.type.name} was never registered")
        if len(self.shared) >= MAX_ID:
            raise OverflowError(f"there are more than {MAX_ID} entities")
        while (serial := self.last_id % MAX_ID + 1) in self.shared:
            self.last_id = serial
        entity.id = self.last_id = serial
        cell = self._visibility.cell_of(entity.origin)
        watchers = self._watchers[EVERYWHERE if entity.type.no_cull else entity.type.reach]
        shared = self.shared[serial] = self._in_cell[cell][serial] = ReplicatedEntity(
            entity, cell, watchers
        )
        self._review(shared)
        self._taps.emit(EntityLife("spawn", serial, entity.type.name, entity.origin))

    def changed(self, entity: Entity) -> None:
        self.moved(entity)
        shared = self.shared[entity.id]
        self._owe(shared, shared.audience)

    def moved(self, entity: Entity) -> None:
        shared, cell = self.shared[entity.id], self._visibility.cell_of(entity.origin)
        if cell != shared.cell:
            self._in_cell[cell][entity.id] = self._in_cell[shared.cell].pop(entity.id)
            shared.cell = cell
            self._review(shared)

    def destroy(self, entity: Entity) -> None:
        self.moved(entity)
        shared = self.shared[entity.id]
        shared.destroyed = True
        self._owe(shared, shared.audience | shared.holders)
        self._tombstones.append((self._tick() + TOMBSTONE, shared))
        self._taps.emit(EntityLife("destroy", entity.id, entity.type.name, entity.origin))

    def emit(self, event: EventType[M], message: M, origin: Vec, via: Sequence[Vec] = ()) -> None:
        if self._schema.events.get(event.number) is not event:
            raise ValueError(f"the event {event.name} was never registered")
        audience = 0
        for point in (origin, *via):
            audience |= self._watchers[event.reach][self._visibility.cell_of(point)]
        self._last_event += event.repaired
        pending = PendingEvent(event, self._last_event, self._tick(), origin, message)
        for number in members(audience):
            self._viewers[number].events.append(pending)

    def end_tick(self) -> None:
        while self._tombstones and self._tombstones[0][0] <= self._tick():
            shared = self._tombstones.popleft()[1]
            del self.shared[shared.entity.id], self._in_cell[shared.cell][shared.entity.id]

    def add_viewer(self, number: int, slot: int | None) -> Viewer:
        viewer = self._viewers[number] = Viewer(1 << number, slot)
        return viewer

    def remove_viewer(self, number: int) -> None:
        viewer = self._viewers.pop(number)
        for watchers in self._watchers.values():
            watchers[:] = [each & ~viewer.bit for each in watchers]
        for shared in self.shared.values():
            shared.audience &= ~viewer.bit
            shared.due &= ~viewer.bit
            shared.holders &= ~viewer.bit

    def look(self, viewer: Viewer, eye: Vec | None) -> None:
        """Move a viewer's PVS. With no eye it sees everything."""
        cell = -1 if eye is None else self._visibility.cell_of(eye)
        viewer.eye = viewer.eye if eye is None else eye
        if cell == viewer.cell:
            return
        viewer.cell, touched = cell, 0
        everywhere = (1 << self._visibility.cell_count) - 1
        for reach, watchers in self._watchers.items():
            culled = eye is not None and reach != EVERYWHERE
            cells = self._visibility.visible_from(cell, reach) if culled else everywhere
            flipped = cells ^ viewer.cells.get(reach, 0)
            viewer.cells[reach] = cells
            touched |= flipped
            for each in members(flipped):
                watchers[each] ^= viewer.bit
        for each in members(touched):
            for shared in self._in_cell[each].values():
                if shared.watchers[each] != shared.audience:
                    self._review(shared)

    def _review(self, shared: ReplicatedEntity) -> None:
        """Owe the entity to each viewer that has just gained or lost sight of it."""
        audience = shared.watchers[shared.cell]
        if shared.destroyed:
            audience |= shared.audience  # a removal that is once owed stays owed
        if flipped := audience ^ shared.audience:
            shared.audience = audience
            self._owe(shared, flipped)

    def _owe(self, shared: ReplicatedEntity, viewers: int) -> None:
        if viewers := viewers & ~shared.due:
            tick = self._tick()
            for number in members(viewers):
                self._viewers[number].owe(shared, tick)
