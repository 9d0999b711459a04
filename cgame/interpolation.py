"""Interpolation: drawing an entity smoothly between the updates that the server sends of it."""

from collections import deque
from dataclasses import dataclass

from engine.api import Vec, turn

MAX_POSES = 64  # over a second of updates


@dataclass(slots=True)
class Pose:
    """Where one update put an entity."""

    tick: float
    origin: Vec
    angle: float
    warped: bool = False  # flips at each teleport, so that nothing is drawn sliding across the map


class PoseHistory:
    """One entity's last few poses, oldest first."""

    def __init__(self) -> None:
        self._poses: deque[Pose] = deque(maxlen=MAX_POSES)

    def add(self, pose: Pose) -> None:
        if self._poses and self._poses[-1].tick >= pose.tick:  # the tick repeats during a pause
            self._poses.pop()
        self._poses.append(pose)

    @property
    def newest(self) -> Pose:
        return self._poses[-1]

    def at(self, time: float) -> tuple[Vec, float]:
        """The origin and angle at this time. After the newest pose it does not extrapolate."""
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
