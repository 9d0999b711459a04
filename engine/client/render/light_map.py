"""Lighting a view: all light is summed on a coarse grid, which is stretched and multiplied in."""

import numpy as np
import pygame
from pygame import Surface

from engine.api.scene import WHITE, Scene
from engine.client.render.baked_light import CELL, NODES_PER_TILE, STORED, BakedLight
from engine.client.render.camera import Camera
from engine.client.render.moving_lights import MovingLights
from engine.client.render.pixels import Scratch, grey, mixed, opaque, soften
from engine.client.render.sight import FULL, Sight

OUT_OF_SIGHT = (100, 112, 142)  # what is left of the light there
LIGHT_MARGIN = 256  # units outside the view within which walls cast shadows into it


class LightMap:
    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._moving = MovingLights()
        pack = opaque((1, 1)).map_rgb
        shades = [pack(mixed(OUT_OF_SIGHT, WHITE, seen / FULL)) for seen in range(FULL + 1)]
        self._shades = np.array(shades, np.uint32)

    def apply(
        self, target: Surface, camera: Camera, scene: Scene, baked: BakedLight, sight: Sight | None
    ) -> None:
        # The grid covers whole tiles, so each node keeps its pixel of the map as the view moves.
        # It has one more node all round for `soften` to spoil.
        tile = camera.tile
        column, row = camera.left // tile, camera.top // tile
        columns, rows = -(-camera.width // tile) + 1, -(-camera.height // tile) + 1
        corner = (column * NODES_PER_TILE - 1, row * NODES_PER_TILE - 1)
        nodes = opaque((columns * NODES_PER_TILE + 3, rows * NODES_PER_TILE + 3), grey(STORED))

        nodes.set_clip(baked.floor.get_rect().move(-corner[0], -corner[1]))  # the void is unlit
        nodes.blit(baked.floor, (-corner[0], -corner[1]))
        if scene.quality > 0 and scene.lights:
            edges = []
            if scene.quality > 1:
                edges = baked.edges_in(camera.bounds(LIGHT_MARGIN)).tolist()
            for light in scene.lights:
                self._moving.add(nodes, corner, light, edges)
        if sight:
            nodes.blit(self._shade(nodes, corner, sight), (0, 0), None, pygame.BLEND_RGB_MULT)
        nodes.blit(baked.tops, (-corner[0], -corner[1]))
        soften(nodes)

        light_map = self._scratch.surface((columns * tile, rows * tile))
        inner = nodes.subsurface(nodes.get_rect().inflate(-2, -2))
        pygame.transform.smoothscale(inner, light_map.size, light_map)
        place = (column * tile - camera.left, row * tile - camera.top)
        target.blit(light_map, place, None, pygame.BLEND_RGB_MULT)
        # Doubling undoes STORED. pygame adds a copy faster than it adds a surface to itself.
        light_map.blit(target)
        target.blit(light_map, (0, 0), None, pygame.BLEND_RGB_ADD)

    def _shade(self, nodes: Surface, corner: tuple[int, int], sight: Sight) -> Surface:
        x = np.arange(corner[0], corner[0] + nodes.width, dtype=np.float32) * CELL
        y = np.arange(corner[1], corner[1] + nodes.height, dtype=np.float32) * CELL
        shade = opaque(nodes.size)
        pixels = pygame.surfarray.pixels2d(shade).T
        self._shades.take(sight.seen(x, y[:, None]), out=pixels, mode="clip")
        return shade
