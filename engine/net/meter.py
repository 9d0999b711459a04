"""Measures a link from one end, with nothing but the sequence numbers and acks that cross it."""

from collections import deque

from engine.common.clock import TICK, Clock, ticks

ACK_WINDOW = 32  # each ack also says which of this many earlier packets arrived
WINDOW = ticks(10)  # the figures are over this long
RECENT = ticks(1.5)  # and the ping that players are shown, over this long


class LossCounter:
    """Counts one direction's packets. It is told the newest that arrived, and which are missing."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._newest: deque[tuple[int, int]] = deque([(clock.steps, 0)])  # a step, and a sequence
        self._missing = 0
        self._lost: dict[int, None] = {}  # sequences, oldest first

    @property
    def share(self) -> float:
        """Of the packets of the last WINDOW. If none has arrived in that time, it is 1."""
        (_, first), (step, last) = self._newest[0], self._newest[-1]
        if step < self._clock.steps - WINDOW:
            return 1
        return len(self._lost) / max(1, last - first)

    def update(self, newest: int, missing: int) -> None:
        """Bit n of `missing` is set if the packet n + 1 before `newest` has not arrived."""
        now = self._clock.steps
        known = self._newest[-1][1]
        if newest < known or (newest == known and missing == self._missing):
            return
        self._missing = missing
        for sequence in range(known + 1, newest):
            # No ack speaks of one beyond the window. It most likely fared as the oldest within it.
            if missing >> min(newest - sequence, ACK_WINDOW) - 1 & 1:
                self._lost[sequence] = None
        for sequence in [each for each in self._lost if each >= newest - ACK_WINDOW]:
            if not missing >> newest - sequence - 1 & 1:
                del self._lost[sequence]  # it was only late
        self._newest.append((now, newest))
        while self._newest[1][0] <= now - WINDOW:
            self._newest.popleft()
        while self._lost and (oldest := next(iter(self._lost))) <= self._newest[0][1]:
            del self._lost[oldest]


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


class LinkMeter:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self.incoming = LossCounter(clock)
        self.outgoing = LossCounter(clock)
        self._ping = Recent(WINDOW)
        self._recent_ping = Recent(RECENT)

    @property
    def ping(self) -> float:
        """Seconds there and back, over the last WINDOW."""
        return max(0, self._ping.mean)

    @property
    def recent_ping(self) -> float:
        return max(0, self._recent_ping.mean)

    def timed(self, steps: int, unread: float) -> None:
        """A round trip took `steps`. For `unread` seconds of it, a packet waited to be read."""
        for trips in (self._ping, self._recent_ping):
            trips.add(self._clock.steps, steps * TICK - unread)
