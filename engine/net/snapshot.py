"""The payload from server to client: the tick, then records to the end of the packet.

A record's first byte holds its kind in the top two bits, and its type's number in the rest.
"""

from enum import IntEnum
from typing import Any, NamedTuple

from engine.common import codec
from engine.common.clock import TICK_RATE
from engine.common.codec import Reader, WireError
from engine.common.geometry import Vec
from engine.common.schema import EntityType, EventType, Reason, Schema, Stat

REMOTE_SNAPS = 20  # a second, unless the client asks for another rate
HEAD_SIZE = 2  # bytes
MAX_RECORD = 256  # bytes
# No type has the number 0, so these first bytes are free.
STAT = 0x00
MODEL_MARKS = 0x40, 0x80, 0xC0  # the rest of the packet is in another model's own form


class RecordKind(IntEnum):
    UPDATE = 0x00
    DESTROYED = 0x40
    OUT_OF_VIEW = 0x80
    EVENT = 0xC0


class Update(NamedTuple):
    type: EntityType[Any, Any]
    entity: int
    message: Any
    size: int


class Removal(NamedTuple):
    type: EntityType[Any, Any]
    entity: int
    reason: Reason
    message: Any  # None if it only left the view
    size: int


class Event(NamedTuple):
    type: EventType[Any]
    serial: int | None  # of a repaired event, so that a repeat is known
    tick: int
    origin: Vec
    message: Any
    size: int


class StatValue(NamedTuple):
    stat: Stat[Any]
    value: Any
    size: int


Record = Update | Removal | Event | StatValue


class Snapshot(NamedTuple):
    tick: int
    records: list[Record]
    wire: bytes = b""  # what it was read from, if it is just as it came


def snapshot_rate(snaps: float, local: bool) -> int:
    """The snapshots a second of a client whose cvar `snaps` has this value."""
    if snaps >= 1:
        return int(min(snaps, TICK_RATE))
    return TICK_RATE if local else REMOTE_SNAPS


def write_head(tick: int) -> bytes:
    return codec.word(tick)


def write_entity(kind: RecordKind, type: EntityType[Any, Any], entity: int, message: Any) -> bytes:
    record = bytes([kind | type.number]) + codec.word(entity)
    if kind is RecordKind.UPDATE:
        record += type.update.write(message)
    elif kind is RecordKind.DESTROYED:
        record += type.removal.write(message)
    return _checked(record, type.name)


def write_event(type: EventType[Any], serial: int, age: int, origin: Vec, message: Any) -> bytes:
    record = bytes([RecordKind.EVENT | type.number, age])
    if type.repaired:
        record += codec.word(serial)
    return _checked(record + codec.POINT.write(origin) + type.layout.write(message), type.name)


def write_stat(stat: Stat[Any], value: Any) -> bytes:
    return bytes([STAT, stat.index]) + stat.kind.write(value)


def write_snapshot(snapshot: Snapshot) -> bytes:
    """The inverse of `read_snapshot`."""
    out = [write_head(snapshot.tick)]
    for record in snapshot.records:
        if isinstance(record, Update):
            out.append(write_entity(RecordKind.UPDATE, *record[:3]))
        elif isinstance(record, Removal):
            kind = RecordKind[record.reason.name]
            out.append(write_entity(kind, record.type, record.entity, record.message))
        elif isinstance(record, Event):
            age = snapshot.tick - record.tick
            serial = record.serial or 0
            out.append(write_event(record.type, serial, age, record.origin, record.message))
        else:
            out.append(write_stat(record.stat, record.value))
    return b"".join(out)


def read_snapshot(reader: Reader, schema: Schema) -> Snapshot:
    start = reader.offset
    reader.tick = reader.label("tick", codec.TICK.read(reader))
    records = []
    while reader.remaining and reader.peek() not in MODEL_MARKS:
        records.append(read_record(reader, schema))
    return Snapshot(reader.tick, records, reader.data[start : reader.offset])


def read_record(reader: Reader, schema: Schema) -> Record:
    start = reader.offset
    first = reader.byte()
    kind, number = first & 0xC0, first & 0x3F
    if first == STAT and (stat := schema.stats.get(reader.byte())):
        reader.label("stat", stat.name)
        value = reader.label("value", stat.kind.read(reader))
        return StatValue(stat, value, reader.offset - start)
    if kind == RecordKind.EVENT and (event := schema.events.get(number)):
        reader.label("type", event.name)
        tick = reader.label("tick", reader.tick - reader.byte())
        serial = reader.label("serial", reader.word()) if event.repaired else None
        origin = reader.label("origin", codec.POINT.read(reader))
        return Event(event, serial, tick, origin, event.layout.read(reader), reader.offset - start)
    if kind != RecordKind.EVENT and (type := schema.entities.get(number)):
        reader.label("type", type.name)
        entity = reader.label("entity", reader.word())
        if kind == RecordKind.UPDATE:
            return Update(type, entity, type.update.read(reader), reader.offset - start)
        if kind == RecordKind.OUT_OF_VIEW:
            return Removal(type, entity, Reason.OUT_OF_VIEW, None, reader.offset - start)
        message = type.removal.read(reader)
        return Removal(type, entity, Reason.DESTROYED, message, reader.offset - start)
    raise WireError(f"a record of unknown type {first:#04x}")


def _checked(record: bytes, name: str) -> bytes:
    if len(record) > MAX_RECORD:
        raise ValueError(f"{name}: a message may have at most {MAX_RECORD} bytes")
    return record
