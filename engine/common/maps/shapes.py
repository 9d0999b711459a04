"""The outlines of the shapes that can be drawn in Tiled, converted from its pixels to units."""

import math
from itertools import pairwise
from typing import NamedTuple
from xml.etree.ElementTree import Element

from engine.common.geometry import Vec, clamp, heading
from engine.common.maps.elements import Values, number, properties_of
from engine.common.maps.level import MapError
from engine.common.maps.polygons import Polygon, box

LINE_THICKNESS = 8.0  # units, of a wall drawn as a polyline
ELLIPSE_SIDE = 16.0  # units, roughly: an ellipse becomes a polygon with sides this long
ELLIPSE_SIDES = (12, 48)  # fewest and most
MAX_CORNERS = 10_000  # of one polygon or polyline


class MapScale(NamedTuple):
    """The size of one cell of a map's grid, in Tiled's pixels and in units."""

    pixels: Vec
    cell: Vec

    def units(self, x: float, y: float) -> Vec:
        return Vec(x * self.cell.x / self.pixels.x, y * self.cell.y / self.pixels.y)

    def read(self, values: Values, x: str, y: str) -> Vec:
        """The pair of attributes with these names, in units."""
        return self.units(number(values, x), number(values, y))


class ObjectPlacement(NamedTuple):
    """Where an object is. Tiled turns an object about its position, not about its centre."""

    position: Vec
    rotation: float

    @classmethod
    def of(cls, node: Element, scale: MapScale) -> "ObjectPlacement":
        return cls(scale.read(node.attrib, "x", "y"), number(node.attrib, "rotation"))

    def place(self, outline: Polygon) -> Polygon:
        """From the object's own coordinates to those of its layer."""
        return tuple(point.rotated_degrees(self.rotation) + self.position for point in outline)


def outlines(node: Element, scale: MapScale) -> list[Polygon]:
    """An object's outlines in its own coordinates. A polyline has one for each segment."""
    size = scale.read(node.attrib, "width", "height")
    for shape in node:
        match shape.tag:
            case "polygon":
                return [_corners(shape, scale)]
            case "polyline":
                thickness = number(properties_of(node), "thickness", LINE_THICKNESS)
                if thickness <= 0:
                    raise MapError("its thickness must be above 0")
                segments = pairwise(_corners(shape, scale))
                return [_stroke(start, end, thickness) for start, end in segments if start != end]
            case "ellipse":
                return [_ellipse(size / 2)]
            case "capsule":
                return [_capsule(size)]
    return [box(0, 0, *size)]


def _corners(shape: Element, scale: MapScale) -> Polygon:
    pairs = [pair.split(",") for pair in shape.get("points", "").split()]
    if len(pairs) > MAX_CORNERS:
        raise MapError(f"has {len(pairs):,} corners; a shape may have {MAX_CORNERS:,}")
    return tuple(scale.read({"x": x, "y": y}, "x", "y") for x, y in pairs)


def _stroke(start: Vec, end: Vec, thickness: float) -> Polygon:
    along = (end - start).normalized() * (thickness / 2)  # square ends close the corners
    across = along.perpendicular()
    start, end = start - along, end + along
    return start - across, end - across, end + across, start + across


def _ellipse(radii: Vec) -> Polygon:
    wanted = clamp(math.pi * (radii.x + radii.y) / ELLIPSE_SIDE, *ELLIPSE_SIDES)
    count = round(wanted / 4) * 4  # so that it mirrors both ways
    spokes = (heading(360 * step / count) for step in range(count))
    return tuple(radii + Vec(spoke.x * radii.x, spoke.y * radii.y) for spoke in spokes)


def _capsule(size: Vec) -> Polygon:
    """A circle as wide as the shorter side, with its four quarters moved out to the corners."""
    diameter = min(size)
    circle = _ellipse(Vec(diameter, diameter) / 2)
    quarter, shifts = len(circle) // 4, box(0, 0, *(size - (diameter, diameter)))
    return tuple(
        circle[(turn * quarter + step) % len(circle)] + shifts[(turn + 2) % 4]
        for turn in range(4)
        for step in range(quarter + 1)
    )
