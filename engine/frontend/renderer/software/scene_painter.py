"""Draws a Scene: one view of the arena.

From the bottom up: the baked map, sprites and smoke, all multiplied by the light map; then glows,
sparks and beams, which are added on top.
"""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pygame
from pygame import Surface

from engine.api.scene import WHITE, Beam, Scene, Sprite
from engine.common.geometry import XY
from engine.common.maps.level import Level
from engine.frontend.renderer.baking.baked_map import (
    CACHED_LEVELS,
    CACHED_ZOOMS,
    BakedMap,
    MapBaker,
)
from engine.frontend.renderer.baking.shadow_map import FULLY_SEEN
from engine.frontend.renderer.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.camera import PixelCamera, tile_pixels
from engine.frontend.renderer.look import BEAM_LAYERS
from engine.frontend.renderer.pixels import BLACK, Blit, ScratchSurface, dimmed, mixed
from engine.frontend.renderer.shapes import strips
from engine.frontend.renderer.software.light_map import LightMap, LineOfSight, MapLighting
from engine.frontend.renderer.software.particles import ParticlePainter
from engine.frontend.renderer.software.sprites import SpriteBank

CHUNK_BUDGET = 48 * MEGABYTE  # a 4K view
SIGHT_STEP = 6  # pixels between the points of a beam that are tested


class ScenePainter:
    """Draws the scenes of every view, and owns their caches."""

    def __init__(self, sprites: SpriteBank, maps: MapBaker) -> None:
        self._sprites = sprites
        self._maps = maps
        self.brightness = 1.0
        self.pixel_size = 1  # a scene is drawn this many times too small, and then enlarged
        self._small = ScratchSurface()
        self._beam_space = ScratchSurface()
        self._particles = ParticlePainter(sprites)
        self._chunks = Cache(BakedMap.bake, CHUNK_BUDGET, surface_bytes)
        self._preparations = Cache(self._preparation, 2 * CACHED_ZOOMS)
        self._lightings = Cache(self._start_map, CACHED_LEVELS)

    def prepare(self, level: Level, tile: int) -> float:
        lighting = self._lightings[self._maps.baked(level)]
        return next(self._preparations[lighting.baked, self._smaller(tile)], 1.0)

    def plan(self, target: Surface, scene: Scene) -> Callable[[], None]:
        """Decide all that a scene will draw, and return a function that draws it."""
        tile = tile_pixels(target.size, scene.span)
        if (smaller := self._smaller(tile)) == tile:
            return self._plan(target, scene, tile)
        width, height = (max(1, round(side * smaller / tile)) for side in target.size)
        small = self._small.surface((width, height))
        draw_small = self._plan(small, scene, smaller)

        def draw() -> None:
            draw_small()
            pygame.transform.scale(small, target.size, target)

        return draw

    def _smaller(self, tile: int) -> int:
        return math.ceil(tile / self.pixel_size)

    def _plan(self, target: Surface, scene: Scene, tile: int) -> Callable[[], None]:
        baked = self._maps.baked(scene.level)
        camera = PixelCamera.centred(scene.centre, tile, target.size)
        light_map = LightMap(camera, scene, self._lightings[baked], self.brightness)
        sight = light_map.sight
        smoke, sparks = self._particles.place(camera, scene, sight)
        sprites = self._sprites.place(scene.sprites, camera, glowing=False)
        seen = _seen(scene.glows, sight) if sight else scene.glows
        glows = self._sprites.place(seen, camera, glowing=True)
        chunks: list[Blit] = [
            (self._chunks[baked, chunk], (x - camera.left, y - camera.top))
            for chunk, x, y in baked.chunks_in_view(camera, scene.time)
        ]
        beams = list(scene.beams)

        def draw() -> None:
            light_map.draw(target, chunks + sprites + smoke)
            target.fblits(glows + sparks, pygame.BLEND_RGB_ADD)
            for beam in beams:
                self._draw_beam(target, camera, beam, sight)

        return draw

    def _draw_beam(
        self, target: Surface, camera: PixelCamera, beam: Beam, sight: LineOfSight | None
    ) -> None:
        """A straight line of light with a hot core, shown where the eye can see it."""
        width = beam.width * camera.zoom
        widest = math.ceil(width * BEAM_LAYERS[0][0])
        view = target.get_rect()
        bounds = pygame.FRect(view.inflate(widest, widest))
        ends = bounds.clipline(camera.project(beam.start), camera.project(beam.end))
        if not ends or beam.alpha <= 0:
            return
        alpha = min(beam.alpha, 1)
        light = self._beam_space.surface(target.size)
        for start, end in _seen_parts(camera, *ends, sight) if sight else [ends]:
            boxes = [box for strip in strips(start, end, widest) if (box := strip.clip(view))]
            for box in boxes:
                light.fill(BLACK, box)
            for part, brightness, whiteness in BEAM_LAYERS:
                colour = dimmed(mixed(beam.colour, WHITE, whiteness), brightness * alpha)
                pygame.draw.aaline(light, colour, start, end, max(1, round(width * part)))
            target.blits([(light, box, box, pygame.BLEND_RGB_ADD) for box in boxes], False)

    def _start_map(self, baked: BakedMap) -> MapLighting:
        """Drops the last map's chunks first, so that this one's can have their memory."""
        self._chunks.forget()
        self._preparations.forget()
        return MapLighting(baked)

    def _preparation(self, baked: BakedMap, tile: int) -> Iterator[float]:
        return baked.preparation(tile, lambda chunk: self._chunks[baked, chunk], CHUNK_BUDGET)


def _seen(glows: Sequence[Sprite], sight: LineOfSight) -> list[Sprite]:
    """The glows that the eye can see, each faded by how well it is seen."""
    origins = np.array([(it.origin.x, it.origin.y) for it in glows]).reshape(-1, 2)
    return [
        Sprite(it.image, it.origin, it.angle, it.scale, it.alpha * seen / FULLY_SEEN, it.paint)
        for it, seen in zip(glows, sight.at(origins).tolist(), strict=True)
        if seen
    ]


def _seen_parts(camera: PixelCamera, start: XY, end: XY, sight: LineOfSight) -> list[tuple[XY, XY]]:
    """The stretches of a beam that the eye can see, in pixels."""
    points = np.linspace(start, end, int(math.dist(start, end) / SIGHT_STEP) + 2)
    on_map = (points + np.array([camera.left, camera.top])) / camera.zoom
    seen = sight.at(on_map) > FULLY_SEEN // 4
    changes = np.flatnonzero(np.diff(seen, prepend=False, append=False))
    firsts, lasts = points[changes[::2]].tolist(), points[changes[1::2] - 1].tolist()
    return list(zip(firsts, lasts, strict=True))
