"""Lights one view for one frame.

Baked light, moving lights and the shade over what the eye cannot see are combined on the coarse
grid of nodes. That is stretched to the size of the view, and the picture is multiplied by it.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from engine.api.scene import Edge, Scene
from engine.common.geometry import Vec
from engine.frontend.renderer.baking.baked_light import NODES_PER_TILE, STORED_STRENGTH
from engine.frontend.renderer.baking.baked_map import BakedMap
from engine.frontend.renderer.cache import Cache
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.pixels import Blit, ScratchSurface, blur, grey, opaque
from engine.frontend.renderer.software.line_of_sight import LineOfSight
from engine.frontend.renderer.software.moving_lights import MovingLights

BAND_PIXELS = 140_000  # a view is drawn and lit in bands that fit the processor's cache
LINES_OF_SIGHT_KEPT = 4  # one for each view, which is used again while its eye stays still

SightKey = tuple[Vec, tuple[int, int, int, int], tuple[Edge, ...]]  # eye, nodes and occluders


class StretchBuffers(NamedTuple):
    """Scratch surfaces for stretching light: first sideways into `strip`, then down into `band`."""

    strip: ScratchSurface
    band: ScratchSurface


class MapLighting:
    """What is cached of one map's moving lights and lines of sight."""

    def __init__(self, baked: BakedMap) -> None:
        self.baked, self.moving_lights = baked, MovingLights(baked.light)
        self.lines_of_sight = Cache[SightKey, LineOfSight](
            lambda key: LineOfSight(*key, baked.light), LINES_OF_SIGHT_KEPT
        )


class LightMap:
    """The light on the tiles in view. It covers whole tiles, so scrolling does not shift it."""

    def __init__(
        self, camera: PixelCamera, scene: Scene, lighting: MapLighting, brightness: float
    ) -> None:
        self._camera, baked = camera, lighting.baked
        baked.finish()
        self._tiles = tiles = camera.tiles().clip(baked.tiles)
        area = _nodes_of(tiles).inflate(2, 2)  # `blur` spoils the outermost nodes
        occluders = tuple(scene.occluders)
        self.sight = (
            None
            if scene.eye is None
            else lighting.lines_of_sight[scene.eye, (*area.topleft, *area.size), occluders]
        )
        nodes = opaque(area.size)
        nodes.blit(baked.light.floor, (-area.x, -area.y))
        lit, shadows = False, scene.quality > 1
        for light in scene.lights if scene.quality > 0 else ():
            lit |= lighting.moving_lights.add(nodes, area.topleft, light, shadows, occluders)
        if self.sight:
            nodes.blit(self.sight.picture, (0, 0), None, pygame.BLEND_RGB_MULT)
        nodes.blit(baked.light.tops, (-area.x, -area.y))
        blur(nodes)
        if brightness != 1:
            _brighten(nodes, brightness)
        # Multiplying by light can only darken. Light beyond full brightness, from a blast, takes a
        # second multiplication whose result is added. It is done only for the tiles that have any.
        self._nodes = nodes.subsurface((1, 1, area.width - 2, area.height - 2))
        self._excess = _excess(self._nodes, tiles) if lit and tiles and shadows else None
        _double(self._nodes)

    def draw(
        self, target: Surface, unlit: list[Blit], space: StretchBuffers, spare: StretchBuffers
    ) -> None:
        """Draw the `unlit` blits, and light them."""
        camera = self._camera
        light = _Strip(self._nodes, self._tiles, camera, space)
        excess = self._excess and _Strip(*self._excess, camera, spare)
        tiles, rows = camera.tiles(), max(1, BAND_PIXELS // (camera.width * camera.tile))
        for row in range(tiles.top, tiles.bottom, rows):
            target.set_clip((0, row * camera.tile - camera.top, camera.width, rows * camera.tile))
            target.fblits(unlit)
            if glare := excess and excess.stretched(row, row + rows):
                picture, (x, y) = glare
                picture.blit(target, (-x, -y), None, pygame.BLEND_RGB_MULT)
            if lit := light.stretched(row, row + rows):
                target.blit(*lit, None, pygame.BLEND_RGB_MULT)
            if glare:
                target.blit(*glare, None, pygame.BLEND_RGB_ADD)
        target.set_clip(None)


class _Strip:
    """The light on some tiles, stretched to the view's width but not yet to its height.

    pygame can stretch both ways in one call, but it allocates a buffer each time, which is slow.
    """

    def __init__(
        self, nodes: Surface, tiles: Rect, camera: PixelCamera, space: StretchBuffers
    ) -> None:
        self._tiles, self._camera, self._band = tiles, camera, space.band
        self._wide = space.strip.surface((tiles.width * camera.tile, nodes.height))
        pygame.transform.smoothscale(nodes, self._wide.size, self._wide)
        left = tiles.left * camera.tile - camera.left
        self._skipped, self._left = max(0, -left), max(0, left)  # pixels
        self._width = min(self._wide.width - self._skipped, camera.width - self._left)

    def stretched(self, first: int, end: int) -> Blit | None:
        """The light on the rows of tiles from `first` up to `end`, at full size."""
        tiles, camera = self._tiles, self._camera
        first, end = max(first, tiles.top), min(end, tiles.bottom)
        if end <= first or self._width <= 0:
            return None
        top, height = (first - tiles.top) * NODES_PER_TILE, (end - first) * NODES_PER_TILE + 1
        part = self._wide.subsurface(self._skipped, top, self._width, height)
        picture = self._band.surface((self._width, (end - first) * camera.tile))
        pygame.transform.smoothscale(part, picture.size, picture)
        return picture, (self._left, first * camera.tile - camera.top)


def _nodes_of(tiles: Rect) -> Rect:
    x, y, width, height = (side * NODES_PER_TILE for side in tiles)
    return Rect(x, y, width + 1, height + 1)


def _brighten(nodes: Surface, brightness: float) -> None:
    channels = np.asarray(nodes.get_view("0"))
    channels[:] = _brightness_table(brightness).take(channels)


@lru_cache(1)
def _brightness_table(brightness: float) -> NDArray[np.uint8]:
    """What each stored level of light becomes."""
    light = np.arange(256) / (255 * STORED_STRENGTH)
    light = np.where(light < 1, light ** (1 / brightness), light)
    return (light * (255 * STORED_STRENGTH)).round().astype(np.uint8)


def _double(nodes: Surface) -> None:
    nodes.blit(nodes.copy(), (0, 0), None, pygame.BLEND_RGB_ADD)


def _excess(nodes: Surface, covered: Rect) -> tuple[Surface, Rect] | None:
    """The light beyond full brightness, and the tiles that have any. `nodes` covers `covered`."""
    excess = nodes.copy()
    excess.fill(grey(STORED_STRENGTH), None, pygame.BLEND_RGB_SUB)
    pixels = pygame.surfarray.pixels2d(excess) & 0xFFFFFF
    if not len(columns := pixels.any(axis=1).nonzero()[0]):
        return None
    rows = pixels.any(axis=0).nonzero()[0]
    left, top = (max(0, int(each[0]) - 1) // NODES_PER_TILE for each in (columns, rows))
    right = min(int(columns[-1]), nodes.width - 2) // NODES_PER_TILE + 1
    bottom = min(int(rows[-1]), nodes.height - 2) // NODES_PER_TILE + 1
    tiles = Rect(left, top, right - left, bottom - top)
    excess = excess.subsurface(_nodes_of(tiles))
    _double(excess)
    return excess, tiles.move(covered.topleft)
