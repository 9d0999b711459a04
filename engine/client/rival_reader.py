"""The client's end of the rival models, whose frames engine/net/rival_frames.py describes.

It turns each frame into ordinary updates and removals. So the rest of the client, its cgame and its
demos work alike under every model.
"""

from dataclasses import replace
from typing import Any

from engine.common.codec import WireError
from engine.common.geometry import Vec
from engine.common.schema import Reason
from engine.net.channel import ACK_WINDOW
from engine.net.rival_frames import MAX_BASELINE_AGE, Change, Placed, RivalFrame
from engine.net.snapshot import Record, Removal, Update

KEPT = MAX_BASELINE_AGE + ACK_WINDOW  # packets: a late frame may need a baseline this far back

Entities = dict[int, Update]  # by id


class RivalReader:
    def __init__(self) -> None:
        self._frames: dict[int, Entities] = {}  # by the sequence of the packet that each came in
        self._newest = 0

    def records(self, sequence: int, frame: RivalFrame, present: Entities) -> list[Record]:
        """What takes a client from the entities that are `present` to those of the frame."""
        entities = dict(self._baseline(sequence - frame.baseline_age) if frame.baseline_age else {})
        said: dict[int, Update | Removal] = {}
        for record in frame.records:
            if isinstance(record, Removal):
                entities.pop(record.entity, None)
                said[record.entity] = record
            else:
                message = (
                    _changed(entities, record) if isinstance(record, Change) else record.message
                )
                update = Update(record.type, record.entity, message, record.size)
                entities[record.entity] = said[record.entity] = update
        self._frames = {at: each for at, each in self._frames.items() if at > sequence - KEPT}
        self._frames[sequence] = entities
        if sequence < self._newest:  # it was overtaken, and only its explosions are still news
            return [each for each in said.values() if _is_destruction(each)]
        self._newest = sequence
        # What a frame does not mention is as in its baseline, which may be older than `present`.
        for id, update in entities.items():
            if id not in said and (id not in present or present[id].message != update.message):
                said[id] = update._replace(size=0)
        for id in present.keys() - entities.keys() - said.keys():
            said[id] = Removal(present[id].type, id, Reason.OUT_OF_VIEW, None, 0)
        return list(said.values())

    def places(self, sequence: int, frame: RivalFrame, present: Entities) -> dict[int, Vec]:
        """Where the frame says that entities are now. Call this once its records are applied."""
        records = frame.records if sequence == self._newest else ()
        placed = (each for each in records if isinstance(each, Placed))
        return {each.entity: each.origin for each in placed if each.entity in present}

    def _baseline(self, sequence: int) -> Entities:
        if sequence not in self._frames:
            raise WireError("a delta frame's baseline never came")
        return self._frames[sequence]


def _is_destruction(record: Update | Removal) -> bool:
    return isinstance(record, Removal) and record.reason is Reason.DESTROYED


def _changed(baseline: Entities, change: Change) -> Any:
    old = baseline.get(change.entity)
    if not old or old.type is not change.type:
        raise WireError("a delta frame changes an entity that its baseline lacks")
    fields = {
        name: not getattr(old.message, name) if value is True else value
        for name, value in change.fields.items()
    }
    return replace(old.message, **fields)
