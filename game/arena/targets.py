"""A grid for finding quickly which players, props and solids are near a point, or in a shot's way.

Walls are not in it: they never move, and the engine's Collision traces against them.
"""

import math
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Generic, Protocol, TypeVar

from engine.api import Collision, Vec
from game.roster import RosterEntry
from game.shared.shapes import Shape

CELL = 128  # units
NEARBY = 64  # units: a target is listed in each cell that comes this close to it
SHORT_MOVE = 30  # units: a shot no longer than this can hit only what is listed in its own cell
MAX_REMOVED = 16


class Hittable(Protocol):
    """What the grid needs to know of a `Target`, which is in match.py."""

    origin: Vec
    extent: float
    blocks_players: bool

    @property
    def obstacle(self) -> Shape | None: ...

    def stops(self, shooter: RosterEntry | None) -> bool: ...


T = TypeVar("T", bound=Hittable)
CellRange = tuple[int, int, int, int]  # first and last column, first and last row


class TargetGrid(Generic[T]):
    def __init__(self, collision: Collision) -> None:
        self._collision = collision
        self._cells: dict[tuple[int, int], list[T]] = {}
        self._spans: dict[T, CellRange] = {}  # every target, and the cells that list it
        # Props and solids that are destroyed. A shooter's screen may still show one in the way.
        self.lately_removed: deque[T] = deque(maxlen=MAX_REMOVED)

    def __iter__(self) -> Iterator[T]:
        return iter(self._spans)

    def place(self, target: T) -> None:
        """Add a target, or take note that it has moved."""
        x, y = math.floor(target.origin.x), math.floor(target.origin.y)
        reach = NEARBY + math.ceil(target.extent)
        span = (x - reach) // CELL, (x + reach) // CELL, (y - reach) // CELL, (y + reach) // CELL
        if span != self._spans.get(target):
            self._unlist(target)
            self._spans[target] = span
            for cell in _cells(span):
                self._cells.setdefault(cell, []).append(target)

    def remove(self, target: T) -> None:
        self._unlist(target)
        del self._spans[target]

    def near(self, point: Vec) -> Iterable[T]:
        """Every target within NEARBY of a point, and perhaps some that are further."""
        return self._cells.get((math.floor(point.x) // CELL, math.floor(point.y) // CELL), ())

    def within(self, point: Vec, radius: float) -> list[T]:
        """The targets whose centres are within `radius` of a point, plus their `extent`."""
        pool = self.near(point) if radius <= NEARBY else self._spans
        return [each for each in pool if math.dist(each.origin, point) <= radius + each.extent]

    def around(self, target: T, radius: float) -> list[T]:
        """The other targets that are `within` this distance of one, and may stand in its way."""
        origin = target.origin
        found = []
        for each in self.near(origin) if radius <= NEARBY else self._spans:
            if each is target or not each.blocks_players:
                continue
            if math.dist(each.origin, origin) <= radius + each.extent:
                found.append(each)
        return found

    def is_free(self, point: Vec, radius: float) -> bool:
        """Whether a circle here would overlap no player and no prop."""
        shapes = (each.obstacle for each in self.near(point) if each.blocks_players)
        return not any(shape and shape.overlap(point, radius) for shape in shapes)

    def along(
        self, start: Vec, end: Vec, shooter: RosterEntry | None, radius: float = 0
    ) -> list[tuple[float, T]]:
        """The targets that a shot from `start` to `end` would hit, nearest first.

        Each comes with the fraction of the way, from 0 to 1, at which the shot touches it.
        """
        length = math.dist(start, end)
        reach = length + (NEARBY - SHORT_MOVE)
        pool = self.near(start) if length <= SHORT_MOVE else self._spans
        shapes = [
            (target, target.obstacle)
            for target in pool
            if math.dist(start, target.origin) < reach + target.extent and target.stops(shooter)
        ]
        return self.hits_among(shapes, start, end, radius) if shapes else []

    def hits_among(
        self, shapes: Iterable[tuple[T, Shape | None]], start: Vec, end: Vec, radius: float
    ) -> list[tuple[float, T]]:
        """Like `along`, for targets with the shapes given, which may be those of the past."""
        hits = []
        for target, shape in shapes:
            if not shape or (fraction := shape.entry(start, end, radius)) is None:
                continue
            # A shot that touches only by its width must not do so through a thin wall.
            grazed = shape.entry(start, end) is None
            point = start.interpolate_to(end, fraction)
            if not (grazed and self._collision.trace(point, shape.origin)):
                hits.append((fraction, target))
        return sorted(hits, key=lambda each: each[0])

    def _unlist(self, target: T) -> None:
        if span := self._spans.get(target):
            for cell in _cells(span):
                self._cells[cell].remove(target)


def _cells(span: CellRange) -> set[tuple[int, int]]:
    left, right, top, bottom = span
    return set(product(range(left, right + 1), range(top, bottom + 1)))
