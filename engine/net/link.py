"""One direction of a simulated link. It queues, delays, reorders, loses and repeats packets.

Every seat's packets cross one each way, even on their way to a real socket, and so do a remote
player's at the server. To add a kind of fault, give it a field in `LinkConditions`, its effect in
`SimulatedLink._transmit`, and a cvar in faults.py. A row in engine/api/xray/link.py gives it a
control.
"""

import heapq
from itertools import count
from random import Random
from typing import NamedTuple

from engine.common.clock import Clock
from engine.common.taps import Datagram, Taps
from engine.net.ordered import OrderedStream

MAX_QUEUE = 0.5  # seconds of waiting for a link of limited rate; a packet that finds more is lost
_ROUNDING = 1e-6  # seconds


class LinkConditions(NamedTuple):
    """The defaults are a perfect link. Each field has a cvar, `net_` and its name."""

    ping: float = 0  # milliseconds, there and back
    jitter: float = 0  # milliseconds that each packet may be early or late
    loss: float = 0  # percent
    duplicate: float = 0  # percent
    burst: float = 1  # the mean number of packets that are lost in a row
    rate: float = 0  # bytes a second; 0 is no limit


class SimulatedLink:
    def __init__(
        self, seat: int, to_server: bool, clock: Clock, random: Random, taps: Taps
    ) -> None:
        self.conditions = LinkConditions()
        self.random = random
        self._seat = seat
        self._to_server = to_server
        self._clock = clock
        self._taps = taps
        self._datagrams: list[tuple[float, int, Datagram]] = []  # a heap, by when each is due
        self._order = count()
        self._lost_last = False
        self._queue_empty_at = 0.0
        self._stream: OrderedStream | None = None
        self.bytes = self.packets = self.largest = 0  # of what was delivered
        self.unread = 0.0  # seconds from when the last packet was due until it was taken

    @property
    def queued(self) -> float:
        """Seconds that a packet sent now would wait for those before it."""
        return max(0, self._queue_empty_at - self._clock.seconds) if self.conditions.rate else 0

    def set_ordered(self, ordered: bool) -> None:
        """Have it behave as TCP does, or not. What is on its way at the change may be lost."""
        if ordered != bool(self._stream):
            stream = OrderedStream(self._clock, self._transmit, lambda: self.queued <= MAX_QUEUE)
            self._stream = stream if ordered else None

    def send(self, data: bytes) -> None:
        if not (self._stream and self._stream.accept(data)):
            self._transmit(data, refused=bool(self._stream))

    def arrivals(self) -> list[bytes]:
        """Remove the packets that are due, and return those that were not lost."""
        due = []
        while self._datagrams and self._datagrams[0][0] <= self._clock.seconds + _ROUNDING:
            due.append(heapq.heappop(self._datagrams)[2])
        if due:
            self.unread = self._clock.seconds - due[-1].due
        arrived = [each.data for each in due if not each.lost]
        for data in arrived:
            self.bytes += len(data)
            self.packets += 1
            self.largest = max(self.largest, len(data))
        if self._stream:
            return self._stream.release(due, self.conditions.ping / 1000)
        return arrived

    def _transmit(self, data: bytes, refused: bool = False) -> None:
        link = self.conditions
        now = self._clock.seconds
        roll = self.random.random
        wait = self.queued
        overflows = refused or wait > MAX_QUEUE
        if not overflows:
            wait += len(data) / link.rate if link.rate else 0
            self._queue_empty_at = now + wait
        for _ in range(1 + (roll() * 100 < link.duplicate)):
            due = now + wait + max(0, link.ping / 2 + link.jitter * (2 * roll() - 1)) / 1000
            self._lost_last = roll() < self._chance_of_loss(link)
            lost = self._lost_last or overflows
            datagram = Datagram(self._seat, self._to_server, data, now, due, lost)
            heapq.heappush(self._datagrams, (due, next(self._order), datagram))
            self._taps.emit(datagram)

    def _chance_of_loss(self, link: LinkConditions) -> float:
        """Gilbert's model: a loss is likelier after a loss, while the share lost stays the same."""
        share = link.loss / 100
        if share in (0, 1):
            return share
        again = max(share, 1 - 1 / link.burst)  # at the least, as likely as by pure chance
        return again if self._lost_last else share * (1 - again) / (1 - share)
