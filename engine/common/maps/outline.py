"""Finds the outline of many convex pieces taken together, as long edges with no seams inside.

Shadows are cast from these edges every frame, so the fewer the better.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
import pymunk

from engine.common.geometry import Vec
from engine.common.maps.level import Edges
from engine.common.maps.polygons import Polygon, box, sides

ANY_SHAPE = pymunk.ShapeFilter()
PROBE = 0.0001  # units: an edge is hidden where the ground this far in front of it is solid
MAX_SIDES = 40
SHORTEST = 0.1  # units: anything shorter is left over from rounding

Line = tuple[float, float, float]  # a direction (x, y), and the line's signed distance from (0, 0)
Span = tuple[float, float]  # from and to, along a line


def outline(pieces: Sequence[Polygon], size: Vec) -> Edges:
    """The edges that face open ground within a map of this size."""
    pieces = [part for piece in pieces for part in _with_few_sides(piece)]
    borders = [[_line(*side) for side in sides(piece)] for piece in pieces]
    whole_map = [_line(*side) for side in sides(box(0, 0, *size))]
    all_sides = {side for piece in pieces for side in sides(piece)}
    space = pymunk.Space()  # only to find quickly which pieces a side touches
    border_of: dict[pymunk.Shape, list[Line]] = {
        pymunk.Poly(space.static_body, piece): border
        for piece, border in zip(pieces, borders, strict=True)
    }
    space.add(*border_of)

    exposed: dict[Line, list[Span]] = defaultdict(list)
    for piece, border in zip(pieces, borders, strict=True):
        for line, side in zip(border, sides(piece), strict=True):
            spans = exposed[line]
            if side[::-1] in all_sides:
                continue  # a seam between two pieces
            x, y, _ = line
            start, end = (x * point.x + y * point.y for point in side)
            span = _inside(line, (start, end), whole_map)
            front = Vec(y, -x) * PROBE
            near = space.segment_query(side[0] + front, side[1] + front, PROBE / 2, ANY_SHAPE)
            spans += _without(span, [_inside(line, span, border_of[hit.shape]) for hit in near])

    edges = [_ends(line, span) for line, spans in exposed.items() for span in _joined(spans)]
    return np.array(edges, dtype=np.float64).reshape(-1, 4).round(3)


def _with_few_sides(piece: Polygon) -> list[Polygon]:
    """A convex piece, halved until no part has many sides, so that each is quick to test."""
    if len(piece) <= MAX_SIDES:
        return [piece]
    middle = len(piece) // 2
    return _with_few_sides(piece[: middle + 1]) + _with_few_sides((*piece[middle:], piece[0]))


def _line(start: Vec, end: Vec) -> Line:
    """Rounded, so that edges which continue one another get the very same line."""
    dx, dy = end.x - start.x, end.y - start.y
    length = math.hypot(dx, dy)
    x, y = round(dx / length, 12), round(dy / length, 12)
    return x, y, round(x * start.y - y * start.x, 6)


def _inside(line: Line, span: Span, border: list[Line]) -> Span:
    """The part of a span that has a convex piece just in front of it. It may be empty."""
    x, y, distance = line
    distance -= PROBE
    start, end = span
    for side_x, side_y, side_distance in border:
        # At `t` along the line, the probe is `depth + t * slope` inside this side.
        depth = distance * (side_x * x + side_y * y) - side_distance
        slope = side_x * y - side_y * x
        if slope > 0:
            start = max(start, -depth / slope)
        elif slope < 0:
            end = min(end, -depth / slope)
        elif depth < 0:
            end = start
        if end <= start:
            break
    return start, end


def _without(span: Span, hidden: list[Span]) -> Iterator[Span]:
    start, end = span
    for low, high in sorted(hidden):
        if high - low > SHORTEST:
            if low - start > SHORTEST:
                yield start, low
            start = max(start, high)
    if end - start > SHORTEST:
        yield start, end


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1] + SHORTEST:
            joined[-1] = joined[-1][0], max(joined[-1][1], end)
        else:
            joined.append((start, end))
    return joined


def _ends(line: Line, span: Span) -> list[float]:
    x, y, distance = line
    return [value for t in span for value in (t * x - distance * y, t * y + distance * x)]
