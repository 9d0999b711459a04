"""Records one seat's packets. They are kept as bytes, and dissected when they are looked at."""

from collections import deque
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

from engine.api.cgame import SegmentFilter, SegmentKind
from engine.api.xray.packets import Packet, PacketSegment, WireField
from engine.common.schema import Schema
from engine.common.taps import Datagram
from engine.net.channel import MAX_IN_FLIGHT
from engine.record.dissect import Dissection, dissect, read_fields

REPAIR_WINDOW = 3.0  # seconds: a segment is not taken for the repair of an older loss
ROUNDING = 1e-6  # seconds
MAX_SEGMENTS = 40_000  # that are kept dissected, over all seats: about 7 MB


class Dissector:
    """Dissects packets and keeps the results. Past MAX_SEGMENTS, it drops the oldest results."""

    def __init__(self, schema: Schema) -> None:
        self.schema = schema
        self._dissected: deque[RecordedPacket] = deque()
        self._segments = 0
        self.fields = lru_cache(maxsize=1)(partial(read_fields, schema=schema))

    def dissect(self, packet: "RecordedPacket") -> Dissection:
        if not packet.dissection:
            while self._segments > MAX_SEGMENTS:
                oldest = self._dissected.popleft()
                self._segments -= len(self.dissect(oldest).segments)
                oldest.dissection = None
                oldest.compared = False
            packet.dissection = dissect(packet, self.schema)
            self._dissected.append(packet)
            self._segments += len(packet.dissection.segments)
        return packet.dissection


@dataclass(eq=False, slots=True, kw_only=True)
class RecordedPacket(Packet):
    """A packet that is dissected when it is looked at."""

    dissector: Dissector
    previous: "RecordedPacket | None"  # the last that went the same way, while it is kept
    dissection: Dissection | None = None
    compared: bool = False  # with earlier packets, to mark its routine segments and its repairs

    @property
    def sequence(self) -> int:
        return self.dissector.dissect(self).sequence

    @property
    def segments(self) -> Sequence[PacketSegment]:
        segments = self.dissector.dissect(self).segments
        if not self.compared:
            self.compared = True
            earlier = list(islice(self._earlier(), MAX_IN_FLIGHT))
            _mark_repairs(self, segments, earlier)
            _mark_routine(segments, earlier[0] if earlier else None)
        return segments

    def fields(self, segment: PacketSegment) -> list[WireField]:
        fields = self.dissector.fields(self)
        offsets = range(segment.offset, segment.offset + segment.size)
        return [fields[offset] for offset in offsets if offset in fields]

    def _earlier(self) -> Iterator["RecordedPacket"]:
        """Recent packets that went the same way, newest first, without this one's own copies."""
        each = self.previous
        while each and each.sent > self.sent - REPAIR_WINDOW:
            if each.data is not self.data or each.sent != self.sent:
                yield each
            each = each.previous


@dataclass(eq=False, slots=True, kw_only=True)
class StoredPacket(Packet):
    """A packet that a capture has stored in words, or the stand-in for one that never came."""

    number: int
    words: dict[int, str]  # by a segment's offset, its fields: a line of size, name and value each
    parts: list[PacketSegment]

    @property
    def sequence(self) -> int:
        return self.number

    @property
    def segments(self) -> Sequence[PacketSegment]:
        return self.parts

    def fields(self, segment: PacketSegment) -> list[WireField]:
        rows = (line.split("\t", 2) for line in self.words[segment.offset].split("\n"))
        whole = (row for row in rows if len(row) == 3 and row[0].isdecimal() and len(row[0]) < 5)
        found = [WireField(name, value, int(size)) for size, name, value in whole]
        return found or [WireField("bytes", "", segment.size)]


def copy_unsettled(packets: list[Packet], settled: float) -> None:
    """Put a copy in the place of each packet whose fate may still change."""
    copies: dict[Packet | None, RecordedPacket] = {}
    for index, packet in enumerate(packets):
        if (packet.awaits_ack or packet.due >= settled) and isinstance(packet, RecordedPacket):
            packets[index] = copies[packet] = copy(packet)
    for twin in copies.values():
        twin.previous = copies.get(twin.previous, twin.previous)
        twin.dissection = None
        twin.compared = False


def _mark_routine(segments: Sequence[PacketSegment], before: RecordedPacket | None) -> None:
    """An update is routine if the packet before had one of the same entity."""
    earlier = before.dissector.dissect(before).segments if before else ()
    streaming = {each.entity for each in earlier if each.kind is SegmentKind.UPDATE}
    for segment in segments:
        if segment.kind is SegmentKind.UPDATE:
            segment.routine = segment.entity in streaming and not segment.repairs


def _mark_repairs(
    packet: Packet, segments: Sequence[PacketSegment], earlier: list[RecordedPacket]
) -> None:
    """Nothing on the wire marks a repair. It is a segment that repeats one which was lost."""
    if tries := [each for each in earlier if each.data is packet.data]:  # an ordered link's resend
        for segment in segments:
            segment.repairs = None if segment.routine else tries[-1]
        return
    oldest_loss = max((index for index, each in enumerate(earlier) if each.lost), default=-2)
    unexplained = {subject: each for each in segments if (subject := _subject(each))}
    for before in earlier[: oldest_loss + 2]:  # the one before it may be its other copy
        if not unexplained:
            return
        for old in before.dissector.dissect(before).segments:
            if not (new := unexplained.get(_subject(old))):
                continue
            same = new.serial is not None or _bytes(before, old) == _bytes(packet, new)
            if before.lost and same and before.due <= packet.sent:  # or nobody could know yet
                new.repairs = before  # and look on, in case that was itself a repair
                continue
            if new.repairs and new.repairs.data is before.data:
                new.repairs = None  # its other copy arrived
            del unexplained[_subject(old)]


def _subject(segment: PacketSegment) -> object:
    """The entity, stat, event or fragment that it is about; None for what is never repaired."""
    if segment.serial is not None:
        return segment.kind, segment.serial
    return segment.name if segment.kind is SegmentKind.STAT else segment.entity or None


def _bytes(packet: Packet, segment: PacketSegment) -> bytes:
    return packet.data[segment.offset : segment.offset + segment.size]


def _goes_up(drop: SegmentFilter) -> bool:
    """Whether a drop applies to packets to the server: it asks for input, or names a command."""
    return drop.kind is SegmentKind.INPUT or (drop.kind is SegmentKind.RELIABLE and bool(drop.name))


class PacketLog:
    """Makes a Packet of each datagram on one seat's link, and loses any that the user drops."""

    def __init__(self, dissector: Dissector, between_peers: bool = False) -> None:
        self._dissector = dissector
        self._between_peers = between_peers
        self.armed_drops: set[SegmentFilter] = set()
        self._flying: dict[Packet, Datagram] = {}
        self._last: Datagram | None = None
        self.newest: dict[bool, RecordedPacket] = {}  # by direction

    def sent(self, datagram: Datagram, tick: int, skipped: float) -> RecordedPacket:
        """`skipped` is how far the history's clock is behind the link's."""
        seat, to_server, data = datagram.seat, datagram.to_server, datagram.data
        sent, due = datagram.sent - skipped, datagram.due - skipped
        before = self.newest.get(to_server)
        fields = seat, to_server, data, tick, sent, due, datagram.lost
        packet = RecordedPacket(*fields, dissector=self._dissector, previous=before)
        packet.between_peers = self._between_peers
        last, self._last = self._last, datagram
        packet.duplicate = bool(last and last.data is data and last.sent == datagram.sent)
        self._flying[packet] = datagram
        self.newest[to_server] = packet
        if armed := [it for it in self.armed_drops if not to_server or _goes_up(it)]:
            matched = {it for it in armed if any(each.matches(it) for each in packet.segments)}
            self.armed_drops -= matched
            datagram.lost = packet.lost = packet.lost or bool(matched)
        return packet

    def leave_out(self, packet: Packet) -> None:
        """Take back the newest packet that went its way, since its step is not being kept."""
        del self._flying[packet]
        if before := self.newest.pop(packet.to_server).previous:
            self.newest[packet.to_server] = before

    def drop(self, packet: Packet) -> bool:
        """Lose a packet. Returns False if it is too late for that."""
        if packet not in self._flying or packet.lost:
            return False
        self._flying[packet].lost = packet.lost = True
        return True

    def end_step(self, now: float) -> None:
        """Let go of the packets that have left the link, and mark those that they have overtaken.

        `now` is on the link's clock.
        """
        flying = list(self._flying.items())
        for index, (packet, flight) in enumerate(flying):
            if flight.due <= now + ROUNDING:
                del self._flying[packet]
                for other, slower in () if flight.lost else flying[:index]:
                    passed = slower.due > flight.due and slower.to_server == flight.to_server
                    if passed and not slower.lost and slower.data is not flight.data:
                        other.overtaken = True
