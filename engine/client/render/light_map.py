"""Lighting a view: all light is summed on a coarse grid, which is stretched and multiplied in."""

import pygame
from pygame import Rect, Surface

from engine.api.scene import Scene
from engine.client.render.baked_light import NODES_PER_TILE, STORED
from engine.client.render.camera import Camera
from engine.client.render.pixels import Scratch, grey, opaque, soften
from engine.client.render.shade import Shade
from engine.client.render.stage import Stage

BAND = 2  # rows of tiles that are stretched at once: so few stay in the processor's cache


class LightMap:
    """The light on the tiles in view. Whole tiles, so that it stays put as the view moves."""

    def __init__(self, camera: Camera, scene: Scene, stage: Stage) -> None:
        self._camera = camera
        self._tiles = tiles = camera.tiles().clip(stage.tiles)
        area = _nodes_of(tiles).inflate(2, 2)  # one more all round, for `soften` to spoil
        self.shade = None if scene.eye is None else Shade(scene.eye, area, stage.light)
        nodes = opaque(area.size)
        nodes.blit(stage.light.floor, (-area.x, -area.y))
        lit = False
        for light in scene.lights if scene.quality > 0 else ():
            lit |= stage.moving_lights.add(nodes, area.topleft, light, shadows=scene.quality > 1)
        if self.shade:
            nodes.blit(self.shade.picture(), (0, 0), None, pygame.BLEND_RGB_MULT)
        nodes.blit(stage.light.tops, (-area.x, -area.y))
        soften(nodes)
        # Light is stored at half strength, and one product can only darken. So whatever a moving
        # light gives beyond fully lit is a second product, in the few tiles that have any.
        self._nodes = nodes.subsurface((1, 1, area.width - 2, area.height - 2))
        self._excess = _excess(self._nodes) if lit and scene.quality > 1 else None
        _double(self._nodes)

    def apply(self, target: Surface, strip: Scratch, band: Scratch, patch: Scratch) -> None:
        if not self._tiles:
            return
        tile, (left, top) = self._camera.tile, self._corner(self._tiles)
        if self._excess:
            nodes, tiles = self._excess
            x, y = self._corner(tiles.move(self._tiles.topleft))
            glare = patch.surface((tiles.width * tile, tiles.height * tile))
            _stretch(_stretch(nodes, strip.surface((glare.width, nodes.height))), glare)
            glare.blit(target, (-x, -y), None, pygame.BLEND_RGB_MULT)
        wide = _stretch(self._nodes, strip.surface((self._tiles.width * tile, self._nodes.height)))
        shown = Rect(-left, 0, target.width, wide.height).clip(wide.get_rect())
        for row in range(0, self._tiles.height, BAND):
            rows = min(BAND, self._tiles.height - row)
            part = shown.x, row * NODES_PER_TILE, shown.width, rows * NODES_PER_TILE + 1
            light = _stretch(wide.subsurface(part), band.surface((shown.width, rows * tile)))
            target.blit(light, (left + shown.x, top + row * tile), None, pygame.BLEND_RGB_MULT)
        if self._excess:
            target.blit(glare, (x, y), None, pygame.BLEND_RGB_ADD)

    def _corner(self, tiles: Rect) -> tuple[int, int]:
        camera = self._camera
        return tiles.x * camera.tile - camera.left, tiles.y * camera.tile - camera.top


def _nodes_of(tiles: Rect) -> Rect:
    x, y, width, height = (side * NODES_PER_TILE for side in tiles)
    return Rect(x, y, width + 1, height + 1)


def _stretch(source: Surface, into: Surface) -> Surface:
    """Call it for one way at a time: pygame's own space between two passes is slow to get."""
    return pygame.transform.smoothscale(source, into.size, into)


def _double(nodes: Surface) -> None:
    nodes.blit(nodes.copy(), (0, 0), None, pygame.BLEND_RGB_ADD)


def _excess(nodes: Surface) -> tuple[Surface, Rect] | None:
    """The light beyond fully lit, cut down to the tiles that it reaches; and which those are."""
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
    return excess, tiles
