"""Lighting a view: all light is summed on a coarse grid, which is stretched and multiplied in."""

from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from engine.api.scene import Scene
from engine.frontend.renderer.software.baked_light import NODES_PER_TILE, STORED
from engine.frontend.renderer.software.camera import Camera
from engine.frontend.renderer.software.pixels import Scratch, grey, opaque, soften
from engine.frontend.renderer.software.stage import Stage
from engine.frontend.renderer.software.stamps import Blit

BAND_PIXELS = 140_000  # drawn and lit at once: so few stay in the processor's cache in between


class Workspace(NamedTuple):
    """Where light is stretched: first across into a strip, then down into a band."""

    strip: Scratch
    band: Scratch


class LightMap:
    """The light on the tiles in view. Whole tiles, so that it stays put as the view moves."""

    def __init__(self, camera: Camera, scene: Scene, stage: Stage) -> None:
        self._camera = camera
        self._tiles = tiles = camera.tiles().clip(stage.tiles)
        area = _nodes_of(tiles).inflate(2, 2)  # one more all round, for `soften` to spoil
        self.shade = (
            None if scene.eye is None else stage.shades[scene.eye, (*area.topleft, *area.size)]
        )
        nodes = opaque(area.size)
        nodes.blit(stage.light.floor, (-area.x, -area.y))
        lit = False
        for light in scene.lights if scene.quality > 0 else ():
            lit |= stage.moving_lights.add(nodes, area.topleft, light, shadows=scene.quality > 1)
        if self.shade:
            nodes.blit(self.shade.picture, (0, 0), None, pygame.BLEND_RGB_MULT)
        nodes.blit(stage.light.tops, (-area.x, -area.y))
        soften(nodes)
        # Light is stored at half strength, and one product can only darken. So whatever a moving
        # light gives beyond fully lit is a second product, in the few tiles that have any.
        self._nodes = nodes.subsurface((1, 1, area.width - 2, area.height - 2))
        self._excess = _excess(self._nodes, tiles) if lit and tiles and scene.quality > 1 else None
        _double(self._nodes)

    def draw(self, target: Surface, unlit: list[Blit], space: Workspace, spare: Workspace) -> None:
        """Draw these, under the light."""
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
    """The nodes of some tiles, stretched across but not yet down.

    pygame can do both at once, but its own space between the two passes is slow to get.
    """

    def __init__(self, nodes: Surface, tiles: Rect, camera: Camera, space: Workspace) -> None:
        self._tiles, self._camera, self._band = tiles, camera, space.band
        self._wide = space.strip.surface((tiles.width * camera.tile, nodes.height))
        pygame.transform.smoothscale(nodes, self._wide.size, self._wide)
        left = tiles.left * camera.tile - camera.left
        self._skipped, self._left = max(0, -left), max(0, left)  # pixels
        self._width = min(self._wide.width - self._skipped, camera.width - self._left)

    def stretched(self, first: int, end: int) -> Blit | None:
        """What it has of these rows of tiles."""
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


def _double(nodes: Surface) -> None:
    nodes.blit(nodes.copy(), (0, 0), None, pygame.BLEND_RGB_ADD)


def _excess(nodes: Surface, of: Rect) -> tuple[Surface, Rect] | None:
    """The light beyond fully lit on the nodes `of` some tiles, and the fewer that it reaches."""
    excess = nodes.copy()
    excess.fill(grey(STORED), None, pygame.BLEND_RGB_SUB)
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
    return excess, tiles.move(of.topleft)
