"""The outline of many convex pieces taken together: long edges, and no seams inside.

Shadows are cast from these edges every frame, so the fewer the better.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

import numpy as np

from engine.common.geometry import Vec
from engine.common.maps.level import Edges
from engine.common.maps.polygons import Polygon, box, sides

BUCKET = 64  # units: pieces are only compared with those that share a square this big
PROBE = 0.0001  # units: an edge is hidden where the ground this far in front of it is solid
SHORTEST = 0.1  # units: anything shorter is left over from rounding

Line = tuple[float, float, float]  # a direction (x, y), and the line's signed distance from (0, 0)
Span = tuple[float, float]  # from and to, along a line


def outline(pieces: Sequence[Polygon], size: Vec) -> Edges:
    """The edges that face open ground within a map of this size."""
    borders = [[_line(*side) for side in sides(piece)] for piece in pieces]
    whole_map = [_line(*side) for side in sides(box(0, 0, *size))]
    buckets = defaultdict(list)
    for index, piece in enumerate(pieces):
        for key in _buckets(piece, size):
            buckets[key].append(index)

    exposed: dict[Line, list[Span]] = defaultdict(list)
    for index, piece in enumerate(pieces):
        for line, side in zip(borders[index], sides(piece), strict=True):
            x, y, _ = line
            start, end = (x * point.x + y * point.y for point in side)
            span = _inside(line, (start, end), whole_map)
            near = {other for key in _buckets(side, size) for other in buckets[key]} - {index}
            hidden = [_inside(line, span, borders[other]) for other in near]
            exposed[line] += _without(span, hidden)

    edges = [_ends(line, span) for line, spans in exposed.items() for span in _joined(spans)]
    return np.array(edges, dtype=np.float64).reshape(-1, 4).round(3)


def _line(start: Vec, end: Vec) -> Line:
    """Rounded, so that edges which continue one another get the very same line."""
    dx, dy = end.x - start.x, end.y - start.y
    length = math.hypot(dx, dy)
    x, y = round(dx / length, 12), round(dy / length, 12)
    return x, y, round(x * start.y - y * start.x, 6)


def _buckets(points: Sequence[Vec], size: Vec) -> Iterator[tuple[int, int]]:
    xs, ys = zip(*points, strict=True)
    return product(_bucket_range(xs, size.x), _bucket_range(ys, size.y))


def _bucket_range(values: Sequence[float], limit: float) -> range:
    low, high = max(min(values) - PROBE, 0), min(max(values) + PROBE, limit)
    return range(int(low // BUCKET), int(high // BUCKET) + 1)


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
