"""Drawing a scene, from the floor up."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Surface

from engine.api.scene import Scene, Sprite
from engine.client.render.baked_light import BakedLight
from engine.client.render.beams import draw_beam
from engine.client.render.cache import MEGABYTE, Cache, surface_bytes
from engine.client.render.camera import Camera, tile_pixels
from engine.client.render.light_map import LightMap
from engine.client.render.miniature import miniature
from engine.client.render.originals import Originals
from engine.client.render.particles import ParticlePictures
from engine.client.render.pixels import Scratch, Size
from engine.client.render.shapes import faded
from engine.client.render.sight import FULL, Sight
from engine.client.render.sprites import SpriteBank
from engine.client.render.stage import Stages
from engine.common.geometry import Vec
from engine.common.maps.level import TILE, Level

SIGHT_MARGIN = 3 * TILE  # round the view: the light map's overhang, and glows that reach in
MINIATURE_BUDGET = 8 * MEGABYTE
MINIATURE_LEVEL_BYTES = MEGABYTE  # a kept picture keeps its level too


class ArenaPainter:
    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._strip, self._scratch = Scratch(), Scratch()
        self._originals = Originals()
        self._stages = Stages(sprites)
        self._particles = ParticlePictures(sprites)
        self._miniatures = Cache(
            miniature, MINIATURE_BUDGET, lambda kept: surface_bytes(kept) + MINIATURE_LEVEL_BYTES
        )

    def prepare(self, level: Level, view: Size, span: Vec) -> float:
        return self._stages.prepare(self._originals.of(level), tile_pixels(view, span))

    def miniature(self, level: Level, size: Size) -> Surface:
        return self._miniatures[self._originals.of(level), size]

    def draw(self, target: Surface, scene: Scene) -> None:
        level = self._originals.of(scene.level)
        camera = Camera.looking_at(scene.centre, scene.span, target.size)
        stage = self._stages.stage(level)
        sight = _sight(scene.eye, camera, stage.light) if scene.eye is not None else None
        light_map = LightMap(camera, scene, stage, sight)
        smoke, sparks = self._particles.place(camera, scene, sight)
        glows = _seen_glows(scene.glows, sight) if sight and scene.glows else scene.glows

        self._stages.draw_backdrop(target, camera, level)
        self._draw_sprites(target, camera, scene.sprites)
        target.fblits(smoke)
        light_map.apply(target, self._strip, self._scratch)

        self._draw_glows(target, camera, glows)
        target.fblits(sparks, pygame.BLEND_RGB_ADD)
        for beam in scene.beams:
            draw_beam(target, camera, beam, sight, self._scratch)

    def _draw_sprites(self, target: Surface, camera: Camera, sprites: Sequence[Sprite]) -> None:
        _, zoom, view_left, view_top, view_width, view_height = camera
        for image, (x, y), angle, scale, alpha, paint in sprites:
            x, y = round(x * zoom) - view_left, round(y * zoom) - view_top
            width, reach = self._sprites.extent(image, scale, zoom)
            if -reach < x < view_width + reach and -reach < y < view_height + reach:
                picture, left, top = self._sprites.stamp(image, paint, width, angle)
                target.blit(faded(picture, alpha), (x + left, y + top))

    def _draw_glows(self, target: Surface, camera: Camera, glows: Sequence[Sprite]) -> None:
        _, zoom, view_left, view_top, view_width, view_height = camera
        for image, (x, y), angle, scale, alpha, paint in glows:
            x, y = round(x * zoom) - view_left, round(y * zoom) - view_top
            width, reach = self._sprites.extent(image, scale, zoom)
            if alpha > 0 and -reach < x < view_width + reach and -reach < y < view_height + reach:
                picture, left, top = self._sprites.glow(image, paint, width, angle, alpha)
                target.blit(picture, (x + left, y + top), None, pygame.BLEND_RGB_ADD)


def _seen_glows(glows: Sequence[Sprite], sight: Sight) -> list[Sprite]:
    x, y = np.array([(glow.origin.x, glow.origin.y) for glow in glows], np.float32).T
    return [
        glow if seen == FULL else glow._replace(alpha=glow.alpha * seen / FULL)
        for glow, seen in zip(glows, sight.seen(x, y).tolist(), strict=True)
        if seen
    ]


def _sight(eye: Vec, camera: Camera, baked: BakedLight) -> Sight:
    bounds = camera.bounds(SIGHT_MARGIN).including(eye)
    return Sight(eye, baked.edges_in(bounds), bounds)
