"""Measures a link from one end, with nothing but the sequence numbers and acks that cross it."""

from collections import deque
from typing import NamedTuple

from engine.common.clock import TICK, Clock, ticks

ACK_WINDOW = 32  # each ack also says which of this many earlier packets arrived
WINDOW_BITS = (1 << ACK_WINDOW) - 1
PERIOD = ticks(10)  # the figures are over this long
SHORT_PERIOD = ticks(1.5)  # and the ping that players are shown, over this long


class _Totals(NamedTuple):
    """Of one direction's packets, up to a step."""

    step: int
    sent: int
    lost: int
    bytes: int  # that arrived


class Traffic:
    """One direction's packets, over the last PERIOD."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._totals = deque([_Totals(clock.steps, 0, 0, 0)] * 2)
        self._missing = 0
        self._reordered_at = -PERIOD  # a step

    @property
    def loss(self) -> float:
        """The share that was lost. If nothing has arrived in all that time, it is 1."""
        first, last = self._totals[0], self._totals[-1]
        if last.step < self._clock.steps - PERIOD:
            return 1
        return max(0, last.lost - first.lost) / max(1, last.sent - first.sent)

    @property
    def bytes_per_second(self) -> float:
        now = self._clock.steps
        first = next((it for it in self._totals if it.step >= now - PERIOD), self._totals[-1])
        return (self._totals[-1].bytes - first.bytes) / max(1, now - first.step) / TICK

    @property
    def reorders(self) -> bool:
        """Whether a packet that was missing has turned up, in the last PERIOD."""
        return self._clock.steps < self._reordered_at + PERIOD

    def count(self, newest: int, missing: int, size: int) -> None:
        """`newest` and `missing` are as in an ack. `size` is the bytes newly known to have come."""
        now, totals = self._clock.steps, self._totals
        _, sent, lost, arrived = totals[-1]
        if (ahead := newest - sent) >= 0:
            # A packet that is still in the window may be only late, so it is counted afresh.
            was_missing = self._missing << ahead & WINDOW_BITS
            lost += missing.bit_count() - was_missing.bit_count()
            self._reordered_at = now if was_missing & ~missing else self._reordered_at
            # No ack speaks of those beyond it. They most likely fared as the oldest within it.
            lost += max(0, ahead - 1 - ACK_WINDOW) * (missing >> ACK_WINDOW - 1 & 1)
            sent = newest
            self._missing = missing
        if totals[-1].step == now:
            totals.pop()
        totals.append(_Totals(now, sent, lost, arrived + size))
        while totals[1].step <= now - PERIOD:
            totals.popleft()


class Recent:
    """The values that were added in the `steps` up to the newest."""

    def __init__(self, steps: int) -> None:
        self._steps = steps
        self._values: deque[tuple[int, float]] = deque()
        self._sum = 0.0

    @property
    def mean(self) -> float:
        return self._sum / len(self._values) if self._values else 0.0

    @property
    def each_second(self) -> float:
        return self._sum / (self._steps * TICK)

    def add(self, step: int, value: float) -> None:
        self._values.append((step, value))
        self._sum += value
        while self._values[0][0] <= step - self._steps:
            self._sum -= self._values.popleft()[1]


class LinkFigures(NamedTuple):
    """Over the last PERIOD."""

    ping: float  # seconds there and back
    loss_down: float  # shares
    loss_up: float
    bytes_per_second: float  # that reached the client


class LinkMeter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.incoming = Traffic(clock)
        self.outgoing = Traffic(clock)
        self._ping = Recent(PERIOD)
        self._recent_ping = Recent(SHORT_PERIOD)

    def figures(self, at_server: bool) -> LinkFigures:
        down, up = (self.outgoing, self.incoming) if at_server else (self.incoming, self.outgoing)
        return LinkFigures(max(0, self._ping.mean), down.loss, up.loss, down.bytes_per_second)

    @property
    def recent_ping(self) -> float:
        return max(0, self._recent_ping.mean)

    def timed(self, steps: int, unread: float) -> None:
        """A round trip took `steps`. For `unread` seconds of it, a packet waited to be read."""
        for trips in (self._ping, self._recent_ping):
            trips.add(self._clock.steps, steps * TICK - unread)
