"""A packet's bytes, cut into parcels by the engine's own readers and the modules' declarations."""

from collections.abc import Callable
from functools import partial

from engine.api.xray import Cargo, Packet, Parcel, WireField
from engine.common.codec import Reader, WireError
from engine.common.console.language import quote
from engine.common.schema import Schema
from engine.common.taps import Flight
from engine.net.channel import Piece, read_command, read_header
from engine.net.snapshot import Event, Record, Removal, Update, read_snapshot
from engine.xray import fields


def dissect(flight: Flight, schema: Schema, tick: int) -> Packet:
    """`tick` is a recent one."""
    reader = Reader(flight.data, tick)
    try:
        header = read_header(reader)
        pieces = list(map(_piece, header.pieces))
        head = flight.data[: reader.offset - sum(len(each.data) for each in pieces)]
        parcels = [
            Parcel(Cargo.HEADER, "channel", head, fields.header_fields, routine=True),
            *pieces,
        ]
        if reader.remaining and flight.to_server:
            moves = reader.take(reader.remaining)
            parcels.append(Parcel(Cargo.INPUT, "moves", moves, fields.moves_fields, routine=True))
        elif reader.remaining:
            parcels += _snapshot(reader, schema)
    except WireError as error:
        fault = [WireField("unreadable", str(error), len(flight.data))]
        return Packet(flight, 0, [Parcel(Cargo.HEADER, "damaged", flight.data, lambda _: fault)])
    return Packet(flight, header.sequence, parcels)


def _piece(piece: Piece) -> Parcel:
    args = _command_in(piece)
    name = " ".join(args[: 2 if args[:1] == ("cs",) else 1]) or "piece"
    text = quote(args) or "part of a long command"
    explain = partial(fields.piece_fields, text)
    return Parcel(Cargo.RELIABLE, name, piece.write(), explain, serial=piece.number, detail=text)


def _command_in(piece: Piece) -> tuple[str, ...]:
    try:
        args = read_command(piece.data) if piece.last else ()
    except WireError:
        args = ()  # the tail of a long command
    return args[1:] if args[:1] == ("command",) else args


def _snapshot(reader: Reader, schema: Schema) -> list[Parcel]:
    cutter = Reader(reader.data[reader.offset :])
    _, tick, records = read_snapshot(reader, schema)
    head = partial(fields.snapshot_fields, tick)
    explain = partial(fields.record_fields, schema, tick)
    parcels = [Parcel(Cargo.HEADER, "snapshot", cutter.take(3), head, routine=True)]
    return parcels + [_record(each, cutter.take(each.size), explain) for each in records]


def _record(record: Record, data: bytes, explain: Callable[[bytes], list[WireField]]) -> Parcel:
    if isinstance(record, Update):
        return Parcel(Cargo.UPDATE, record.type.name, data, explain, record.entity)
    if isinstance(record, Removal):
        reason = record.reason.value.replace("_", " ")
        return Parcel(Cargo.REMOVAL, record.type.name, data, explain, record.entity, detail=reason)
    if isinstance(record, Event):
        return Parcel(Cargo.EVENT, record.type.name, data, explain, serial=record.serial)
    return Parcel(Cargo.STAT, record.stat.name, data, explain)
