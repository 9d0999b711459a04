"""How well the eye sees each node of a view's light map."""

import numpy as np
import pygame
from numpy.typing import NDArray

from engine.api.scene import WHITE
from engine.common.boxes import Bounds
from engine.common.geometry import Vec
from engine.frontend.renderer.software.baked_light import CELL, BakedLight
from engine.frontend.renderer.software.pixels import mixed, opaque
from engine.frontend.renderer.software.sight import FULL, Sight

OUT_OF_SIGHT = (100, 112, 142)  # what is left of the light there

_SHADES = np.array(
    [int.from_bytes(mixed(OUT_OF_SIGHT, WHITE, seen / FULL)) for seen in range(FULL + 1)], np.uint32
)


class Shade:
    """A place is seen as well as its nearest node is: from 0, hidden, to FULL."""

    def __init__(self, eye: Vec, nodes: tuple[int, int, int, int], baked: BakedLight) -> None:
        left, top, width, height = nodes
        bounds = Bounds(left * CELL, top * CELL, (left + width) * CELL, (top + height) * CELL)
        x = np.arange(bounds.left, bounds.right, CELL, dtype=np.float32)
        y = np.arange(bounds.top, bounds.bottom, CELL, dtype=np.float32)
        bounds = bounds.including(eye)
        self._grid = Sight(eye, baked.edges_in(bounds), bounds).seen(x, y[:, None])
        self._corner = Vec((left - 0.5) * CELL, (top - 0.5) * CELL)
        self._size = width, height
        self.picture = opaque(self._size)  # to multiply the light by
        _SHADES.take(self._grid, out=pygame.surfarray.pixels2d(self.picture).T, mode="clip")

    def at(self, point: Vec) -> int:
        (width, height), corner = self._size, self._corner
        column, row = int((point.x - corner.x) / CELL), int((point.y - corner.y) / CELL)
        column = 0 if column < 0 else column if column < width else width - 1
        row = 0 if row < 0 else row if row < height else height - 1
        return self._grid.item(row, column)

    def over(self, points: NDArray[np.floating]) -> NDArray[np.uint8]:
        """For each of [n, 2]."""
        columns, rows = ((points - self._corner) * (1 / CELL)).astype(np.intp).T
        nodes = np.ravel_multi_index((rows, columns), self._grid.shape, "clip")
        return np.asarray(self._grid.take(nodes))
