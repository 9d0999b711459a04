"""One direction of a simulated link: it delays, reorders, loses and repeats packets."""

import heapq
from collections.abc import Callable
from itertools import count
from random import Random
from typing import NamedTuple

from engine.common.clock import Clock
from engine.common.taps import Datagram, Taps

_ROUNDING = 1e-6  # seconds


class LinkConditions(NamedTuple):
    ping: float = 0  # milliseconds, there and back
    jitter: float = 0  # milliseconds that each packet may be early or late
    loss: float = 0  # percent
    duplicate: float = 0  # percent


class SimulatedLink:
    def __init__(
        self,
        seat: int,
        to_server: bool,
        conditions: Callable[[], LinkConditions],
        clock: Clock,
        random: Random,
        taps: Taps,
    ) -> None:
        self._seat, self._to_server, self._conditions = seat, to_server, conditions
        self._clock, self._random, self._taps = clock, random, taps
        self._datagrams: list[tuple[float, int, Datagram]] = []
        self._order = count()
        self.bytes = self.packets = self.largest = 0  # of what was delivered

    def send(self, data: bytes) -> None:
        ping, jitter, loss, duplicate = self._conditions()
        now, roll = self._clock.seconds, self._random.random
        for _ in range(1 + (roll() * 100 < duplicate)):
            due = now + max(0, ping / 2 + jitter * (2 * roll() - 1)) / 1000
            datagram = Datagram(self._seat, self._to_server, data, now, due, roll() * 100 < loss)
            heapq.heappush(self._datagrams, (due, next(self._order), datagram))
            self._taps.emit(datagram)

    def arrivals(self) -> list[bytes]:
        arrived = []
        while self._datagrams and self._datagrams[0][0] <= self._clock.seconds + _ROUNDING:
            datagram = heapq.heappop(self._datagrams)[2]
            if not datagram.lost:
                arrived.append(datagram.data)
                self.bytes += len(datagram.data)
                self.packets += 1
                self.largest = max(self.largest, len(datagram.data))
        return arrived
