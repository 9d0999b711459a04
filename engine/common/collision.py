"""Traces against a map's walls, as Quake's collision model (cm_trace.c) does them.

Walls never move, so the same question always has the same answer. That lets a client's prediction
repeat the server's moves exactly.
"""

import math
from typing import NamedTuple

import pymunk

from engine.common.geometry import XY, Vec, heading
from engine.common.maps.level import Level
from engine.common.maps.polygons import box

BORDER = 64  # units: the thickness of the wall around every map
# Units that are left between a mover and a wall. A trace that starts in contact with a wall hits it
# at once, even when it is moving away.
GAP = 0.03

_WALL, _GLASS = 1, 2
_SOLID = pymunk.ShapeFilter(mask=_WALL | _GLASS)
_OPAQUE = pymunk.ShapeFilter(mask=_WALL)
# The map is divided into square patches, and each remembers how far its centre is from a wall.
_PATCH = 16  # units a side
_PATCHES_IN_ROW = 1024  # more than the widest map has
_FAR = 96  # units: a wall that is further away counts as being this far


class Hit(NamedTuple):
    """Where a trace met a wall."""

    fraction: float  # of the way from start to end
    origin: Vec  # of the swept circle's centre as it touches
    normal: Vec  # a unit vector, out of the wall


class Collision:
    """Answers what a point or a moving circle touches among the walls and glass of one map."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._space = self.new_space()
        self._clearances: dict[int, tuple[XY, float]] = {}  # by patch: a centre, a distance

    def new_space(self) -> pymunk.Space:
        """A new pymunk space that holds the walls, for a module to put rigid bodies in."""
        space = pymunk.Space()
        width, height = self._level.size
        outlines = [(solid.points, solid.glass) for solid in self._level.solids]
        for top in (-BORDER, height):
            outlines.append((box(-BORDER, top, width + 2 * BORDER, BORDER), False))
        for left in (-BORDER, width):
            outlines.append((box(left, 0, BORDER, height), False))
        for points, glass in outlines:
            shape = pymunk.Poly(space.static_body, points)
            shape.filter = pymunk.ShapeFilter(categories=_GLASS if glass else _WALL)
            shape.elasticity, shape.friction = 1.0, 1.0  # pymunk multiplies these by the body's
            space.add(shape)
        return space

    def trace(self, start: Vec, end: Vec, radius: float = 0) -> Hit | None:
        """The first wall or glass that a circle meets as it moves from `start` to `end`."""
        reach = math.dist(start, end) + radius
        if reach < _FAR and self.clearance(start) > reach:
            return None
        found = self._space.segment_query_first(start, end, radius, _SOLID)
        if found is None:
            return None
        _, _, (x, y), fraction = found
        return Hit(fraction, start.interpolate_to(end, fraction), Vec(x, y))

    def sees(self, start: Vec, end: Vec) -> bool:
        """Whether no wall lies between two points. Glass does not count."""
        return self._space.segment_query_first(start, end, 0, _OPAQUE) is None

    def clearance(self, point: Vec) -> float:
        """A lower bound on the distance from `point` to any wall.

        It is cached, so a short move in the open needs no query of pymunk.
        """
        column, row = math.floor(point.x) // _PATCH, math.floor(point.y) // _PATCH
        known = self._clearances.get(patch := row * _PATCHES_IN_ROW + column)
        if known is None:
            centre = (column + 0.5) * _PATCH, (row + 0.5) * _PATCH
            nearest = self._space.point_query_nearest(centre, _FAR, _SOLID)
            known = self._clearances[patch] = centre, nearest.distance if nearest else _FAR
        centre, distance = known
        return distance - math.dist(point, centre) - GAP

    def blocked(self, point: Vec, radius: float = 0) -> bool:
        """Whether a circle overlaps a wall, or is off the map."""
        size = self._level.size
        if not (0 <= point.x <= size.x and 0 <= point.y <= size.y):
            return True
        if self.clearance(point) > radius:
            return False
        return self._space.point_query_nearest(point, radius, _SOLID) is not None

    def push_out(self, point: Vec, radius: float) -> Vec:
        """A place close to `point` where a circle is clear of the walls."""
        if self.clearance(point) > radius and not self.blocked(point):
            return point
        moved = point
        for _ in range(4):
            nearest = self._space.point_query_nearest(moved, radius, _SOLID)
            if nearest is None:
                break
            moved += Vec(*nearest.gradient) * (radius - nearest.distance + GAP)
        if not self.blocked(moved, radius):
            return moved
        # Deep inside a wall, each of its pieces pushes the circle into another. Search outwards.
        for distance in range(8, int(self._level.size.length), 8):
            for degrees in range(0, 360, 15):
                if not self.blocked(moved := point + heading(degrees, distance), radius):
                    return moved
        return point
