"""Finds how many bytes a second one client's link can carry. This is congestion control.

A link that is sent more than it carries queues the rest, so round trips grow longer, and when the
queue is full it drops packets. Neither sign is enough by itself: a radio loses packets on a link
with room to spare, and a new route makes every trip longer. So there is no limit until both show.

From then on the server works in rounds. It sends at one rate, waits for the acks, and looks at the
delay. If there is a queue it goes below what was delivered, and if there is none it tries more. It
also limits the bytes that are on their way, so that trying too much cannot queue much.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

from engine.common.clock import TICK, Clock, ticks
from engine.net.channel import Channel, ReceivedPacket, RoundTrip
from engine.net.meter import Recent

ROUND = ticks(0.2)
LONG_ROUND = ticks(0.6)  # while there is no limit, or a queue is draining
FORGET_AFTER = ticks(30)  # with no queue, the limit is lifted
# These are steps of delay, beyond the link's least.
SMALL_QUEUE, LARGE_QUEUE, HUGE_QUEUE = 2, 5, 90
WINDOW_SLACK = 5  # the bytes on their way may queue this long, less the wait for an ack
JITTER_FACTOR = 2.5  # times the mean fall from one trip to the next, which a queue does not cause
SOME_LOSS, HEAVY_LOSS = 0.05, 0.4  # shares of a round's packets
PROOF = 4  # signs of congestion, in rounds that follow each other, before a limit is set
BACK_OFF = 0.85  # of the link's width
GAIN = 0.04  # of the rate in the first round with no queue, twice that in the second, and so on
MAX_TRIED = 1.5  # of the link's width
MIN_RATE = 300  # bytes a second


class Delays:
    """What a link's round trips say of its queue. All are in steps."""

    def __init__(self) -> None:
        # The trips that no later one was as quick as, oldest first. So the first is the quickest,
        # and the rest show how the delay has risen since.
        self._floor: list[RoundTrip] = []
        self._falls = Recent(ticks(5))

    @property
    def least(self) -> RoundTrip:
        return self._floor[0]

    @property
    def jitter(self) -> float:
        """About how far chance alone puts a trip above the least."""
        return JITTER_FACTOR * self._falls.mean

    def add(self, trip: RoundTrip) -> None:
        floor = self._floor
        if floor:
            self._falls.add(trip.sent + trip.steps, max(0, floor[-1].steps - trip.steps))
        while floor and floor[-1].steps >= trip.steps:
            floor.pop()
        floor.append(trip)

    def quickest_since(self, step: int) -> RoundTrip:
        return next(each for each in self._floor if each.sent >= step)

    def rises_to(self, trip: RoundTrip) -> list[int]:
        """The amounts by which the delay rose from the least to this trip's, smallest first."""
        climb = self._floor[: self._floor.index(trip) + 1]
        return sorted(after.steps - before.steps for before, after in pairwise(climb))

    def accept(self, trip: RoundTrip) -> None:
        """Take this trip for the least from now on."""
        del self._floor[: self._floor.index(trip)]


class _Draining(NamedTuple):
    """The rate has been lowered. If the delay does not fall, that is undone: it was no queue."""

    trip: RoundTrip
    limit: float  # as it was before, like the width
    width: float


@dataclass
class _Round:
    began: int  # a step
    first_trip: RoundTrip | None = None  # of a packet that was sent in it
    delivered: int = 0  # packets
    lost: int = 0
    held_back: bool = False  # more would have been sent at a higher rate


class AutoRate:
    """It is told what is sent and what is acknowledged, and `rate` says how fast to send."""

    def __init__(self, channel: Channel[Any], clock: Clock) -> None:
        self._channel = channel
        self._clock = clock
        self.limit = math.inf  # bytes a second
        self._width = math.inf  # the most that the link is known to carry
        self._delays = Delays()
        self._delivered_bytes = Recent(ticks(1))
        self._sent_bytes = Recent(ticks(0.5))
        self._signs = 0
        self._last_delay = 0
        self._draining: _Draining | None = None
        self._rounds_with_no_queue = 0
        self._lowered_at = 0  # a step
        self._round = _Round(clock.steps)

    @property
    def rate(self) -> float:
        """The bytes a second that may be sent now."""
        if self.limit == math.inf:
            return self.limit
        delay = self._delays.least.steps + self._delays.jitter + WINDOW_SLACK
        has_room = self._channel.bytes_in_flight < self._width * delay * TICK
        return self.limit if has_room else MIN_RATE

    def lift(self) -> None:
        self.limit = self._width = math.inf
        self._draining = None

    def sent(self, size: int, held_back: bool) -> None:
        """`held_back` says that the rate has left no room for another packet."""
        self._sent_bytes.add(self._clock.steps, size)
        self._round.held_back |= held_back

    def acknowledged(self, arrival: ReceivedPacket[Any]) -> None:
        now = self._clock.steps
        self._round.delivered += len(arrival.delivered)
        self._round.lost += len(arrival.lost)
        self._delivered_bytes.add(now, arrival.delivered_bytes)
        if not (trip := arrival.round_trip):
            return
        self._delays.add(trip)
        if trip.sent >= self._round.began and not self._round.first_trip:
            self._round.first_trip = trip
        if self.limit == math.inf:
            if now >= self._round.began + LONG_ROUND and self._round.delivered:
                self._watch(self._delays.quickest_since(trip.sent - LONG_ROUND))
                self._round = _Round(now)
        elif trip.sent >= self._round.began + (LONG_ROUND if self._draining else ROUND):
            self._adjust(self._delays.quickest_since(trip.sent - ROUND // 2))
            self._round = _Round(now)

    def _watch(self, trip: RoundTrip) -> None:
        """While there is no limit, look for signs of congestion."""
        loss = self._round.lost / (self._round.lost + self._round.delivered)
        rises = self._delays.rises_to(trip)
        queue = sum(rises) - self._delays.jitter
        gradual = queue - sum(rises[-2:])  # a new route is one jump each way, and a queue is many
        growing, self._last_delay = trip.steps > self._last_delay, trip.steps
        if gradual > LARGE_QUEUE and loss >= SOME_LOSS:
            self._signs += 2
        elif queue > LARGE_QUEUE and loss >= HEAVY_LOSS:
            self._signs += 1  # it may have filled at once
        elif gradual > HUGE_QUEUE and growing:
            self._signs += 1  # it may hold so much that nothing is lost
        else:
            self._signs = 0
        if self._signs >= PROOF:
            self._signs = 0
            self._lower(trip)

    def _adjust(self, trip: RoundTrip) -> None:
        draining, self._draining = self._draining, None
        queue = self._queue(trip)
        if queue <= SMALL_QUEUE:
            self._raise(trip)
        elif not draining:
            self._lower(trip)
        else:
            assert self._round.first_trip
            before = max(self._queue(draining.trip), self._queue(self._round.first_trip))
            if before - queue >= SMALL_QUEUE + self._delays.jitter:
                self._draining = _Draining(trip, self.limit, self._width)
            else:
                self._delays.accept(trip)
                _, self.limit, self._width = draining

    def _queue(self, trip: RoundTrip) -> float:
        """The steps of its delay that neither chance nor its size explains."""
        least = self._delays.least
        for_its_size = max(0, trip.size - least.size) / self.limit / TICK
        return trip.steps - least.steps - for_its_size - self._delays.jitter

    def _lower(self, trip: RoundTrip) -> None:
        self._draining = _Draining(trip, self.limit, self._width)
        self._width = max(MIN_RATE, min(self.limit, self._delivered_bytes.each_second))
        self.limit = max(MIN_RATE, BACK_OFF * self._width)
        self._rounds_with_no_queue = 0
        self._lowered_at = self._clock.steps

    def _raise(self, trip: RoundTrip) -> None:
        """A rate that was not used has not been tried, so it is not raised.

        Large packets make for few rounds. But a link is at least as wide as one's trip shows.
        """
        shown = trip.size / ((trip.steps + SMALL_QUEUE) * TICK)
        self._rounds_with_no_queue = (self._rounds_with_no_queue + 1) * self._round.held_back
        self._width = max(self._width, self._sent_bytes.each_second, shown)
        tried = self.limit * (1 + GAIN * self._rounds_with_no_queue)
        self.limit = max(shown, min(tried, MAX_TRIED * self._width))
        if self._clock.steps > self._lowered_at + FORGET_AFTER:
            self.lift()
