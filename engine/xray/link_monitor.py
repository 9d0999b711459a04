"""Watches one seat's link: keeps its packets, finds the repairs, and counts bytes by kind."""

from collections import Counter, deque

from engine.api.xray import TRAFFIC_SLICE, Packet, PacketSegment, SegmentFilter, SegmentKind

KEPT = 1500  # packets
SLICES = 41  # of traffic
ROUNDING = 1e-6  # seconds

Subject = tuple[bool, object]  # a direction, and the entity, stat, event or fragment


class LinkMonitor:
    def __init__(self) -> None:
        self.packets: deque[Packet] = deque(maxlen=KEPT)
        self.armed_drops: set[SegmentFilter] = set()
        self.traffic: deque[Counter[SegmentKind]] = deque([Counter()], maxlen=SLICES)
        self._slice: int | None = None
        self._flying: list[Packet] = []
        # The newest segment about each subject, until it arrives.
        self._newest: dict[Subject, tuple[Packet, PacketSegment]] = {}
        self._streaming: set[int] = set()  # the entities that the last snapshot updated

    def sent(self, packet: Packet) -> None:
        self.packets.append(packet)
        self._flying.append(packet)
        self._find_repairs(packet)
        if not packet.datagram.to_server:
            self._find_routine(packet)
            matched = {each for each in self.armed_drops if any(map(each.matches, packet.segments))}
            self.armed_drops -= matched
            packet.datagram.lost |= bool(matched)
        packet.notable = not all(segment.routine for segment in packet.segments)

    def settle(self, now: float) -> list[Packet]:
        """Count the packets that the link has just delivered, and return them."""
        if self._slice != (current := int(now / TRAFFIC_SLICE)):
            self._slice = current
            self.traffic.append(Counter())
        delivered = []
        for packet in self._flying:
            packet.settled = packet.datagram.due <= now + ROUNDING
            if packet.settled and not packet.datagram.lost:
                delivered.append(packet)
                self._count(packet)
        self._flying = [packet for packet in self._flying if not packet.settled]
        return delivered

    def _count(self, packet: Packet) -> None:
        for segment in packet.segments:
            self.traffic[-1][segment.kind] += len(segment.data)
            subject = _subject(packet, segment)
            if subject in self._newest and self._newest[subject][0] is packet:
                del self._newest[subject]

    def _find_repairs(self, packet: Packet) -> None:
        """Nothing on the wire marks a repair. It is a segment that repeats a lost one."""
        for segment in packet.segments:
            if subject := _subject(packet, segment):
                earlier, before = self._newest.get(subject, (packet, segment))
                same = segment.serial is not None or before.data == segment.data
                if earlier.datagram.lost and earlier.sequence != packet.sequence and same:
                    segment.repairs = before.repairs or earlier
                self._newest[subject] = packet, segment

    def _find_routine(self, packet: Packet) -> None:
        updates = [segment for segment in packet.segments if segment.kind is SegmentKind.UPDATE]
        for segment in updates:
            segment.routine = segment.entity in self._streaming and not segment.repairs
        self._streaming = {segment.entity for segment in updates}


def _subject(packet: Packet, segment: PacketSegment) -> Subject | None:
    """None for what is never repaired."""
    if segment.serial is not None:
        return packet.datagram.to_server, (segment.kind, segment.serial)
    if segment.entity or segment.kind is SegmentKind.STAT:
        return packet.datagram.to_server, segment.entity or segment.name
    return None
