"""How well the player's eye sees each node of a view. What it cannot see is drawn darker."""

import numpy as np
import pygame
from numpy.typing import NDArray

from engine.api.scene import WHITE, Edge
from engine.common.geometry import Vec
from engine.common.spatial import Bounds
from engine.frontend.renderer.baking.baked_light import NODE_SPACING, BakedLight
from engine.frontend.renderer.baking.shadow_map import FULLY_SEEN, ShadowMap
from engine.frontend.renderer.look import OUT_OF_SIGHT
from engine.frontend.renderer.pixels import mixed, opaque

_SHADES = np.array(
    [
        int.from_bytes(mixed(OUT_OF_SIGHT, WHITE, seen / FULLY_SEEN))
        for seen in range(FULLY_SEEN + 1)
    ],
    np.uint32,
)


class LineOfSight:
    """Visibility from one eye, from 0 (hidden) to FULLY_SEEN. A point has its nearest node's."""

    def __init__(
        self,
        eye: Vec,
        nodes: tuple[int, int, int, int],
        occluders: tuple[Edge, ...],
        baked: BakedLight,
    ) -> None:
        left, top, width, height = nodes
        bounds = Bounds(
            left * NODE_SPACING,
            top * NODE_SPACING,
            (left + width) * NODE_SPACING,
            (top + height) * NODE_SPACING,
        )
        x = np.arange(bounds.left, bounds.right, NODE_SPACING, dtype=np.float32)
        y = np.arange(bounds.top, bounds.bottom, NODE_SPACING, dtype=np.float32)
        bounds = bounds.including(eye)
        edges = np.vstack([baked.edges_in(bounds), np.reshape(occluders, (-1, 4))])
        self._grid = ShadowMap(eye, edges, bounds).seen(x, y[:, None])
        self._corner = Vec((left - 0.5) * NODE_SPACING, (top - 0.5) * NODE_SPACING)
        self._size = width, height
        self.picture = opaque(self._size)  # to multiply the light by
        _SHADES.take(self._grid, out=pygame.surfarray.pixels2d(self.picture).T, mode="clip")

    def at(self, point: Vec) -> int:
        (width, height), corner = self._size, self._corner
        column, row = (
            int((point.x - corner.x) / NODE_SPACING),
            int((point.y - corner.y) / NODE_SPACING),
        )
        column = 0 if column < 0 else column if column < width else width - 1
        row = 0 if row < 0 else row if row < height else height - 1
        return self._grid.item(row, column)

    def at_each(self, points: NDArray[np.floating]) -> NDArray[np.uint8]:
        """`at`, for an [n, 2] array of points."""
        columns, rows = ((points - self._corner) * (1 / NODE_SPACING)).astype(np.intp).T
        nodes = np.ravel_multi_index((rows, columns), self._grid.shape, "clip")
        return np.asarray(self._grid.take(nodes))
