"""The channel: it numbers each packet, learns which ones arrived, and carries reliable commands.

A packet is a header, then fragments of reliable commands, then a payload.

The payload is never sent again. Whoever sends one hands in a *receipt*, which can be any object,
and gets it back when the packet is known to be delivered or lost. Reliable commands are cut into
numbered fragments, which are sent again when lost and put back in order on arrival.
"""

import heapq
from collections import deque
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.common import codec
from engine.common.clock import TICK, Clock
from engine.common.codec import Reader, WireError
from engine.net.meter import ACK_WINDOW, WINDOW_BITS, LinkMeter

R = TypeVar("R")

MAX_PACKET = 1200  # bytes
# A local connection's packets begin with its token. A remote one's begin with a tag, which is
# blank until they are sealed and once they have been opened: see sealing.py.
TOKEN_SIZE = 4
TAG_SIZE = 16
BLANK_TAG = bytes(TAG_SIZE)
MAX_HEADER = 12  # bytes, without the token or tag, and without the fragments
TIMEOUT = 20.0  # seconds of silence that end a connection
# A packet is lost once a later one has arrived. On a link that has been reordering packets, that
# one must have been sent this many seconds later.
REORDER_GRACE = 0.04
MAX_IN_FLIGHT = 512  # packets
FRAGMENT = 512  # bytes
MAX_FRAGMENTS = 255  # in a packet
FRAGMENT_WINDOW = 512  # fragments beyond the oldest that has not arrived
MAX_BACKLOG = 256 * 1024  # bytes of reliable commands that have not arrived
MAX_COMMAND = 48 * 1024  # bytes

# The header's last fixed byte holds `held`, and a bit for each part that a clean link leaves out.
MAX_HELD = 0x1F  # steps; it stands for any more, too
_HAS_MISSING, _HAS_OVERTAKEN, _HAS_FRAGMENTS = 0x20, 0x40, 0x80


class Fragment(NamedTuple):
    """A reliable command, or a part of a long one."""

    number: int
    last: bool  # of its command
    data: bytes

    def write(self) -> bytes:
        return codec.word(self.number) + codec.varint(len(self.data) << 1 | self.last) + self.data


class Header(NamedTuple):
    """A packet's header. `sequence` and `ack` go as their low 16 bits."""

    sequence: int
    ack: int  # the highest sequence received
    missing: int  # bit n is set if the packet n + 1 before `ack` has not arrived
    # These two are for the ping. The packet that arrived last is `ack` less `overtaken`, and it
    # arrived `held` steps before this one was sent.
    overtaken: int
    held: int
    fragments: list[Fragment]


class RoundTrip(NamedTuple):
    """One of our packets, and how long it and its ack took."""

    sent: int  # a step
    size: int
    steps: int


class ReceivedPacket(NamedTuple, Generic[R]):
    """What a packet's header brought: reliable commands, and the fate of our own packets."""

    sequence: int
    commands: list[tuple[str, ...]]
    delivered: list[R]
    lost: list[R]
    delivered_bytes: int
    round_trip: RoundTrip | None


class _InFlight(NamedTuple, Generic[R]):
    time: float
    size: int
    fragments: list[int]
    receipt: R


def write_header(token: bytes, header: Header) -> bytes:
    flags = min(header.held, MAX_HELD)
    rest = b""
    if header.missing:
        flags |= _HAS_MISSING
        rest += codec.varint(header.missing)
    if header.overtaken:
        flags |= _HAS_OVERTAKEN
        rest += bytes([header.overtaken])
    if header.fragments:
        flags |= _HAS_FRAGMENTS
        rest += bytes([len(header.fragments)]) + b"".join(map(Fragment.write, header.fragments))
    return token + codec.word(header.sequence) + codec.word(header.ack) + bytes([flags]) + rest


def read_header(reader: Reader) -> Header:
    if reader.data.startswith(BLANK_TAG):
        reader.take(TAG_SIZE)
        reader.label("tag", "proves who sent it; blank once opened")
    else:
        reader.take(TOKEN_SIZE)
        reader.label("token", "")
    sequence = reader.label("sequence", reader.word())
    ack = reader.label("ack", reader.word())
    flags = reader.byte()
    held = reader.label("held", flags & MAX_HELD)
    missing = reader.label("missing", reader.varint()) if flags & _HAS_MISSING else 0
    overtaken = reader.label("overtaken", reader.byte()) if flags & _HAS_OVERTAKEN else 0
    count = reader.label("fragments", reader.byte()) if flags & _HAS_FRAGMENTS else 0
    fragments = [_read_fragment(reader) for _ in range(count)]
    return Header(sequence, ack, missing, overtaken, held, fragments)


def _read_fragment(reader: Reader) -> Fragment:
    number = reader.label("number", reader.word())
    size, last = divmod(reader.varint(), 2)
    reader.label("length", size)
    return reader.label("text", Fragment(number, bool(last), reader.take(size)))


def read_command(data: bytes) -> tuple[str, ...]:
    reader = Reader(data)
    args = []
    while reader.remaining:
        args.append(reader.string())
    return tuple(args)


class ReliableCommands:
    """The reliable commands of one channel, in both directions."""

    def __init__(self, max_backlog: int) -> None:
        self.backlog = 0  # bytes
        self._max_backlog = max_backlog
        self.overflowed = False  # a command was refused, so the connection must end
        self.next_number = self.expected_number = 0  # of a fragment: to send, and to receive
        self._unacked: dict[int, Fragment] = {}  # oldest first
        self._to_send: list[int] = []  # a heap of fragment numbers
        self._early: dict[int, Fragment] = {}  # these came before one that is still missing
        self._partial = b""  # the start of a command whose last fragment has not come

    def queue(self, args: Sequence[str]) -> None:
        data = b"".join(map(codec.string, args))
        if len(data) > MAX_COMMAND:
            raise ValueError(f"a reliable command may have at most {MAX_COMMAND} bytes")
        self.overflowed |= self.backlog + len(data) > self._max_backlog
        if self.overflowed:
            return
        self.backlog += len(data)
        for start in range(0, len(data), FRAGMENT):
            number = self.next_number
            end = start + FRAGMENT
            self._unacked[number] = Fragment(number, end >= len(data), data[start:end])
            heapq.heappush(self._to_send, number)
            self.next_number += 1

    def take(self, room: int) -> list[Fragment]:
        """The oldest fragments that are waiting: as many as fit in `room` bytes, or else one."""
        taken: list[Fragment] = []
        while self._to_send and self._to_send[0] < next(iter(self._unacked)) + FRAGMENT_WINDOW:
            fragment = self._unacked[self._to_send[0]]
            room -= len(fragment.write())
            if (taken and room < 0) or len(taken) == MAX_FRAGMENTS:
                break
            heapq.heappop(self._to_send)
            taken.append(fragment)
        return taken

    def delivered(self, numbers: list[int]) -> None:
        self.backlog -= sum(len(self._unacked.pop(number).data) for number in numbers)

    def lost(self, numbers: list[int]) -> None:
        for number in numbers:
            heapq.heappush(self._to_send, number)

    def assemble(self, fragments: list[Fragment]) -> list[tuple[str, ...]]:
        """Take in fragments, and return the commands that can now be run in order."""
        for fragment in fragments:
            number = codec.unwrap(fragment.number, self.expected_number)
            if 0 <= number - self.expected_number < FRAGMENT_WINDOW:
                self._early[number] = fragment
        commands = []
        while following := self._early.pop(self.expected_number, None):
            self.expected_number += 1
            data, self._partial = self._partial + following.data, b""
            if len(data) > MAX_COMMAND:
                raise WireError("a reliable command is too long")
            if following.last:
                commands.append(read_command(data))
            else:
                self._partial = data
        return commands


class Channel(Generic[R]):
    """One end of a connection. `R` is the type of its receipts.

    A remote connection has BLANK_TAG for its token, so every size here is what crosses the wire.
    """

    def __init__(self, token: bytes, clock: Clock, max_backlog: int = MAX_BACKLOG) -> None:
        self.token = token
        self._clock = clock
        self.reliable = ReliableCommands(max_backlog)
        self.sent = self.received = 0  # the highest sequence each way
        self._missing = 0
        self._last_arrived_at = clock.steps
        self._overtaken = 0  # how far the packet that arrived last was behind `received`
        self._in_flight: dict[int, _InFlight[R]] = {}
        # The step and the size of each recent packet, newest first:
        self._sent_at: deque[tuple[int, int]] = deque(maxlen=MAX_IN_FLIGHT)
        self.bytes_in_flight = 0
        self.meter = LinkMeter(clock)
        self.owes_loss_report = False  # a packet has been found missing since we last sent one

    @property
    def silence(self) -> float:
        """Seconds since a packet last arrived."""
        return (self._clock.steps - self._last_arrived_at) * TICK

    @property
    def failure(self) -> str:
        """Why the connection cannot go on; "" while it can."""
        if self.reliable.overflowed:
            return "too many reliable commands were waiting to be delivered"
        return f"timed out: nothing arrived for {TIMEOUT:g} s" if self.silence > TIMEOUT else ""

    def send(self, fill: Callable[[int], tuple[bytes, R]], budget: int = MAX_PACKET) -> bytes:
        """Make the next packet. `fill` is told the bytes used, and gives the payload and receipt.

        Reliable commands get half of the budget, so that the payload always has the rest.
        """
        return self._packet(self.reliable.take(budget // 2), fill)

    def send_commands(self, receipt: R, budget: int) -> bytes:
        """Make a packet with no payload, in which reliable commands get all of the budget."""
        fragments = self.reliable.take(budget - len(self.token) - MAX_HEADER)
        return self._packet(fragments, lambda _: (b"", receipt))

    def _packet(self, fragments: list[Fragment], fill: Callable[[int], tuple[bytes, R]]) -> bytes:
        self.sent += 1
        held = self._clock.steps - self._last_arrived_at
        header = Header(self.sent, self.received, self._missing, self._overtaken, held, fragments)
        head = write_header(self.token, header)
        payload, receipt = fill(len(head))
        numbers = [fragment.number for fragment in fragments]
        size = len(head) + len(payload)
        self._in_flight[self.sent] = _InFlight(self._clock.seconds, size, numbers, receipt)
        self._sent_at.appendleft((self._clock.steps, size))
        self.bytes_in_flight += size
        self.owes_loss_report = False
        return head + payload

    def receive(self, header: Header, size: int = 0, unread: float = 0) -> ReceivedPacket[R] | None:
        """Take in a packet. Returns None if it is a duplicate, or too late to be acknowledged.

        Packets are read once a step. `unread` is the seconds that this adds to a round trip.
        """
        sequence = codec.unwrap(header.sequence, self.received)
        ack = codec.unwrap(header.ack, self.sent)
        if ack > self.sent:
            raise WireError("it acknowledges a packet that was never sent")
        ahead = sequence - self.received
        if ahead > 0:
            skipped = (1 << min(ahead - 1, ACK_WINDOW)) - 1
            self._missing = (self._missing << ahead | skipped) & WINDOW_BITS
            self.received = sequence
            self.owes_loss_report |= ahead > 1
        elif ahead < 0 and self._missing >> -ahead - 1 & 1:
            self._missing ^= 1 << -ahead - 1
        else:
            return None
        self._overtaken = self.received - sequence
        self._last_arrived_at = self._clock.steps
        if trip := self._time_round_trip(ack - header.overtaken, header.held):
            self.meter.timed(trip.steps, unread)
        commands = self.reliable.assemble(header.fragments)
        delivered, lost, delivered_bytes = self._read_acks(ack, header.missing)
        self.meter.incoming.count(self.received, self._missing, size)
        self.meter.outgoing.count(ack, header.missing, delivered_bytes)
        return ReceivedPacket(sequence, commands, delivered, lost, delivered_bytes, trip)

    def _time_round_trip(self, sequence: int, held: int) -> RoundTrip | None:
        """Overtaken packets are timed too. They are the slow ones, so the ping needs them."""
        index = self.sent - sequence
        if held == MAX_HELD or index >= len(self._sent_at):
            return None
        sent, size = self._sent_at[index]
        return RoundTrip(sent, size, max(0, self._clock.steps - sent - held))

    def _read_acks(self, ack: int, missing: int) -> tuple[list[R], list[R], int]:
        """The receipts of those now known to be delivered, and lost; and the bytes delivered."""
        delivered, lost = [], []
        size = 0
        acked = self._in_flight.get(ack)
        grace = REORDER_GRACE if self.meter.outgoing.reorders else 0
        for sequence, packet in list(self._in_flight.items()):
            behind = ack - sequence
            if behind == 0 or (0 < behind <= ACK_WINDOW and not missing >> behind - 1 & 1):
                delivered.append(packet.receipt)
                size += packet.size
                self.reliable.delivered(packet.fragments)
            elif len(self._in_flight) > MAX_IN_FLIGHT or (
                behind > 0 and acked and acked.time - packet.time >= grace
            ):
                lost.append(packet.receipt)
                self.reliable.lost(packet.fragments)
            elif behind < 0:
                break
            else:
                continue
            del self._in_flight[sequence]
            self.bytes_in_flight -= packet.size
        return delivered, lost, size
