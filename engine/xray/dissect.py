"""A packet's bytes, cut into parcels by the engine's own readers and the modules' declarations."""

from functools import partial
from typing import Any

from engine.api.xray import Cargo, Packet, Parcel, WireField
from engine.common import codec
from engine.common.codec import Reader, WireError
from engine.common.console.language import quote
from engine.common.messages import Layout
from engine.common.schema import Schema
from engine.common.taps import Flight
from engine.net.channel import TOKEN_SIZE, Header, Piece, read_command, read_header
from engine.net.moves import read_moves
from engine.net.snapshot import Event, Record, Removal, StatValue, Update, read_snapshot


def dissect(flight: Flight, schema: Schema, tick: int) -> Packet:
    """`tick` is a recent one."""
    reader = Reader(flight.data, tick)
    try:
        header = read_header(reader)
        head = _header_fields(header)
        size = sum(field.size for field in head)
        parcels = [Parcel(Cargo.HEADER, "channel", flight.data[:size], head.copy, routine=True)]
        parcels += map(_piece, header.pieces)
        if reader.remaining:
            parcels += [_moves(reader)] if flight.to_server else _snapshot(reader, schema)
    except WireError as error:
        fields = [WireField("unreadable", str(error), len(flight.data))]
        return Packet(flight, 0, [Parcel(Cargo.HEADER, "damaged", flight.data, fields.copy)])
    return Packet(flight, header.sequence, parcels)


def _header_fields(header: Header) -> list[WireField]:
    return [
        WireField("token", "", TOKEN_SIZE),
        WireField("sequence", str(header.sequence), 2),
        WireField("ack", str(header.ack), 2),
        WireField("missing", f"{header.missing:b}", len(codec.varint(header.missing))),
        WireField("held, pieces", f"{header.held}, {len(header.pieces)}", 1),
    ]


def _piece(piece: Piece) -> Parcel:
    try:
        args = read_command(piece.data) if piece.last else ()
    except WireError:
        args = ()  # the tail of a long command
    args = args[1:] if args[:1] == ("command",) else args
    length = codec.varint(len(piece.data) << 1 | piece.last)
    text = quote(args) or "part of a long command"
    fields = [
        WireField("number", str(piece.number), 2),
        WireField("length", str(len(piece.data)), len(length)),
        WireField("text", text, len(piece.data)),
    ]
    data = codec.word(piece.number) + length + piece.data
    name = " ".join(args[: 2 if args[:1] == ("cs",) else 1]) or "piece"
    return Parcel(Cargo.RELIABLE, name, data, fields.copy, serial=piece.number, detail=text)


def _moves(reader: Reader) -> Parcel:
    data = reader.data[reader.offset :]

    def fields() -> list[WireField]:
        epoch, commands = read_moves(Reader(data), near=1 << 15)
        found = [WireField("map", str(epoch), 1)]
        if commands:
            last = commands[-1]
            newest = f"move {last.move_x}, {last.move_y}  aim {last.degrees:.0f}"
            found.append(WireField("first", str(commands[0].number), 2))
            found.append(WireField(f"{len(commands)} unacked", newest, len(data) - 3))
        return found

    return Parcel(Cargo.INPUT, "moves", data, fields, routine=True)


def _snapshot(reader: Reader, schema: Schema) -> list[Parcel]:
    start = reader.offset
    epoch, tick, records = read_snapshot(reader, schema)
    head = [WireField("map", str(epoch), 1), WireField("tick", str(tick), 2)]
    cutter = Reader(reader.data[start:])
    parcels = [Parcel(Cargo.HEADER, "snapshot", cutter.take(3), head.copy, routine=True)]
    return parcels + [_record(record, cutter.take(record.size)) for record in records]


def _record(record: Record, data: bytes) -> Parcel:
    fields = partial(_record_fields, record)
    if isinstance(record, Update):
        return Parcel(Cargo.UPDATE, record.type.name, data, fields, record.entity)
    if isinstance(record, Removal):
        reason = record.reason.value.replace("_", " ")
        return Parcel(Cargo.REMOVAL, record.type.name, data, fields, record.entity, detail=reason)
    if isinstance(record, Event):
        return Parcel(Cargo.EVENT, record.type.name, data, fields, serial=record.serial)
    return Parcel(Cargo.STAT, record.stat.name, data, fields)


def _record_fields(record: Record) -> list[WireField]:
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


def _message_fields(layout: Layout[Any], message: object, size: int) -> list[WireField]:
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
