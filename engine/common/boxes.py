"""Finding which of a map's many edges or solids lie in a rectangle."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import XY
from engine.common.maps.level import Edges


class Bounds(NamedTuple):
    """A rectangle of the map, in units."""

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
        left, top, right, bottom = bounds
        within = self._sides <= np.array([[right], [bottom], [-left], [-top]])
        return np.asarray(np.logical_and.reduce(within)).nonzero()[0]
