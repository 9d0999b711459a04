"""A segment's bytes, cut into the fields that they decode to."""

from typing import Any

from engine.api.xray import WireField
from engine.common import codec
from engine.common.codec import Reader
from engine.common.messages import MessageLayout
from engine.common.schema import Schema
from engine.net.channel import (
    MAX_FRAGMENTS,
    TOKEN_SIZE,
    read_fragment,
)
from engine.net.moves import read_moves
from engine.net.snapshot import Event, StatValue, Update, read_record


def header_fields(data: bytes) -> list[WireField]:
    reader = Reader(data[TOKEN_SIZE:])
    sequence, ack, missing = reader.word(), reader.word(), reader.varint()
    held, fragments = divmod(reader.byte(), MAX_FRAGMENTS + 1)
    return [
        WireField("token", "", TOKEN_SIZE),
        WireField("sequence", str(sequence), 2),
        WireField("ack", str(ack), 2),
        WireField("missing", f"{missing:b}", len(codec.varint(missing))),
        WireField("held, pieces", f"{held}, {fragments}", 1),
    ]


def fragment_fields(text: str, data: bytes) -> list[WireField]:
    number, _, body = read_fragment(Reader(data))
    return [
        WireField("number", str(number), 2),
        WireField("length", str(len(body)), len(data) - len(body) - 2),
        WireField("text", text, len(body)),
    ]


def moves_fields(data: bytes) -> list[WireField]:
    epoch, commands = read_moves(Reader(data), near=1 << 15)
    found = [WireField("map", str(epoch), 1)]
    if commands:
        last = commands[-1]
        newest = f"move {last.move_x}, {last.move_y}  aim {last.degrees:.0f}"
        found.append(WireField("first", str(commands[0].number), 2))
        found.append(WireField(f"{len(commands)} unacked", newest, len(data) - 3))
    return found


def snapshot_fields(tick: int, data: bytes) -> list[WireField]:
    return [WireField("map", str(data[0]), 1), WireField("tick", str(tick), 2)]


def record_fields(schema: Schema, tick: int, data: bytes) -> list[WireField]:
    record = read_record(Reader(data, tick), schema)
    if isinstance(record, StatValue):
        value = WireField("value", _show(record.value), record.size - 2)
        return [WireField("stat", f"{record.stat.index} {record.stat.name}", 2), value]
    head = [WireField("type", record.type.name, 1)]
    if isinstance(record, Event):
        head.append(WireField("tick", str(record.tick), 1))
        if record.serial is not None:
            head.append(WireField("serial", str(record.serial), 2))
        head.append(WireField("origin", _show(record.origin), 4))
        layout = record.type.layout
    else:
        head.append(WireField("entity", str(record.entity), 2))
        layout = record.type.update if isinstance(record, Update) else record.type.removal
    if record.message is None:
        return head
    return head + _message_fields(layout, record.message, record.size - sum(f.size for f in head))


def _message_fields(layout: MessageLayout[Any], message: object, size: int) -> list[WireField]:
    """The flags show as the `bool`s that are true, and the number of optional fields sent."""
    fields, raised, extras = [], [], 0
    for name, kind, optional in layout.fields:
        value = getattr(message, name)
        if value is None or value is False:
            continue
        if kind is codec.FLAG:
            raised.append(name)
        else:
            extras += optional
            fields.append(WireField(name, _show(value), len(kind.write(value))))
    flag_bytes = size - sum(field.size for field in fields)
    meaning = " ".join(raised + [f"+{extras}"] * bool(extras)) or "none"
    flags = [WireField("flags", meaning, flag_bytes)] if flag_bytes else []
    return flags + fields


def _show(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_show, value))
    if isinstance(value, bytes):
        return " ".join(map(str, value))
    return f"{round(value, 1):g}" if isinstance(value, float) else str(value)
