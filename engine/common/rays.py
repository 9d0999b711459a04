"""How far each of a fan of rays gets among a map's walls: for the PVS, and for shadows.

Points and directions are complex numbers, so that numpy handles x and y in one call.
"""

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import XY
from engine.common.maps.level import Edges

EDGE_ON = 1e-3  # square units: twice the area between the eye and an edge that hides nothing


class Fan:
    def __init__(self, directions: NDArray[np.complex128]) -> None:
        order = np.angle(directions).argsort()
        self._angles = np.angle(directions[order])
        self._mirrored = np.tile(directions[order].conj(), 2)  # twice round, for a run that wraps
        self._ranks = order.argsort()

    def nearness(self, eye: XY, edges: Edges) -> NDArray[np.float64]:
        """For each ray, one over the number of its lengths to the nearest wall; 0 if there is none.

        An edge is tested only against the run of rays between its ends. Two edges that share a
        corner agree on where their runs meet, so no ray slips between them.
        """
        corners = np.ascontiguousarray(edges).view(np.complex128) - complex(*eye)
        areas = (corners[:, 0].conj() * corners[:, 1]).imag
        facing = (areas < -EDGE_ON).nonzero()[0]
        corners = corners.take(facing, 0)
        slopes = (corners[:, 1] - corners[:, 0]) / areas.take(facing)
        last, first = self._angles.searchsorted(np.arctan2(corners.imag, corners.real)).T
        counts = (last - first) % len(self._angles)
        rays = (first + counts - counts.cumsum()).repeat(counts)
        rays += np.arange(len(rays))
        nearness = np.zeros(len(self._mirrored))
        np.maximum.at(nearness, rays, (self._mirrored.take(rays) * slopes.repeat(counts)).imag)
        return np.asarray(np.maximum(*nearness.reshape(2, -1))).take(self._ranks)
