"""Lighting a view: all light is summed on a coarse grid, which is stretched and multiplied in."""

import numpy as np
import pygame
from pygame import Surface

from engine.api.scene import WHITE, Scene
from engine.client.render.baked_light import CELL, NODES_PER_TILE
from engine.client.render.camera import Camera
from engine.client.render.pixels import Scratch, mixed, opaque, soften
from engine.client.render.sight import FULL, Sight
from engine.client.render.stage import Stage

OUT_OF_SIGHT = (100, 112, 142)  # what is left of the light there

_SHADES = np.array(
    [int.from_bytes(mixed(OUT_OF_SIGHT, WHITE, seen / FULL)) for seen in range(FULL + 1)], np.uint32
)


class LightMap:
    """The light on the tiles in view. Whole tiles, so that it stays put as the view moves."""

    def __init__(self, camera: Camera, scene: Scene, stage: Stage, sight: Sight | None) -> None:
        tiles = camera.tiles().clip(stage.tiles)
        self._place = pygame.Rect([side * camera.tile for side in tiles])
        self._place.move_ip(-camera.left, -camera.top)

        # One more node all round, for `soften` to spoil.
        corner = (tiles.x * NODES_PER_TILE - 1, tiles.y * NODES_PER_TILE - 1)
        nodes = opaque((tiles.width * NODES_PER_TILE + 3, tiles.height * NODES_PER_TILE + 3))
        nodes.blit(stage.light.floor, (-corner[0], -corner[1]))
        lit = False
        for light in scene.lights if scene.quality > 0 else ():
            lit |= stage.moving_lights.add(nodes, corner, light, shadows=scene.quality > 1)
        if sight:
            nodes.blit(_shade(nodes, corner, sight), (0, 0), None, pygame.BLEND_RGB_MULT)
        nodes.blit(stage.light.tops, (-corner[0], -corner[1]))

        # Light is stored at half strength. Doubling the nodes is nearly free, but stops at fully
        # lit; doubling the picture instead lets a moving light go beyond that.
        self._overbright = lit and scene.quality > 1
        if not self._overbright:
            nodes.blit(nodes.copy(), (0, 0), None, pygame.BLEND_RGB_ADD)
        soften(nodes)
        self._nodes = nodes.subsurface(nodes.get_rect().inflate(-2, -2))

    def apply(self, target: Surface, strip: Scratch, scratch: Scratch) -> None:
        if not self._place:
            return
        # One way at a time, for pygame's own space between the two passes is slow to get.
        wide = strip.surface((self._place.width, self._nodes.height))
        light = scratch.surface(self._place.size)
        pygame.transform.smoothscale(self._nodes, wide.size, wide)
        pygame.transform.smoothscale(wide, light.size, light)
        if self._overbright:
            light.blit(target, (-self._place.x, -self._place.y), None, pygame.BLEND_RGB_MULT)
            target.blit(light, self._place)
            target.blit(light, self._place, None, pygame.BLEND_RGB_ADD)
        else:
            target.blit(light, self._place, None, pygame.BLEND_RGB_MULT)


def _shade(nodes: Surface, corner: tuple[int, int], sight: Sight) -> Surface:
    x = np.arange(corner[0], corner[0] + nodes.width, dtype=np.float32) * CELL
    y = np.arange(corner[1], corner[1] + nodes.height, dtype=np.float32) * CELL
    shade = opaque(nodes.size)
    _SHADES.take(sight.seen(x, y[:, None]), out=pygame.surfarray.pixels2d(shade).T, mode="clip")
    return shade
