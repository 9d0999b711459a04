"""The interpolated clock: the server's time, late enough that the snapshots for it have come.

The clock is the client's count of steps plus an offset. Each snapshot gives a sample of what the
offset should be, and the clock runs a little fast or slow until it has reached that.
"""

from bisect import bisect_left, insort
from collections import deque

from engine.common.clock import ticks
from engine.common.geometry import clamp

SAMPLES = 60  # snapshots
LATE_SHARE = 0.1  # of snapshots may come too late, so that rare losses do not delay every frame
RECENT = ticks(1)
SLEW = 0.06  # the clock closes a small error this much a step, which nobody sees
FAST_SLEW = 0.05  # and this share of a larger one
JUMP = 12  # ticks: further out than this, it jumps


class InterpolationClock:
    def __init__(self, tick: int) -> None:
        self.newest = tick  # of any snapshot
        self.started = False
        self._delay = 0.0
        self._steps = 0
        self._offset = self._target = float(tick)
        self._samples: deque[tuple[float, int]] = deque()  # an offset, and its step
        self._ranked: list[tuple[float, int]] = []  # the same, sorted

    @property
    def time(self) -> float:
        return self._steps + self._offset

    def set_delay(self, delay: float) -> None:
        """Stay this many ticks behind the snapshots as they arrive. With 0 the clock chooses."""
        if delay != self._delay:
            self._delay = delay
            self._samples.clear()
            self._ranked.clear()

    def heard(self, tick: int) -> None:
        """A snapshot has arrived."""
        fixed = tick - 1 - self._steps - self._delay
        if not self.started:
            self._offset = self._target = fixed
        elif tick > self.newest:
            # Until this snapshot came, the clock could have run up to the one before and no
            # further. That one rule allows for the snapshot rate, for jitter and for loss.
            self._add_sample(fixed if self._delay else self.newest - self._steps)
        self.started = True
        self.newest = max(tick, self.newest)

    def step(self) -> None:
        self._steps += 1
        error = self._target - self._offset
        most = abs(error) if abs(error) > JUMP else max(SLEW, FAST_SLEW * abs(error))
        self._offset += clamp(error, -most, most)

    def _add_sample(self, offset: float) -> None:
        samples, ranked = self._samples, self._ranked
        if len(samples) == SAMPLES:
            del ranked[bisect_left(ranked, samples.popleft())]
        samples.append((offset, self._steps))
        insort(ranked, samples[-1])
        share = 0.5 if self._delay else LATE_SHARE
        usual = ranked[int(len(ranked) * share)][0]
        # If every snapshot of the last second was early, the older samples are from before a
        # stall or from a slower link.
        recent = next(each for each, step in ranked if step > self._steps - RECENT)
        self._target = max(usual, recent - 1)
