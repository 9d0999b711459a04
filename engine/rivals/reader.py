"""The client's half of the rival models. It turns each frame into ordinary updates and removals."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.client.state import ClientState
from engine.common.codec import Reader, WireError
from engine.common.geometry import Vec
from engine.common.schema import Reason
from engine.net.meter import ACK_WINDOW
from engine.net.snapshot import Record, Removal, Snapshot, Update
from engine.rivals.frames import (
    MAX_BASELINE_AGE,
    Baseline,
    Change,
    FrameRecord,
    Place,
    Unchanged,
    read_frame,
)
from engine.rivals.projectiles import is_projectile, stand_in

REMEMBERED = MAX_BASELINE_AGE + ACK_WINDOW  # packets: a late frame may need a baseline this old
FULL_CVARS = ("cg_extrapolate", "0"), ("cg_predictShots", "0")  # only snapshots move a shot

Entities = dict[int, Update]  # by id
Said = dict[int, Update | Removal]  # by id: what a frame has spent bytes on


class EntitiesPlaced(NamedTuple):
    """A tap: where a full frame says that entities are at its tick, by their ids."""

    seat: int
    origins: Mapping[int, Vec]
    tick: int


class DeltaReader:
    """Implements `EntityReader`."""

    def __init__(self) -> None:
        self.cvars: Mapping[str, str] = {}
        self._frames: dict[int, Entities] = {}  # by the sequence of the packet that each came in
        self._newest = 0

    def read(self, state: ClientState, sequence: int, snapshot: Snapshot, rest: Reader) -> None:
        frame = read_frame(rest, state.registry.schema)
        entities = dict(self._baseline(sequence - frame.baseline_age) if frame.baseline_age else {})
        said: Said = {}
        for record in frame.records:
            if isinstance(record, Removal):
                entities.pop(record.entity, None)
                said[record.entity] = record
            elif isinstance(record, Update | Change):
                entities[record.entity] = said[record.entity] = _as_update(record, entities)
        self._frames = {at: each for at, each in self._frames.items() if at > sequence - REMEMBERED}
        self._frames[sequence] = entities
        if sequence < self._newest:
            _play_overtaken(state, sequence, snapshot, frame.records)
        else:
            self._newest = sequence
            _play(state, sequence, snapshot, entities, said)

    def _baseline(self, sequence: int) -> Entities:
        if sequence not in self._frames:
            raise WireError("a delta frame's baseline never came")
        return self._frames[sequence]


class FullReader:
    """Implements `EntityReader`."""

    def __init__(self) -> None:
        self.cvars: Mapping[str, str] = dict(FULL_CVARS)
        self._state: ClientState | None = None  # of the map that the baselines are of
        self._baselines: Entities = {}
        self._baselines_came: dict[int, int] = {}  # the sequence of each one's packet
        self._newest = 0

    def read(self, state: ClientState, sequence: int, snapshot: Snapshot, rest: Reader) -> None:
        records = read_frame(rest, state.registry.schema).records
        self._keep_baselines(state, sequence, records)
        if sequence < self._newest:
            _play_overtaken(state, sequence, snapshot, records)
            return
        entities: Entities = {}
        said: Said = {}
        origins = {}
        for record in records:
            if isinstance(record, Unchanged):
                entities |= {id: _baseline_of(id, self._baselines) for id in record.entities}
            elif isinstance(record, Removal):
                said[record.entity] = record
            elif not isinstance(record, Place):
                entities[record.entity] = said[record.entity] = _as_update(record, self._baselines)
            else:
                update = entities.get(record.entity) or self._launch_of(record, state, snapshot)
                size = record.size + (update.size if record.entity in said else 0)
                entities[record.entity] = said[record.entity] = update._replace(size=size)
                origins[record.entity] = record.origin
        self._newest = sequence
        _play(state, sequence, snapshot, entities, said)
        if origins := {id: at for id, at in origins.items() if id in state.receiver.present}:
            state.taps.emit(EntitiesPlaced(state.seat, origins, snapshot.tick))
            state.cgame.place(origins, snapshot.tick)

    def _keep_baselines(
        self, state: ClientState, sequence: int, records: list[FrameRecord]
    ) -> None:
        """Even an overtaken frame's are kept, since its packet is acked."""
        if state is not self._state:
            self._state = state
            self._baselines.clear()
            self._baselines_came.clear()
        for each in records:
            if isinstance(each, Baseline) and sequence > self._baselines_came.get(each.entity, 0):
                self._baselines[each.entity] = Update(*each)
                self._baselines_came[each.entity] = sequence
            elif isinstance(each, Removal):
                self._baselines.pop(each.entity, None)
                self._baselines_came.pop(each.entity, None)

    def _launch_of(self, place: Place, state: ClientState, snapshot: Snapshot) -> Update:
        """The update of a projectile of which a frame has only the place."""
        for known in (self._baselines, state.receiver.present):
            if place.entity in known and known[place.entity].type is place.type:
                return known[place.entity]
        if not is_projectile(place.type):
            raise WireError("a full frame places an entity that it does not list")
        return Update(place.type, place.entity, stand_in(place, snapshot.tick), 0)


def _play(
    state: ClientState, sequence: int, snapshot: Snapshot, entities: Entities, said: Said
) -> None:
    """Take the client from the entities that it has to those of a frame."""
    present = state.receiver.present
    records: list[Record] = [*snapshot.records, *said.values()]
    # What a frame has not spelt out is as in its baseline, which may be older than `present`.
    for id, update in entities.items():
        if id not in said and (id not in present or present[id].message != update.message):
            records.append(update._replace(size=0))
    for id in present.keys() - entities.keys() - said.keys():
        records.append(Removal(present[id].type, id, Reason.OUT_OF_VIEW, None, 0))
    state.snapshot(sequence, Snapshot(snapshot.tick, records))


def _play_overtaken(
    state: ClientState, sequence: int, snapshot: Snapshot, records: list[FrameRecord]
) -> None:
    """Of a frame that comes after a later one, only the explosions are still news."""
    destroyed = [it for it in records if isinstance(it, Removal) and it.reason is Reason.DESTROYED]
    state.snapshot(sequence, Snapshot(snapshot.tick, [*snapshot.records, *destroyed]))


def _baseline_of(entity: int, baselines: Entities) -> Update:
    if entity not in baselines:
        raise WireError("a frame has an entity whose baseline never came")
    return baselines[entity]


def _as_update(record: Update | Change, baselines: Entities) -> Update:
    if isinstance(record, Update):
        return Update(*record)
    old = _baseline_of(record.entity, baselines)
    if old.type is not record.type:
        raise WireError("a frame changes an entity whose baseline is of another type")
    return Update(record.type, record.entity, record.applied_to(old.message), record.size)
