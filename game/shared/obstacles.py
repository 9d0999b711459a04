"""What stands in the way besides walls: players, barrels and crates, and solid entities."""

import math
from typing import NamedTuple

from engine.api import Vec, clamp
from game.shared.box import Box, circle_entry

PLAYER_RADIUS = BARREL_RADIUS = 14  # units
CRATE_HALF = 18  # units: half its side


class Obstacle(NamedTuple):
    """A circle or, if it has an angle, a square."""

    origin: Vec
    radius: float  # of a square: half its side
    angle: float | None = None

    def overlap(self, point: Vec, radius: float) -> Vec | None:
        """The shortest move that takes a circle out of it; None if they do not overlap."""
        if math.dist(point, self.origin) >= self.radius * 1.42 + radius:
            return None
        offset, reach = point - self.origin, radius + self.radius
        if self.angle is not None:
            half, (x, y) = self.radius, offset.rotated_degrees(-self.angle)
            outside = Vec(x - clamp(x, -half, half), y - clamp(y, -half, half))
            if outside.length:
                offset, reach = outside.rotated_degrees(self.angle), radius
        distance = offset.length
        if distance >= reach:
            return None
        return (offset / distance if distance else Vec(1, 0)) * (reach - distance)

    def entry(self, start: Vec, end: Vec, radius: float = 0) -> float | None:
        """Move a circle from `start` to `end`: at what fraction of the way does it first touch?

        Returns None if it never does.
        """
        x, y = start[0] - self.origin[0], start[1] - self.origin[1]
        dx, dy = end[0] - start[0], end[1] - start[1]
        reach = self.radius + radius
        if self.angle is not None:
            x, y = Vec(x, y).rotated_degrees(-self.angle)
            dx, dy = Vec(dx, dy).rotated_degrees(-self.angle)
            first, last = 0.0, 1.0
            for at, step in ((x, dx), (y, dy)):
                low, high = (-reach - at) / (step or 1e-12), (reach - at) / (step or 1e-12)
                first, last = max(first, min(low, high)), min(last, max(low, high))
            return first if first <= last else None
        return circle_entry(Vec(x, y), Vec(dx, dy), reach)


Shape = Obstacle | Box
