"""The wire format of the two rival models, which are here to be compared with ours.

Ours, `csqc`, sends an entity when it changes. Each rival sends a *frame* in every snapshot, which
stands for all the entities in view. It follows the snapshot's stats and events. Both leave out the
fields that equal a *baseline*, which is something that the client has acknowledged.

- `full`, as in Quake 1, lists every entity, and says where each projectile is now. An entity that
  is not listed has gone. Each entity has a baseline of its own, which is its first state.
- `delta`, as in Quake 3, has a whole earlier frame as its baseline. An entity that has not changed
  since then is not mentioned.

A frame starts with its model's mark, and a delta frame then gives its baseline's age. Records
follow, to the end of the packet. T is a type's number, and an id is a word.

    First byte  Record      In     Then
    0x00 + T    Update      both   id, the update message
    0x40 + T    Removal     both   id, the removal message
    0x80 + T    Removal     delta  id: it has left view
    0xC0 + T    Change      both   id, a varint with a bit for each field that differs, those fields
    0xC0        Baseline    full   an Update record
    0x00        Unchanged   full   id, a varint with a bit for each id after it
    0x80 + T    Place       full   a count, and for each: id, x and y in 12 bits each, a heading

In a Change, a point or a velocity counts as two fields, x and y, as it did in both Quakes.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from engine.common import codec
from engine.common.codec import FLAG, Reader, WireError
from engine.common.geometry import ZERO, Vec
from engine.common.messages import Field
from engine.common.schema import EntityType, Schema
from engine.net.snapshot import MODEL_MARKS, RecordKind, Removal, Update, read_record, write_entity

DELTA, FULL = "delta", "full"
FULL_MARK, DELTA_MARK, MOD_MARK = MODEL_MARKS  # the last is for a mod's model, such as the lab's
MAX_BASELINE_AGE = 255  # packets
PLACE_STEP = 2  # units, as for QuakeWorld's nails: 12 bits then cross the widest map
PLACES_HEAD_SIZE = 2  # bytes
_PLACE_STEPS = 1 << 12
_CHANGE, _PLACES = 0xC0, 0x80  # with a type's number
_BASELINE, _UNCHANGED = 0xC0, 0x00  # no type has the number 0
_MAX_SPAN, _MAX_GAP = 56, 28  # ids, in one Unchanged record. Past the gap, a new one is shorter.


class Baseline(Update):
    """In a full frame: an update that the client is to keep, as that entity's baseline."""


class _Part(NamedTuple):
    """What one bit of a Change stands for: a field, or half of a point or a velocity."""

    field: Field
    axis: str = ""  # "x" or "y", for a half


class Change(NamedTuple):
    """The fields of an entity that differ from its baseline's."""

    type: EntityType[Any, Any]
    entity: int
    values: dict[_Part, Any]  # a `bool` has no value here: to be listed is to have flipped
    size: int

    def applied_to(self, message: Any) -> Any:
        fields: dict[str, Any] = {}
        for ((name, kind, _), axis), value in self.values.items():
            old = fields.get(name, getattr(message, name))
            if axis:
                fields[name] = (old or ZERO)._replace(**{axis: value})
            else:
                fields[name] = not old if kind is FLAG else value
        return replace(message, **fields)


class Unchanged(NamedTuple):
    """In a full frame: entities that are in view, and are just as their baselines say."""

    entities: list[int]
    size: int


class Place(NamedTuple):
    """In a full frame: where an entity is, that has moved on from the origin in its message."""

    type: EntityType[Any, Any]
    entity: int
    origin: Vec
    heading: float  # degrees
    size: int  # the first of each type's includes the two bytes that they share


FrameRecord = Update | Removal | Change | Unchanged | Place


class RivalFrame(NamedTuple):
    """What a rival model says, in one snapshot, of all the entities in view."""

    model: str
    baseline_age: int  # how many packets before this one the baseline came; 0 if there is none
    records: list[FrameRecord]


def write_update(type: EntityType[Any, Any], entity: int, old: Any, new: Any) -> bytes:
    """The shorter of a Change and an Update. `old` is the baseline's message, or None."""
    whole = write_entity(RecordKind.UPDATE, type, entity, new)
    change = None if old is None else _write_change(type, entity, old, new)
    return whole if change is None or len(change) >= len(whole) else change


def _write_change(type: EntityType[Any, Any], entity: int, old: Any, new: Any) -> bytes | None:
    """It is empty if no field differs, and None if an optional one has gone."""
    mask = 0
    values = b""
    for index, part in enumerate(_parts_of(type)):
        value = _write_part(part, new)
        if value != _write_part(part, old):
            if value is None and part.field.kind is not FLAG:
                return None
            mask |= 1 << index
            values += value or b""
    head = bytes([_CHANGE | type.number]) + codec.word(entity)
    return head + codec.varint(mask) + values if mask else b""


@lru_cache(maxsize=256)
def _parts_of(type: EntityType[Any, Any]) -> list[_Part]:
    pairs = codec.POINT, codec.VELOCITY
    fields = type.update.fields
    return [_Part(it, axis) for it in fields for axis in ("xy" if it.kind in pairs else [""])]


def _write_part(part: _Part, message: Any) -> bytes | None:
    kind, value = part.field.kind, getattr(message, part.field.name)
    if kind is FLAG:
        return b"" if value else None
    if value is None:
        return None
    whole = bytes([value]) if kind.bits else kind.write(value)
    return {"": whole, "x": whole[:2], "y": whole[2:]}[part.axis]


def _read_part(reader: Reader, part: _Part) -> Any:
    name, kind, _ = part.field
    if part.axis:
        return reader.label(f"{name} {part.axis}", kind.read(Reader(reader.take(2) + bytes(2))).x)
    return reader.label(name, reader.byte() if kind.bits > 1 else kind.read(reader))


def write_baseline(type: EntityType[Any, Any], entity: int, message: Any) -> bytes:
    return bytes([_BASELINE]) + write_entity(RecordKind.UPDATE, type, entity, message)


def write_unchanged(entities: Sequence[int]) -> bytes:
    runs: list[list[int]] = []
    for id in sorted(entities):
        if runs and id - runs[-1][0] <= _MAX_SPAN and id - runs[-1][-1] <= _MAX_GAP:
            runs[-1].append(id)
        else:
            runs.append([id])
    out = b""
    for first, *rest in runs:
        mask = sum(1 << id - first - 1 for id in rest)
        out += bytes([_UNCHANGED]) + codec.word(first) + codec.varint(mask)
    return out


def write_place(entity: int, origin: Vec, heading: float) -> bytes:
    x, y = (min(max(round(each / PLACE_STEP), 0), _PLACE_STEPS - 1) for each in origin)
    packed = (x + y * _PLACE_STEPS).to_bytes(3, "little")
    return codec.word(entity) + packed + codec.ANGLE.write(heading)


def write_places(type: EntityType[Any, Any], places: Sequence[bytes]) -> bytes:
    """Each is from `write_place`. Fewer than 256 fit in a packet."""
    return bytes([_PLACES | type.number, len(places)]) + b"".join(places)


def read_frame(reader: Reader, schema: Schema) -> RivalFrame:
    """Call this if `read_snapshot` has left any bytes."""
    model = reader.label("model", FULL if reader.byte() == FULL_MARK else DELTA)
    baseline_age = reader.label("baseline age", reader.byte()) if model == DELTA else 0
    records: list[FrameRecord] = []
    while reader.remaining:
        first = reader.peek()
        if model == FULL and first == _UNCHANGED:
            records.append(_read_unchanged(reader))
        elif model == FULL and first == _BASELINE:
            records.append(_read_baseline(reader, schema))
        elif model == FULL and first & 0xC0 == _PLACES:
            records += _read_places(reader, schema)
        elif first & 0xC0 == _CHANGE:
            records.append(_read_change(reader, schema))
        elif isinstance(record := read_record(reader, schema), Update | Removal):
            records.append(record)
        else:
            raise WireError("a frame holds only entities")
    return RivalFrame(model, baseline_age, records)


def _read_type(reader: Reader, schema: Schema) -> EntityType[Any, Any]:
    if not (type := schema.entities.get(reader.byte() & 0x3F)):
        raise WireError("a frame has an entity of unknown type")
    reader.label("type", type.name)
    return type


def _read_change(reader: Reader, schema: Schema) -> Change:
    start = reader.offset
    type = _read_type(reader, schema)
    entity = reader.label("entity", reader.word())
    mask = reader.label("flags", reader.varint())
    changed = (part for index, part in enumerate(_parts_of(type)) if mask >> index & 1)
    values = {part: _read_part(reader, part) for part in changed}
    return Change(type, entity, values, reader.offset - start)


def _read_baseline(reader: Reader, schema: Schema) -> Baseline:
    reader.byte()
    reader.label("keep as", "baseline")
    update = read_record(reader, schema) if reader.remaining else None
    if not isinstance(update, Update):
        raise WireError("a baseline must be an update")
    return Baseline(update.type, update.entity, update.message, update.size + 1)


def _read_unchanged(reader: Reader) -> Unchanged:
    start = reader.offset
    reader.byte()
    first, mask = reader.word(), reader.varint()
    entities = [first, *(first + 1 + bit for bit in range(mask.bit_length()) if mask >> bit & 1)]
    reader.label("unchanged", tuple(entities))
    return Unchanged(entities, reader.offset - start)


def _read_places(reader: Reader, schema: Schema) -> Iterator[Place]:
    start = reader.offset
    type = _read_type(reader, schema)
    if not (count := reader.label("places", reader.byte())):
        raise WireError("a list of places is empty")
    for _ in range(count):
        entity = reader.label("entity", reader.word())
        y, x = divmod(int.from_bytes(reader.take(3), "little"), _PLACE_STEPS)
        origin = reader.label("now at", Vec(x, y) * float(PLACE_STEP))
        heading = reader.label("heading", codec.ANGLE.read(reader))
        yield Place(type, entity, origin, heading, reader.offset - start)
        start = reader.offset
