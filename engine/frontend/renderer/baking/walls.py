"""Makes walls look tall: it adds shadows on the floor, and a face and a bevel to each wall.

Faces and bevels are drawn inside a wall's footprint, so players collide with just what they see.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from engine.api.scene import WHITE
from engine.common.geometry import XY
from engine.common.maps.level import Colour, Edges, Level
from engine.common.spatial import BoxIndex
from engine.frontend.renderer.baking.baked_light import NODES_PER_TILE
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.pixels import blur, opaque
from engine.frontend.renderer.shapes import polygon


class Fill(NamedTuple):
    colour: Colour
    alpha: float


FACE_HEIGHT = 11.0  # units of a wall's south side that show
FACE = Fill((44, 54, 76), 0.9)
FACE_SHEEN = Fill((130, 155, 195), 0.3)  # its upper half
FACE_FOOT = Fill((4, 6, 10), 0.55)
BEVEL_WIDTH = 1.6  # units
BEVEL = (214, 230, 255)
BEVEL_ALPHAS = (0.3, 0.55)  # facing away from the light in the north west, and towards it
LIP_ALPHA = 0.6  # the bevel above a face
PLAIN_WALL = Fill((92, 104, 126), 1.0)
PLAIN_GLASS = Fill((120, 205, 240), 0.3)
GLASS_EDGES = ((4.0, Fill((130, 220, 255), 0.2)), (1.3, Fill((215, 247, 255), 0.85)))  # by width

CONTACT_SHADOW = (120, 124, 140)  # the light that is left on the floor under a wall
CAST_SHADOW = (166, 170, 186)
CAST_OFFSET = (1, 2)  # nodes


class WallPainter:
    """Paints over the tiles of a chunk. It also fills in the walls that have no picture."""

    def __init__(self, level: Level, walls: NDArray[np.bool_]) -> None:
        self._level = level
        self._shadows = _floor_shadows(walls)
        self._solids = BoxIndex.of_polygons(solid.points for solid in level.solids)
        self._wall_edges = BoxIndex.of_edges(level.wall_edges)
        self._glass_edges = BoxIndex.of_edges(level.glass_edges)
        south = level.wall_edges[level.wall_edges[:, 0] > level.wall_edges[:, 2]]
        self._lifts: dict[XY, float] = {}  # how far each corner of a wall's top is drawn up
        for x1, y1, x2, y2 in south.tolist():
            self._lifts[x1, y1] = self._lifts[x2, y2] = FACE_HEIGHT

    def draw(self, target: Surface, camera: PixelCamera) -> None:
        """The camera must show whole tiles."""
        bounds = camera.bounds(2 * FACE_HEIGHT)
        solids = [self._level.solids[index] for index in self._solids.touching(bounds)]
        shadows = self._stretched_shadows(camera)
        for solid in solids:
            if not solid.glass:
                _paint(shadows, camera, solid.points, Fill(WHITE, 1))
        target.blit(shadows, (0, 0), None, pygame.BLEND_RGB_MULT)
        for solid in solids:
            if not solid.has_picture:
                _paint(target, camera, solid.points, PLAIN_GLASS if solid.glass else PLAIN_WALL)
        for start, end in _ends(self._level.glass_edges[self._glass_edges.touching(bounds)]):
            for width, fill in GLASS_EDGES:
                _paint(target, camera, _band(start, end, width, camera), fill)
        edges = list(_ends(self._level.wall_edges[self._wall_edges.touching(bounds)]))
        for start, end in edges:
            if start[0] > end[0]:
                _draw_face(target, camera, start, end)
        for start, end in edges:
            self._draw_bevel(target, camera, start, end)

    def _stretched_shadows(self, camera: PixelCamera) -> Surface:
        left, top, width, height = (side * NODES_PER_TILE for side in camera.tiles())
        nodes = opaque((width + 1, height + 1), WHITE)
        nodes.blit(self._shadows, (-left, -top))
        return pygame.transform.smoothscale(nodes, (camera.width, camera.height))

    def _draw_bevel(self, target: Surface, camera: PixelCamera, start: XY, end: XY) -> None:
        (x1, y1), (x2, y2) = start, end
        if x1 > x2:
            alpha = LIP_ALPHA
        else:
            towards_light = (x2 - x1 + y1 - y2) / math.dist(start, end)
            alpha = float(np.interp(towards_light, (-1, 1), BEVEL_ALPHAS))
        if x1 >= x2:
            start, end = (x1, y1 - self._lifts.get(start, 0)), (x2, y2 - self._lifts.get(end, 0))
        if start != end:
            _paint(target, camera, _band(start, end, BEVEL_WIDTH, camera), Fill(BEVEL, alpha))


def _draw_face(target: Surface, camera: PixelCamera, start: XY, end: XY) -> None:
    (x1, y1), (x2, y2) = start, end
    for low, high, fill in ((0, 1, FACE), (0.55, 1, FACE_SHEEN), (0, 0.2, FACE_FOOT)):
        foot, head = low * FACE_HEIGHT, high * FACE_HEIGHT
        corners = [(x1, y1 - foot), (x2, y2 - foot), (x2, y2 - head), (x1, y1 - head)]
        _paint(target, camera, corners, fill)


def _band(start: XY, end: XY, width: float, camera: PixelCamera) -> list[XY]:
    """A strip along the solid side of an edge, a whole number of pixels wide."""
    (x1, y1), (x2, y2) = start, end
    reach = max(1, round(width * camera.zoom)) / camera.zoom / math.dist(start, end)
    x, y = (y1 - y2) * reach, (x2 - x1) * reach
    return [start, end, (x2 + x, y2 + y), (x1 + x, y1 + y)]


def _paint(target: Surface, camera: PixelCamera, points: Sequence[XY], fill: Fill) -> None:
    polygon(target, [camera.project(point) for point in points], *fill)


def _ends(edges: Edges) -> Iterator[tuple[XY, XY]]:
    return (((x1, y1), (x2, y2)) for x1, y1, x2, y2 in edges.tolist() if (x1, y1) != (x2, y2))


def _floor_shadows(walls: NDArray[np.bool_]) -> Surface:
    """The light that reaches each node: less close to a wall, and less to its south east."""
    margin = 4  # nodes, which `blur` spoils
    padded = np.pad(walls, margin, mode="edge")
    shadows = opaque((padded.shape[0], padded.shape[1]), WHITE)
    pixels = pygame.surfarray.pixels2d(shadows)
    pixels[np.roll(padded, CAST_OFFSET, axis=(0, 1))] = shadows.map_rgb(CAST_SHADOW)
    pixels[padded] = shadows.map_rgb(CONTACT_SHADOW)
    del pixels  # it locks the surface
    blur(shadows)
    return shadows.subsurface((margin, margin), walls.shape)
