"""The channel: numbers each packet, learns which arrived, and carries reliable commands.

A packet is `token, sequence, ack, missing, held, fragments, payload`. The payload is sent once: its
sender hands in a receipt, and gets it back as delivered or as lost. Reliable commands are cut into
numbered pieces, which are sent again when lost and put back in order on arrival.
"""

import heapq
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.common import codec
from engine.common.clock import TICK, Clock
from engine.common.codec import Reader, WireError

R = TypeVar("R")

MAX_PACKET = 1200  # bytes
TOKEN_SIZE = 4
TIMEOUT = 20.0  # seconds of silence that end a connection
ACK_WINDOW = 32  # earlier packets that each ack speaks for
REORDER_GRACE = 0.04  # seconds: a packet is lost once one sent this much later has arrived
MAX_IN_FLIGHT = 512  # packets
FRAGMENT = 512  # bytes
FRAGMENT_ROOM = 600  # bytes of a packet, so that entities always have the rest
MAX_FRAGMENTS, MAX_HELD = 63, 3  # in a packet, and steps: the two share a byte
FRAGMENT_WINDOW = 512  # pieces beyond the oldest that has not arrived
MAX_BACKLOG = 256 * 1024  # bytes of reliable commands that have not arrived
MAX_COMMAND = 48 * 1024  # bytes

_WINDOW_BITS = (1 << ACK_WINDOW) - 1


class Fragment(NamedTuple):
    number: int
    last: bool  # of its command
    data: bytes

    def write(self) -> bytes:
        return codec.word(self.number) + codec.varint(len(self.data) << 1 | self.last) + self.data


class Header(NamedTuple):
    """As on the wire: its numbers are the low 16 bits."""

    sequence: int
    ack: int  # the newest sequence received
    missing: int  # bit n: the packet n + 1 before `ack` has not arrived. 0 on a clean link
    held: int  # steps for which the ack waited for this packet, which are no part of the ping
    fragments: list[Fragment]


class ReceivedPacket(NamedTuple, Generic[R]):
    sequence: int
    commands: list[tuple[str, ...]]
    delivered: list[R]
    lost: list[R]


class _Sent(NamedTuple, Generic[R]):
    time: float
    fragments: list[int]
    receipt: R


def read_header(reader: Reader) -> Header:
    reader.take(TOKEN_SIZE)
    reader.label("token", "")  # it is the connection's secret, so X-ray does not show it
    sequence = reader.label("sequence", reader.word())
    ack = reader.label("ack", reader.word())
    missing = reader.label("missing", reader.varint())
    held, count = reader.label("held, fragments", divmod(reader.byte(), MAX_FRAGMENTS + 1))
    return Header(sequence, ack, missing, held, [_read_fragment(reader) for _ in range(count)])


def _read_fragment(reader: Reader) -> Fragment:
    number = reader.label("number", reader.word())
    size, last = divmod(reader.varint(), 2)
    reader.label("length", size)
    return reader.label("text", Fragment(number, bool(last), reader.take(size)))


def read_command(data: bytes) -> tuple[str, ...]:
    reader, args = Reader(data), []
    while reader.remaining:
        args.append(reader.string())
    return tuple(args)


class Channel(Generic[R]):
    def __init__(self, token: bytes, clock: Clock) -> None:
        self.token, self._clock = token, clock
        self.ping = 0.0  # seconds, smoothed
        self.backlog = 0  # bytes
        self._heard = clock.seconds
        self.sent = self.received = 0  # the newest sequence each way
        self._missing = 0
        self._received_at = clock.steps
        self._in_flight: dict[int, _Sent[R]] = {}
        self._unacked: dict[int, Fragment] = {}
        self._to_send: list[int] = []  # a heap of piece numbers
        self.next_fragment = self.expected_fragment = 0
        self._early: dict[int, Fragment] = {}
        self._partial = b""

    @property
    def silence(self) -> float:
        return self._clock.seconds - self._heard

    @property
    def failure(self) -> str:
        """Why the connection cannot go on; "" while it can."""
        if self.backlog > MAX_BACKLOG:
            return "too many reliable commands went unanswered"
        return f"timed out: nothing arrived for {TIMEOUT:g} s" if self.silence > TIMEOUT else ""

    def queue(self, args: Sequence[str]) -> None:
        """Send a command reliably."""
        if self.backlog > MAX_BACKLOG:
            return
        data = b"".join(map(codec.string, args))
        if len(data) > MAX_COMMAND:
            raise ValueError(f"a reliable command may have at most {MAX_COMMAND} bytes")
        self.backlog += len(data)
        for start in range(0, len(data), FRAGMENT):
            fragment = Fragment(
                self.next_fragment, start + FRAGMENT >= len(data), data[start : start + FRAGMENT]
            )
            self._unacked[fragment.number] = fragment
            heapq.heappush(self._to_send, fragment.number)
            self.next_fragment += 1

    def send(self, fill: Callable[[int], tuple[bytes, R]]) -> bytes:
        """The next packet. `fill` is told how much room is left, and gives payload and receipt."""
        self.sent += 1
        numbers, fragments = self._take_fragments()
        head = self.token + codec.word(self.sent) + codec.word(self.received)
        held = min(self._clock.steps - self._received_at, MAX_HELD)
        head += codec.varint(self._missing)
        head += bytes([held * (MAX_FRAGMENTS + 1) + len(numbers)]) + fragments
        payload, receipt = fill(MAX_PACKET - len(head))
        self._in_flight[self.sent] = _Sent(self._clock.seconds, numbers, receipt)
        return head + payload

    def receive(self, header: Header) -> ReceivedPacket[R] | None:
        """Take in a packet; None if it is a duplicate, or too late to be acknowledged."""
        sequence = codec.unwrap(header.sequence, self.received)
        ack = codec.unwrap(header.ack, self.sent)
        if ack > self.sent:
            raise WireError("it acknowledges a packet that was never sent")
        ahead = sequence - self.received
        if ahead > 0:
            self._missing = (self._missing << ahead | (1 << ahead - 1) - 1) & _WINDOW_BITS
            self.received, self._received_at = sequence, self._clock.steps
        elif ahead < 0 and self._missing >> -ahead - 1 & 1:
            self._missing ^= 1 << -ahead - 1
        else:
            return None
        self._heard = self._clock.seconds
        if ahead > 0 and (acked := self._in_flight.get(ack)):
            trip = max(0, self._clock.seconds - acked.time - header.held * TICK)
            self.ping += (trip - self.ping) * (0.1 if self.ping else 1)
        return ReceivedPacket(
            sequence, self._assemble(header.fragments), *self._settle(ack, header.missing)
        )

    def _take_fragments(self) -> tuple[list[int], bytes]:
        numbers: list[int] = []
        out = b""
        while self._to_send and self._to_send[0] < next(iter(self._unacked)) + FRAGMENT_WINDOW:
            encoded = self._unacked[self._to_send[0]].write()
            if len(out) + len(encoded) > FRAGMENT_ROOM or len(numbers) == MAX_FRAGMENTS:
                break
            numbers.append(heapq.heappop(self._to_send))
            out += encoded
        return numbers, out

    def _assemble(self, fragments: list[Fragment]) -> list[tuple[str, ...]]:
        for fragment in fragments:
            number = codec.unwrap(fragment.number, self.expected_fragment)
            if 0 <= number - self.expected_fragment < FRAGMENT_WINDOW:
                self._early[number] = fragment
        commands = []
        while following := self._early.pop(self.expected_fragment, None):
            self.expected_fragment += 1
            data, self._partial = self._partial + following.data, b""
            if len(data) > MAX_COMMAND:
                raise WireError("a reliable command is too long")
            if following.last:
                commands.append(read_command(data))
            else:
                self._partial = data
        return commands

    def _settle(self, ack: int, missing: int) -> tuple[list[R], list[R]]:
        delivered, lost = [], []
        acked = self._in_flight.get(ack)
        for sequence, sent in list(self._in_flight.items()):
            behind = ack - sequence
            if behind == 0 or (0 < behind <= ACK_WINDOW and not missing >> behind - 1 & 1):
                delivered.append(sent.receipt)
                self.backlog -= sum(len(self._unacked.pop(each).data) for each in sent.fragments)
            elif len(self._in_flight) > MAX_IN_FLIGHT or (
                behind > 0 and acked and acked.time - sent.time >= REORDER_GRACE
            ):
                lost.append(sent.receipt)
                for number in sent.fragments:
                    heapq.heappush(self._to_send, number)
            elif behind < 0:
                break
            else:
                continue
            del self._in_flight[sequence]
        return delivered, lost
