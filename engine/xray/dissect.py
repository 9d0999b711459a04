"""A packet's bytes, cut into segments by the engine's own readers and the modules' declarations."""

from collections.abc import Callable
from functools import partial

from engine.api.xray import Packet, PacketSegment, SegmentKind, WireField
from engine.common.codec import Reader, WireError
from engine.common.console.language import quote
from engine.common.schema import Schema
from engine.common.taps import Datagram
from engine.net.channel import Fragment, read_command, read_header
from engine.net.snapshot import Event, Record, Removal, Update, read_snapshot
from engine.xray import fields


def dissect(datagram: Datagram, schema: Schema, tick: int) -> Packet:
    """`tick` is a recent one."""
    reader = Reader(datagram.data, tick)
    try:
        header = read_header(reader)
        fragments = list(map(_fragment, header.fragments))
        head = datagram.data[: reader.offset - sum(len(each.data) for each in fragments)]
        segments = [
            PacketSegment(SegmentKind.HEADER, "channel", head, fields.header_fields, routine=True),
            *fragments,
        ]
        if reader.remaining and datagram.to_server:
            moves = reader.take(reader.remaining)
            segments.append(
                PacketSegment(SegmentKind.INPUT, "moves", moves, fields.moves_fields, routine=True)
            )
        elif reader.remaining:
            segments += _snapshot(reader, schema)
    except WireError as error:
        fault = [WireField("unreadable", str(error), len(datagram.data))]
        return Packet(
            datagram,
            0,
            [PacketSegment(SegmentKind.HEADER, "damaged", datagram.data, lambda _: fault)],
        )
    return Packet(datagram, header.sequence, segments)


def _fragment(fragment: Fragment) -> PacketSegment:
    args = _command_in(fragment)
    name = " ".join(args[: 2 if args[:1] == ("cs",) else 1]) or "piece"
    text = quote(args) or "part of a long command"
    explain = partial(fields.fragment_fields, text)
    return PacketSegment(
        SegmentKind.RELIABLE, name, fragment.write(), explain, serial=fragment.number, detail=text
    )


def _command_in(fragment: Fragment) -> tuple[str, ...]:
    try:
        args = read_command(fragment.data) if fragment.last else ()
    except WireError:
        args = ()  # the tail of a long command
    return args[1:] if args[:1] == ("command",) else args


def _snapshot(reader: Reader, schema: Schema) -> list[PacketSegment]:
    cutter = Reader(reader.data[reader.offset :])
    _, tick, records = read_snapshot(reader, schema)
    head = partial(fields.snapshot_fields, tick)
    explain = partial(fields.record_fields, schema, tick)
    segments = [PacketSegment(SegmentKind.HEADER, "snapshot", cutter.take(3), head, routine=True)]
    return segments + [_record(each, cutter.take(each.size), explain) for each in records]


def _record(
    record: Record, data: bytes, explain: Callable[[bytes], list[WireField]]
) -> PacketSegment:
    if isinstance(record, Update):
        return PacketSegment(SegmentKind.UPDATE, record.type.name, data, explain, record.entity)
    if isinstance(record, Removal):
        reason = record.reason.value.replace("_", " ")
        return PacketSegment(
            SegmentKind.REMOVAL, record.type.name, data, explain, record.entity, detail=reason
        )
    if isinstance(record, Event):
        return PacketSegment(
            SegmentKind.EVENT, record.type.name, data, explain, serial=record.serial
        )
    return PacketSegment(SegmentKind.STAT, record.stat.name, data, explain)
