"""Draws a Scene: one view of the arena.

From the bottom up: the baked map, sprites and smoke, all multiplied by the light map; then glows,
sparks and beams, which are added on top.
"""

from collections.abc import Callable, Sequence

import pygame
from pygame import Surface

from engine.api.scene import Scene, Sprite
from engine.common.geometry import Vec
from engine.common.maps.level import Level
from engine.frontend.renderer.software.baked_map import LevelDeduplicator, MapBaker
from engine.frontend.renderer.software.beams import draw_beam
from engine.frontend.renderer.software.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.software.camera import PixelCamera, tile_pixels
from engine.frontend.renderer.software.light_map import LightMap, StretchBuffers
from engine.frontend.renderer.software.line_of_sight import LineOfSight
from engine.frontend.renderer.software.map_picture import map_picture
from engine.frontend.renderer.software.particles import ParticlePainter
from engine.frontend.renderer.software.pixels import ScratchSurface, Size
from engine.frontend.renderer.software.shadow_map import FULLY_SEEN
from engine.frontend.renderer.software.sprites import SpriteBank

MAP_PICTURE_BUDGET = 8 * MEGABYTE
LEVEL_BYTES = MEGABYTE  # roughly; a cached picture keeps its Level in memory too


class ScenePainter:
    """Draws the scenes and map pictures of every view, and owns their caches."""

    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._light_space = StretchBuffers(ScratchSurface(), ScratchSurface())
        self._glare_space, self._beam_space = (
            StretchBuffers(ScratchSurface(), ScratchSurface()),
            ScratchSurface(),
        )
        self._levels = LevelDeduplicator()
        self._baker = MapBaker(sprites)
        self._particles = ParticlePainter(sprites)
        self._map_pictures = Cache(
            map_picture, MAP_PICTURE_BUDGET, lambda kept: surface_bytes(kept) + LEVEL_BYTES
        )

    def prepare(self, level: Level, view: Size, span: Vec) -> float:
        return self._baker.prepare(self._levels.of(level), tile_pixels(view, span))

    def map_picture(self, level: Level, size: Size) -> Surface:
        return self._map_pictures[self._levels.of(level), size]

    def plan(self, target: Surface, scene: Scene) -> Callable[[], None]:
        """Decide all that a scene will draw, and return a function that draws it."""
        level = self._levels.of(scene.level)
        camera = PixelCamera.looking_at(scene.centre, scene.span, target.size)
        baked = self._baker.finished(level)
        light_map = LightMap(camera, scene, baked)
        sight = light_map.sight
        smoke, sparks = self._particles.place(camera, scene, sight)
        sprites = self._sprites.place(scene.sprites, camera, glowing=False)
        seen = _seen(scene.glows, sight) if sight else scene.glows
        glows = self._sprites.place(seen, camera, glowing=True)
        chunks, beams = self._baker.chunks_in_view(camera, level, scene.time), list(scene.beams)

        def draw() -> None:
            light_map.draw(target, chunks + sprites + smoke, self._light_space, self._glare_space)
            target.fblits(glows + sparks, pygame.BLEND_RGB_ADD)
            for beam in beams:
                draw_beam(target, camera, beam, sight, self._beam_space)

        return draw


def _seen(glows: Sequence[Sprite], sight: LineOfSight) -> list[Sprite]:
    """The glows that the eye can see, each faded by how well it is seen."""
    return [
        Sprite(it.image, it.origin, it.angle, it.scale, it.alpha * seen / FULLY_SEEN, it.paint)
        for it in glows
        if (seen := sight.at(it.origin))
    ]
