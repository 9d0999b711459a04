"""Two searches of a map's walls, in numpy, which the PVS and the renderer's shadows both use.

BoxIndex finds the walls that lie in a rectangle. RayFan finds how far rays get among them.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import XY
from engine.common.maps.level import Edges

# An edge that is seen end-on hides nothing. It is skipped if the triangle that it makes with the
# eye has less than half of this area, in square units.
EDGE_ON = 1e-3


class Bounds(NamedTuple):
    """A rectangle of the map, given by its four sides in units."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, point: XY, reach: float) -> "Bounds":
        return cls(point[0] - reach, point[1] - reach, point[0] + reach, point[1] + reach)

    def including(self, point: XY) -> "Bounds":
        x, y = point
        return Bounds(min(self.left, x), min(self.top, y), max(self.right, x), max(self.bottom, y))


class BoxIndex:
    """The bounding boxes of many shapes, arranged so that all are tested at once."""

    def __init__(self, lows: NDArray[np.float64], highs: NDArray[np.float64]) -> None:
        # Negating the far sides turns all four overlap tests into one comparison.
        self._sides = np.ascontiguousarray(np.hstack([lows, -highs]).T)

    @classmethod
    def of_edges(cls, edges: Edges) -> "BoxIndex":
        starts, ends = edges[:, :2], edges[:, 2:]
        return cls(np.minimum(starts, ends), np.maximum(starts, ends))

    @classmethod
    def of_polygons(cls, polygons: Iterable[Sequence[XY]]) -> "BoxIndex":
        axes = (zip(*points, strict=True) for points in polygons)
        boxes = np.array([(min(xs), min(ys), max(xs), max(ys)) for xs, ys in axes]).reshape(-1, 4)
        return cls(boxes[:, :2], boxes[:, 2:])

    def touching(self, bounds: Bounds) -> NDArray[np.intp]:
        """The indices of the shapes whose boxes overlap `bounds`."""
        left, top, right, bottom = bounds
        within = self._sides <= np.array([[right], [bottom], [-left], [-top]])
        return np.asarray(np.logical_and.reduce(within)).nonzero()[0]


class RayFan:
    """A fixed set of directions, in which rays are cast from any point.

    Points and directions are complex numbers, so that numpy handles x and y in one call.
    """

    def __init__(self, directions: NDArray[np.complex128]) -> None:
        order = np.angle(directions).argsort()
        self._angles = np.angle(directions[order])
        # They are listed twice, so that the rays that meet an edge are one slice even across 180°.
        self._conjugates = np.tile(directions[order].conj(), 2)
        self._ranks = order.argsort()  # to give the results in the caller's order

    def inverse_distances(self, eye: XY, edges: Edges) -> NDArray[np.float64]:
        """For each ray, 1 / the distance to the nearest wall, or 0 if it meets none.

        Distance is counted in lengths of the ray's direction vector. An edge is tested only
        against the rays between its two ends. Edges that share a corner agree on which rays lie
        each side of it, so no ray slips between them.
        """
        corners = np.ascontiguousarray(edges).view(np.complex128) - complex(*eye)
        areas = (corners[:, 0].conj() * corners[:, 1]).imag
        facing = (areas < -EDGE_ON).nonzero()[0]
        corners = corners.take(facing, 0)
        # A ray's inverse distance to an edge's line is its cross product with the edge's slope.
        slopes = (corners[:, 1] - corners[:, 0]) / areas.take(facing)
        last, first = self._angles.searchsorted(np.arctan2(corners.imag, corners.real)).T
        counts = (last - first) % len(self._angles)
        # List each edge's rays, one edge after another, with no loop in Python.
        rays = (first + counts - counts.cumsum()).repeat(counts)
        rays += np.arange(len(rays))
        inverse_distances = np.zeros(len(self._conjugates))
        np.maximum.at(
            inverse_distances, rays, (self._conjugates.take(rays) * slopes.repeat(counts)).imag
        )
        return np.asarray(np.maximum(*inverse_distances.reshape(2, -1))).take(self._ranks)
