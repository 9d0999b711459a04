"""Cuts a packet into segments and fields, by running the engine's own readers over it.

Nothing here knows a size or an offset. The readers label each field as they read it.
"""

from functools import cached_property, partial
from typing import TypeVar

from engine.api.xray import Packet, PacketSegment, SegmentKind, WireField
from engine.common.codec import Reader, WireError
from engine.common.console.language import quote
from engine.common.schema import Schema
from engine.common.taps import Datagram
from engine.common.usercmd import UserCommand
from engine.net.channel import Fragment, read_command, read_header
from engine.net.moves import read_moves
from engine.net.rival_frames import Change, FrameRecord, Placed, read_frame
from engine.net.snapshot import Event, Record, Removal, Update, read_snapshot

T = TypeVar("T")


def dissect(datagram: Datagram, schema: Schema, tick: int) -> Packet:
    """`tick` is any recent tick. It gives back the high bits that the packet leaves out."""
    reader, cutter = Reader(datagram.data, tick), _Cutter(datagram, schema, tick)
    try:
        header = read_header(reader)
        payload = reader.remaining
        has_snapshot = payload and not datagram.to_server
        records = read_snapshot(reader, schema).records if has_snapshot else []
        framed = reader.remaining if has_snapshot else 0
        frame = read_frame(reader, schema) if framed else None
    except WireError as error:
        fields = [WireField("unreadable", str(error), len(datagram.data))]
        damaged = PacketSegment(SegmentKind.HEADER, "damaged", datagram.data, lambda: fields)
        return Packet(datagram, 0, [damaged])
    reliable = sum(len(each.write()) for each in header.fragments)
    cutter.cut(SegmentKind.HEADER, "channel", len(datagram.data) - payload - reliable)
    for fragment in header.fragments:
        cutter.cut_fragment(fragment)
    if has_snapshot:
        cutter.cut(
            SegmentKind.HEADER, "snapshot", payload - framed - sum(it.size for it in records)
        )
    elif payload:
        cutter.cut(SegmentKind.INPUT, "moves", payload)
    for record in records:
        cutter.cut_record(record)
    if frame:
        cutter.cut(SegmentKind.HEADER, frame.model, framed - sum(it.size for it in frame.records))
        for entry in frame.records:
            cutter.cut_record(entry)
    return Packet(datagram, header.sequence, cutter.segments)


class _Cutter:
    """Cuts segments off a packet from its start. Their fields are read only if they are shown."""

    def __init__(self, datagram: Datagram, schema: Schema, tick: int) -> None:
        self._datagram, self._schema, self._tick = datagram, schema, tick
        self.segments: list[PacketSegment] = []
        self._offset = 0

    def cut(self, kind: SegmentKind, name: str, size: int) -> PacketSegment:
        start, end = self._offset, self._offset + size
        data, fields = self._datagram.data[start:end], partial(self._fields_in, start, end)
        routine = kind in (SegmentKind.HEADER, SegmentKind.INPUT)
        self._offset = end
        self.segments.append(PacketSegment(kind, name, data, fields, routine=routine))
        return self.segments[-1]

    def cut_fragment(self, fragment: Fragment) -> None:
        args = _command_in(fragment)
        name = " ".join(args[: 2 if args[:1] == ("cs",) else 1]) or "fragment"
        segment = self.cut(SegmentKind.RELIABLE, name, len(fragment.write()))
        segment.serial, segment.detail = fragment.number, _show(fragment)

    def cut_record(self, record: Record | FrameRecord) -> None:
        if isinstance(record, Update | Placed | Change):
            self.cut(SegmentKind.UPDATE, record.type.name, record.size).entity = record.entity
        elif isinstance(record, Removal):
            segment = self.cut(SegmentKind.REMOVAL, record.type.name, record.size)
            segment.entity, segment.detail = record.entity, record.reason.value.replace("_", " ")
        elif isinstance(record, Event):
            self.cut(SegmentKind.EVENT, record.type.name, record.size).serial = record.serial
        else:
            self.cut(SegmentKind.STAT, record.stat.name, record.size)

    def _fields_in(self, start: int, end: int) -> list[WireField]:
        return [field for offset, field in self._fields.items() if start <= offset < end]

    @cached_property
    def _fields(self) -> dict[int, WireField]:
        reader = _LabellingReader(self._datagram.data, self._tick)
        read_header(reader)
        if reader.remaining and self._datagram.to_server:
            read_moves(reader, near=1 << 15)
        elif reader.remaining:
            read_snapshot(reader, self._schema)
            if reader.remaining:
                read_frame(reader, self._schema)
        return reader.fields


class _LabellingReader(Reader):
    """A reader that keeps each labelled field, by its offset."""

    def __init__(self, data: bytes, tick: int) -> None:
        super().__init__(data, tick)
        self.fields: dict[int, WireField] = {}
        self._start = self._flags_at = 0

    def label(self, name: str, value: T) -> T:
        start, self._start = self._start, self.offset
        if start < self.offset:
            self.fields[start] = WireField(name, _show(value), self.offset - start)
            self._flags_at = start if name == "flags" else self._flags_at
        elif self._flags_at:  # a field with no bytes of its own is among its message's flags
            flags, text = self.fields[self._flags_at], name if value is True else f"{name} {value}"
            shown = text if flags.value.isdigit() else f"{flags.value}, {text}"
            self.fields[self._flags_at] = flags._replace(value=shown)
        return value


def _command_in(fragment: Fragment) -> tuple[str, ...]:
    """The command's arguments, if the fragment holds a whole one."""
    try:
        args = read_command(fragment.data) if fragment.last else ()
    except WireError:
        args = ()  # the tail of a long command
    return args[1:] if args[:1] == ("command",) else args


def _show(value: object) -> str:
    match value:
        case Fragment():
            return quote(_command_in(value)) or "part of a long command"
        case UserCommand():
            return f"move {value.move_x}, {value.move_y}  aim {value.degrees:.0f}"
        case list():
            return f"{len(value)}, the last {_show(value[-1])}"
        case tuple():
            return ", ".join(map(_show, value))
        case bytes():
            return " ".join(map(str, value))
        case float():
            return f"{round(value, 1):g}"
    return str(value)
