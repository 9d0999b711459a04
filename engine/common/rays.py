"""How far each of a fan of rays gets among a map's walls: for the PVS, and for shadows."""

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import XY
from engine.common.maps.level import Edges

BATCH = 32  # edges tested at once, which bounds the memory for any map
OVERLAP = 1e-4  # of an edge's length, so that no ray slips between two that share a corner

# From an edge's (x1, y1, x2, y2), the factors of a ray's (x, y) that give a and b: see below.
_A = np.array([[0, 0], [0, 0], [0, -1], [1, 0]])
_B = np.array([[0, 1], [-1, 0], [0, 0], [0, 0]])
_STEEP = 1e6
_TERMS = np.array([_A + _B, *(_STEEP * (each + OVERLAP * (_A + _B)) for each in (_A, _B))])


def wall_nearness(eye: XY, edges: Edges, rays: NDArray[np.float32]) -> NDArray[np.float32]:
    """One over the distance to the nearest wall along each of `rays`, [2, n]; 0 if there is none.

    Write a ray as a * start + b * end. It meets the edge if neither a nor b is negative, at a
    distance of 1 / (a + b). Made steep, a and b are the least of the three only for a miss.
    """
    edges = edges - (*eye, *eye)
    cross = edges[:, 0] * edges[:, 3] - edges[:, 1] * edges[:, 2]
    facing = (cross < -1e-3).nonzero()[0]
    terms = (edges.take(facing, 0) / cross.take(facing)[:, None] @ _TERMS).astype(np.float32)
    nearness = np.zeros(rays.shape[1], np.float32)
    for first in range(0, len(facing), BATCH):
        met, a, b = terms[:, first : first + BATCH] @ rays
        np.minimum(met, np.minimum(a, b, out=a), out=met)
        np.maximum(nearness, np.maximum.reduce(met), out=nearness)
    return nearness
