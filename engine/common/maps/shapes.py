"""The ground that an object drawn in Tiled covers."""

import math
from itertools import pairwise

from pytiled_parser.tiled_object import Ellipse, Polygon, Polyline, TiledObject

from engine.common.geometry import Vec, clamp, heading
from engine.common.maps import polygons
from engine.common.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE, MapError
from engine.common.maps.properties import as_text, number

LINE_THICKNESS = 8.0  # units, of a wall drawn as a polyline
ELLIPSE_SIDE = 16.0  # units, roughly: an ellipse becomes a polygon with sides this long
ELLIPSE_SIDES = (12, 48)  # fewest and most


def place(shape: TiledObject, point: Vec) -> Vec:
    """From an object's own frame to its layer's. Tiled turns an object about its position."""
    return point.rotated_degrees(shape.rotation) + Vec(*shape.coordinates)


def outlines(shape: TiledObject) -> list[polygons.Polygon]:
    """The object's outlines in its own frame. A polyline has one for each stretch."""
    if isinstance(shape, Polyline):
        thickness = number(as_text(shape.properties), "thickness", LINE_THICKNESS)
        if thickness <= 0:
            raise MapError("its thickness must be above 0")
        points = [Vec(*point) for point in shape.points]
        return [_stroke(start, end, thickness) for start, end in pairwise(points) if start != end]
    if isinstance(shape, Polygon):
        return [tuple(Vec(*point) for point in shape.points)]
    if isinstance(shape, Ellipse):
        return [_ellipse(Vec(*shape.size) / 2)]
    return [polygons.box(0, 0, *shape.size)]


def flip(point: Vec, gid: int) -> Vec:
    """Where a point of a tile ends up under the flips in `gid`."""
    x, y = (point.y, point.x) if gid & FLIP_DIAGONAL else point
    return Vec(TILE - x if gid & FLIP_X else x, TILE - y if gid & FLIP_Y else y)


def _stroke(start: Vec, end: Vec, thickness: float) -> polygons.Polygon:
    along = (end - start).normalized() * (thickness / 2)  # square ends close the corners
    across = along.perpendicular()
    start, end = start - along, end + along
    return start - across, end - across, end + across, start + across


def _ellipse(radii: Vec) -> polygons.Polygon:
    wanted = clamp(math.pi * (radii.x + radii.y) / ELLIPSE_SIDE, *ELLIPSE_SIDES)
    count = round(wanted / 4) * 4  # so that it mirrors both ways
    spokes = (heading(360 * step / count) for step in range(count))
    return tuple(radii + Vec(spoke.x * radii.x, spoke.y * radii.y) for spoke in spokes)
