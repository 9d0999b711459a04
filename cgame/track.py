"""Interpolation: the last few updates of something, and where that puts it in between."""

from collections import deque
from dataclasses import dataclass

from engine.api import Vec, turn

KEPT = 64  # updates; over a second


@dataclass(slots=True)
class Pose:
    tick: int
    origin: Vec
    angle: float
    warped: bool = False  # differs on the two sides of a jump


class Track:
    def __init__(self) -> None:
        self._poses: deque[Pose] = deque(maxlen=KEPT)

    def add(self, pose: Pose) -> None:
        if self._poses and self._poses[-1].tick >= pose.tick:  # time stands still while paused
            self._poses.pop()
        self._poses.append(pose)

    @property
    def newest(self) -> Pose:
        return self._poses[-1]

    def at(self, time: float) -> tuple[Vec, float]:
        """Origin and angle. Past the newest update it waits there, and never guesses."""
        after = self._poses[-1]
        if after.tick <= time:
            return after.origin, after.angle
        for before in reversed(self._poses):
            if before.tick <= time:
                if before.warped != after.warped:
                    return before.origin, before.angle
                share = (time - before.tick) / (after.tick - before.tick)
                angle = before.angle + turn(before.angle, after.angle) * share
                return before.origin.interpolate_to(after.origin, share), angle
            after = before
        return after.origin, after.angle
