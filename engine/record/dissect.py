"""Cuts a packet into segments and fields, by running the engine's own readers over it.

Nothing here knows a size or an offset. The readers label each field as they read it.
"""

from functools import lru_cache
from typing import NamedTuple, TypeVar

from engine.api.cgame import SegmentKind
from engine.api.xray.packets import REMOVED, Packet, PacketSegment, WireField
from engine.api.xray.peers import checksum_text
from engine.common.codec import Reader, WireError
from engine.common.console.language import quote
from engine.common.schema import Schema
from engine.common.usercmd import BUTTON_NAMES, FULL_TILT, SHOWN_AHEAD, UserCommand
from engine.net.channel import Fragment, read_command, read_header
from engine.net.meter import ACK_WINDOW
from engine.net.moves import read_moves
from engine.net.snapshot import Event, Record, Removal, Update, read_snapshot
from engine.rivals.frames import MOD_MARK, Change, FrameRecord, Place, Unchanged, read_frame
from engine.rivals.peers.packet import PROGRESS, read_payload

T = TypeVar("T")

MODS_MODEL = "mod's model"  # only the mod can read its part of a snapshot


class Dissection(NamedTuple):
    sequence: int
    segments: list[PacketSegment]


def dissect(packet: Packet, schema: Schema) -> Dissection:
    reader, cutter = Reader(packet.data, packet.tick), _Cutter()
    try:
        header = read_header(reader)
        payload = reader.remaining
        has_snapshot = payload and not (packet.to_server or packet.between_peers)
        records = read_snapshot(reader, schema).records if has_snapshot else []
        framed = reader.remaining if has_snapshot else 0
        frame = read_frame(reader, schema) if framed and reader.peek() != MOD_MARK else None
        if packet.between_peers:
            PROGRESS.read(reader)
    except WireError:
        return Dissection(0, [PacketSegment(SegmentKind.HEADER, "damaged", 0, len(packet.data))])
    reliable = sum(len(each.write()) for each in header.fragments)
    cutter.cut(SegmentKind.HEADER, "channel", len(packet.data) - payload - reliable)
    for fragment in header.fragments:
        cutter.cut_fragment(fragment)
    if has_snapshot:
        cutter.cut(
            SegmentKind.HEADER, "snapshot", payload - framed - sum(it.size for it in records)
        )
    elif packet.between_peers:
        cutter.cut(SegmentKind.HEADER, "progress", payload - reader.remaining)
        if reader.remaining:
            cutter.cut(SegmentKind.INPUT, "moves", reader.remaining)
    elif payload:
        cutter.cut(SegmentKind.INPUT, "moves", payload)
    for record in records:
        cutter.cut_record(record)
    if frame:
        cutter.cut(SegmentKind.HEADER, frame.model, framed - sum(it.size for it in frame.records))
        for entry in frame.records:
            cutter.cut_record(entry)
    elif framed:
        cutter.cut(SegmentKind.UPDATE, MODS_MODEL, framed)
    return Dissection(header.sequence, cutter.segments)


def read_fields(packet: Packet, schema: Schema) -> dict[int, WireField]:
    """All of a packet's fields, by their offsets."""
    reader = _LabellingReader(packet.data, packet.tick, schema)
    try:
        read_header(reader)
        if packet.between_peers:
            read_payload(reader)
        elif reader.remaining and packet.to_server:
            read_moves(reader, near=1 << 15)
        elif reader.remaining:
            read_snapshot(reader, schema)
            if reader.remaining and reader.peek() == MOD_MARK:
                reader.take(reader.remaining)
                reader.label("model", MODS_MODEL)
            elif reader.remaining:
                read_frame(reader, schema)
    except WireError as error:
        return {0: WireField("unreadable", str(error), len(packet.data))}
    return reader.fields


class _Cutter:
    """Cuts segments off a packet, from its start."""

    def __init__(self) -> None:
        self.segments: list[PacketSegment] = []
        self._offset = 0

    def cut(self, kind: SegmentKind, name: str, size: int) -> PacketSegment:
        routine = kind in (SegmentKind.HEADER, SegmentKind.INPUT)
        self.segments.append(PacketSegment(kind, name, self._offset, size, routine=routine))
        self._offset += size
        return self.segments[-1]

    def cut_fragment(self, fragment: Fragment) -> None:
        args = _command_in(fragment)
        name = " ".join(args[: 2 if args[:1] == ("cs",) else 1]) or "fragment"
        segment = self.cut(SegmentKind.RELIABLE, name, len(fragment.write()))
        segment.serial = fragment.number
        segment.detail = _show(fragment)

    def cut_record(self, record: Record | FrameRecord) -> None:
        if isinstance(record, Update | Place | Change):
            self.cut(SegmentKind.UPDATE, record.type.name, record.size).entity = record.entity
        elif isinstance(record, Unchanged):
            self.cut(SegmentKind.UPDATE, "unchanged", record.size)
        elif isinstance(record, Removal):
            segment = self.cut(SegmentKind.REMOVAL, record.type.name, record.size)
            segment.entity = record.entity
            segment.detail = REMOVED[record.reason]
        elif isinstance(record, Event):
            segment = self.cut(SegmentKind.EVENT, record.type.name, record.size)
            segment.serial = record.serial
            segment.origin = record.origin
        else:
            self.cut(SegmentKind.STAT, record.stat.name, record.size)


class _LabellingReader(Reader):
    """A reader that keeps each labelled field by its offset, with its value put into words."""

    def __init__(self, data: bytes, tick: int, schema: Schema) -> None:
        super().__init__(data, tick)
        self.fields: dict[int, WireField] = {}
        self._schema = schema
        self._start = self._ack = 0
        self._command = UserCommand()  # the last, which the next is written as a change of
        self._optional: set[str] | None = None  # those fields of this record's type
        # Where this record's flags are, what they hold, and the fields that they say are there:
        self._flags_at, self._flags, self._present = 0, list[str](), list[str]()

    def label(self, name: str, value: T) -> T:
        start, self._start = self._start, self.offset
        if start < self.offset:
            self.fields[start] = WireField(*self._describe(name, value), self.offset - start)
        if name == "type":
            self._optional = _optional_fields(self._schema, str(value))
            self._flags_at = 0
        elif name == "flags":
            self._flags_at, self._flags, self._present = start, [], []
            self._describe_flags()
        elif self._flags_at and start == self.offset:  # it has no bytes but a share of the flags
            self._flags.append(name if value is True else f"{name} {value}")
            self._describe_flags()
        elif self._flags_at and name in (self._optional or ()):
            self._present.append(name)
            self._describe_flags()
        return value

    def _describe_flags(self) -> None:
        has = [f"has {', '.join(self._present)}"] if self._present else []
        size = self.fields[self._flags_at].size
        self.fields[self._flags_at] = WireField(
            "flags", ", ".join(self._flags + has) or "none", size
        )

    def _describe(self, name: str, value: object) -> tuple[str, str]:
        if isinstance(value, UserCommand):
            before, self._command = self._command, value
            return f"command {value.number}", _changes(before, value)
        if self._optional is not None or not isinstance(value, int):  # it is not the header's
            return name, _show(value)
        if name == "ack":
            self._ack = value
        return name, _header_words(name, value, self._ack)


def _header_words(name: str, value: int, ack: int) -> str:
    match name:
        case "ack":
            return f"got up to {value}" if value else "got none yet"
        case "held":
            return f"ack is {value} step{'s' * (value != 1)} old"
        case "missing":
            numbers = (ack - 1 - bit for bit in reversed(range(ACK_WINDOW)) if value >> bit & 1)
            return "but not " + ", ".join(map(str, numbers))
        case "checksum":
            return checksum_text(value)
        case "overtaken":
            return f"{ack - value} came last"
    return str(value)


@lru_cache(maxsize=256)
def _optional_fields(schema: Schema, type: str) -> set[str]:
    layouts = [it.layout for it in schema.events.values() if it.name == type]
    for each in schema.entities.values():
        layouts += (each.update, each.removal) if each.name == type else ()
    return {field.name for layout in layouts for field in layout.fields if field.optional}


def _changes(before: UserCommand, command: UserCommand) -> str:
    """A user command, as what it changes."""
    words = []
    if (command.move_x, command.move_y) != (before.move_x, before.move_y):
        across = "left" if command.move_x < 0 else "right"
        along = "up" if command.move_y < 0 else "down"
        tilts = (along, abs(command.move_y)), (across, abs(command.move_x))
        ways = [
            way + f" {tilt / FULL_TILT:.0%}" * (tilt < FULL_TILT) for way, tilt in tilts if tilt
        ]
        words.append(f"move {' '.join(ways)}" if ways else "stop")
    if command.aim != before.aim:
        words.append(f"aim {command.degrees:.1f}")
    for bit in (1 << index for index in range(7)):
        if (command.buttons ^ before.buttons) & bit:
            button = BUTTON_NAMES.get(bit, f"button {bit.bit_length()}")
            words.append(f"{'press' if command.buttons & bit else 'release'} {button}")
    if command.impulse:
        words.append(f"impulse {command.impulse}")
    if command.view_time is not None and command.view_time - 1 != before.view_time:
        words.append(f"saw tick {command.view_time:.1f}")
    if (command.buttons ^ before.buttons) & SHOWN_AHEAD:
        words.append(f"saw {'something' if command.buttons & SHOWN_AHEAD else 'nothing'} ahead")
    return ", ".join(words) or "same"


def _command_in(fragment: Fragment) -> tuple[str, ...]:
    """The command's arguments, if the fragment holds a whole one."""
    try:
        args = read_command(fragment.data) if fragment.last else ()
    except WireError:
        args = ()  # the tail of a long command
    return args[1:] if args[:1] == ("command",) else args


def _show(value: object) -> str:
    match value:
        case int() | str():
            return str(value)
        case Fragment():
            return quote(_command_in(value)) or "part of a long command"
        case tuple():
            return ", ".join(map(_show, value))
        case bytes():
            return " ".join(map(str, value))
        case float():
            return f"{round(value, 1):g}"
    return str(value)
