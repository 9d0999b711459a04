"""Cutting any simple polygon into convex pieces, which is all that collision can use."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from engine.common.geometry import Vec
from engine.common.maps.level import MapError

Polygon = tuple[Vec, ...]

# Corners are rounded to this many steps a unit. That hides the last bit of sin and cos, which
# differs between systems, and makes the arithmetic below exact.
STEPS = 64


def snap(point: Vec) -> Vec:
    return Vec(round(point.x * STEPS) / STEPS, round(point.y * STEPS) / STEPS)


def box(x: float, y: float, width: float, height: float) -> Polygon:
    return Vec(x, y), Vec(x + width, y), Vec(x + width, y + height), Vec(x, y + height)


def sides(points: Sequence[Vec]) -> Iterator[tuple[Vec, Vec]]:
    return zip(points, (*points[1:], *points[:1]), strict=True)


def convex_pieces(outline: Iterable[Vec]) -> list[Polygon]:
    """Pieces that wind clockwise on screen. An outline with no area has none."""
    points = _without_straights([snap(point) for point in outline])
    if any(_cross(*one, *other) for one, other in combinations(sides(points), 2)):
        raise MapError("its outline crosses itself; draw it as two shapes")
    if sum(start.cross(end) for start, end in sides(points)) < 0:
        points.reverse()
    pieces = []
    while points:
        piece, points = _cut_off_piece(points)
        pieces.append(piece)
    return pieces


def _bend(a: Vec, b: Vec, c: Vec) -> float:
    """Positive where the path a, b, c turns right on screen."""
    return float((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x))


def _cross(a: Vec, b: Vec, c: Vec, d: Vec) -> bool:
    return _bend(a, b, c) * _bend(a, b, d) < 0 and _bend(c, d, a) * _bend(c, d, b) < 0


def _bends(points: Sequence[Vec]) -> list[float]:
    return [_bend(points[i - 1], *side) for i, side in enumerate(sides(points))]


def _without_straights(points: list[Vec]) -> list[Vec]:
    while 0 in (bends := _bends(points)):
        del points[bends.index(0)]
    return points


def _cut_off_piece(points: list[Vec]) -> tuple[Polygon, list[Vec]]:
    """Ear clipping, where an ear takes in further corners for as long as it stays convex."""
    if min(_bends(points)) > 0:
        return tuple(points), []
    for start in range(len(points)):
        ring = points[start:] + points[:start]
        taken = 2
        while taken < len(ring) and _can_take(ring, taken):
            taken += 1
        if taken > 2:
            return tuple(ring[:taken]), _without_straights([ring[0], *ring[taken - 1 :]])
    raise MapError("its outline overlaps itself; draw it as two shapes")


def _can_take(ring: list[Vec], index: int) -> bool:
    """Whether an ear of the corners before `index` stays convex and empty with that one added."""
    ear = first, last, new = ring[0], ring[index - 1], ring[index]
    if min(_bend(ring[index - 2], last, new), _bend(*ear), _bend(new, first, ring[1])) <= 0:
        return False
    return not any(
        point not in ear and all(_bend(*side, point) >= 0 for side in sides(ear))
        for point in ring[index + 1 :]
    )
