"""Works out what a real link did to each packet, from one end of it.

This end knows its own packets, and learns their fate from the acks. Of the other end's it knows
only those that come: a gap in their numbers is a loss, and what was in the gap cannot be known.
The two clocks are not compared, so each way is taken to be half of a round trip.
"""

from bisect import insort
from operator import attrgetter
from typing import NamedTuple

from engine.api.cgame import SegmentKind
from engine.api.xray.history import Mark, MarkKind
from engine.api.xray.packets import Packet, PacketSegment, step_at
from engine.common.clock import TICK, ticks
from engine.common.codec import Reader, WireError, unwrap
from engine.common.taps import Datagram
from engine.net.channel import MAX_HELD, MAX_IN_FLIGHT, Header, read_header
from engine.net.meter import ACK_WINDOW
from engine.record.history import History
from engine.record.packet_log import StoredPacket


class _Copy(NamedTuple):
    """One of our packets. The simulated link at this end may make several of one."""

    packet: Packet
    simulated: Datagram
    due: float  # when it leaves the simulated link for the real one


class RealLink:
    """Puts one connection's packets into a history, and corrects them as it learns more."""

    def __init__(self, history: History, who: int, at_server: bool) -> None:
        self._history = history
        self._packets = history.packets[who]
        self._at_server = at_server
        self._one_way = 0.0  # seconds
        # By sequence:
        self._ours: dict[int, list[_Copy]] = {}
        self._theirs: dict[int, Packet] = {}  # with a stand-in for each that has not come
        self._settled = -1  # no ack can say more of our packets up to this one

    def add(self, packet: Packet, simulated: Datagram) -> None:
        """`packet` has the times and the fate of the simulated link alone."""
        try:
            header = read_header(Reader(packet.data))
        except WireError:
            return
        packet.estimated = True
        if packet.to_server == self._at_server:
            self._came(packet, header)
        else:
            self._sent(packet, simulated, header)
        self._insert(packet)

    def _sent(self, packet: Packet, simulated: Datagram, header: Header) -> None:
        sequence = unwrap(header.sequence, next(reversed(self._ours), header.sequence))
        self._ours.setdefault(sequence, []).append(_Copy(packet, simulated, packet.due))
        _keep_the_newest(self._ours)
        packet.due += self._one_way
        packet.awaits_ack = True

    def _came(self, packet: Packet, header: Header) -> None:
        newest = next(reversed(self._theirs), header.sequence - 1)
        sequence = unwrap(header.sequence, newest)
        known = self._theirs.get(sequence)
        if not (known and known.data):
            self._read_acks(header, packet.sent, is_newest=sequence > newest)
        packet.sent -= self._one_way
        packet.tick -= ticks(self._one_way) * self._at_server
        if known and known.data:
            packet.duplicate |= known.data is not packet.data
            return
        if known:
            self._unmark(known)
            if known in self._packets:
                self._packets.remove(known)
            packet.overtaken = True
            self._theirs[sequence] = packet
        elif sequence > newest:
            self._add_gap(newest, sequence, packet)
            self._theirs[sequence] = packet
            _keep_the_newest(self._theirs)

    def _add_gap(self, newest: int, sequence: int, after: Packet) -> None:
        """The missing packets are taken to have left at even times between their neighbours."""
        before = self._theirs.get(newest, after)
        most = ticks(after.sent - before.sent) + ACK_WINDOW  # any more were never sent
        for number in range(max(newest + 1, sequence - most), sequence):
            early = max(0, after.sent - before.sent) * (sequence - number) / (sequence - newest)
            sent = after.sent - early
            times = after.tick - ticks(early) * self._at_server, sent, sent + self._one_way
            self._theirs[number] = StoredPacket(
                *(after.seat, after.to_server, b"", *times),
                lost=True,
                estimated=True,
                number=number & 0xFFFF,
                parts=[PacketSegment(SegmentKind.HEADER, "unknown", 0, 0, routine=True)],
                words={0: "0\tcontents\tcannot be known: it never came"},
            )
            self._insert(self._theirs[number])

    def _read_acks(self, header: Header, now: float, is_newest: bool) -> None:
        if not self._ours:
            return
        ack = unwrap(header.ack, next(reversed(self._ours)))
        self._time(self._ours.get(ack - header.overtaken, []), header, now)
        if not is_newest:
            return
        for sequence in range(max(self._settled + 1, next(iter(self._ours))), ack + 1):
            behind = ack - sequence
            # One that no ack speaks of is counted as the channel's meter counts it.
            missing = bool(behind and header.missing >> min(behind, ACK_WINDOW) - 1 & 1)
            for packet, simulated, due in self._ours.get(sequence, ()):
                if packet.awaits_ack:
                    packet.due = due + self._one_way
                if packet.awaits_ack or behind <= ACK_WINDOW:
                    self._set_lost(packet, missing or simulated.lost)
                packet.awaits_ack = False
        self._settled = max(self._settled, min(ack, next(reversed(self._ours))) - ACK_WINDOW)

    def _time(self, copies: list[_Copy], header: Header, now: float) -> None:
        """The other end had these last. A step of the trip is waiting to be read, at both ends."""
        copies = [each for each in copies if not each.simulated.lost]
        if copies and header.held < MAX_HELD:
            first = min(copies, key=attrgetter("due"))
            first.packet.overtaken |= header.overtaken > 0
            steps = step_at(now) - step_at(first.due) - header.held - 1
            self._one_way = max(0, steps) * TICK / 2

    def _insert(self, packet: Packet) -> None:
        insort(self._packets, packet, key=attrgetter("sent"))
        if packet.lost:
            insort(self._history.marks, _loss_of(packet), key=attrgetter("time"))

    def _set_lost(self, packet: Packet, lost: bool) -> None:
        if lost and not packet.lost:
            insort(self._history.marks, _loss_of(packet), key=attrgetter("time"))
        elif packet.lost and not lost:
            self._unmark(packet)
        packet.lost = lost

    def _unmark(self, packet: Packet) -> None:
        if _loss_of(packet) in self._history.marks:
            self._history.marks.remove(_loss_of(packet))


def _loss_of(packet: Packet) -> Mark:
    return Mark(packet.sent, packet.seat, MarkKind.LOSS)


def _keep_the_newest(by_sequence: dict[int, Packet] | dict[int, list[_Copy]]) -> None:
    while len(by_sequence) > MAX_IN_FLIGHT:
        del by_sequence[next(iter(by_sequence))]
