"""Drawing a scene, from the floor up."""

from collections.abc import Callable, Sequence

import pygame
from pygame import Surface

from engine.api.scene import Scene, Sprite
from engine.common.geometry import Vec
from engine.common.maps.level import Level
from engine.frontend.renderer.software.beams import draw_beam
from engine.frontend.renderer.software.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.software.camera import Camera, tile_pixels
from engine.frontend.renderer.software.light_map import LightMap, Workspace
from engine.frontend.renderer.software.miniature import miniature
from engine.frontend.renderer.software.originals import Originals
from engine.frontend.renderer.software.particles import ParticlePictures
from engine.frontend.renderer.software.pixels import Scratch, Size
from engine.frontend.renderer.software.shade import Shade
from engine.frontend.renderer.software.sight import FULL
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.stage import Stages

MINIATURE_BUDGET = 8 * MEGABYTE
MINIATURE_LEVEL_BYTES = MEGABYTE  # a kept picture keeps its level too


class ArenaPainter:
    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._light_space = Workspace(Scratch(), Scratch())
        self._glare_space, self._beam_space = Workspace(Scratch(), Scratch()), Scratch()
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

    def plan(self, target: Surface, scene: Scene) -> Callable[[], None]:
        """Work a scene out. The result draws it."""
        level = self._originals.of(scene.level)
        camera = Camera.looking_at(scene.centre, scene.span, target.size)
        stage = self._stages.stage(level)
        light_map = LightMap(camera, scene, stage)
        shade = light_map.shade
        smoke, sparks = self._particles.place(camera, scene, shade)
        sprites = self._sprites.place(scene.sprites, camera, glowing=False)
        seen = _seen(scene.glows, shade) if shade else scene.glows
        glows = self._sprites.place(seen, camera, glowing=True)
        backdrop, beams = self._stages.backdrop(camera, level), list(scene.beams)

        def draw() -> None:
            light_map.draw(target, backdrop + sprites + smoke, self._light_space, self._glare_space)
            target.fblits(glows + sparks, pygame.BLEND_RGB_ADD)
            for beam in beams:
                draw_beam(target, camera, beam, shade, self._beam_space)

        return draw


def _seen(glows: Sequence[Sprite], shade: Shade) -> list[Sprite]:
    return [
        Sprite(it.image, it.origin, it.angle, it.scale, it.alpha * seen / FULL, it.paint)
        for it in glows
        if (seen := shade.at(it.origin))
    ]
