"""The interpolated clock: the server's time, just late enough that snapshots are there for it."""

from collections import deque

from engine.common.geometry import clamp

SAMPLES = 60  # snapshots
RUN_DRY = 0.1  # the share of snapshots that may come too late
SLEW = 0.06  # the clock runs at most this much fast or slow, which nobody sees
SNAP = 20  # ticks: further out than this it jumps


class InterpolationClock:
    def __init__(self, tick: int) -> None:
        self.newest = tick
        self._steps = 0
        self._offset = self._target = float(tick)
        self._samples: deque[int] = deque(maxlen=SAMPLES)
        self.started = False

    @property
    def time(self) -> float:
        return self._steps + self._offset

    def heard(self, tick: int) -> None:
        if not self.started:
            self._offset = self._target = float(tick - 1 - self._steps)
        elif tick > self.newest:
            # Until this snapshot came, the clock could have run up to the one before and no
            # further. That one rule allows for the snapshot rate, for jitter and for loss.
            self._samples.append(self.newest - self._steps)
            self._target = sorted(self._samples)[int(len(self._samples) * RUN_DRY)]
        self.started, self.newest = True, max(tick, self.newest)

    def step(self) -> None:
        self._steps += 1
        error = self._target - self._offset
        self._offset += error if abs(error) > SNAP else clamp(error, -SLEW, SLEW)
