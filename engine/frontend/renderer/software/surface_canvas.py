"""The Canvas protocol on a pygame surface: a sheet, and what cannot be made of kept pictures."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import Surface

from engine.api.canvas import Args, Sheet
from engine.api.scene import Scene
from engine.common.geometry import XY, Rect, Vec
from engine.common.maps.level import TILE, Colour, Level
from engine.frontend.renderer.software import shapes, svg
from engine.frontend.renderer.software.arena import ArenaPainter
from engine.frontend.renderer.software.cache import MEGABYTE, Cache
from engine.frontend.renderer.software.camera import tile_pixels
from engine.frontend.renderer.software.panels import SMALL_AREA
from engine.frontend.renderer.software.pixels import opaque
from engine.frontend.renderer.software.sheet import BlitSheet, Layout, Pictures
from engine.frontend.renderer.software.stamps import Blit, pictures_bytes

POLYGONS_KEPT = 32
KEPT_BUDGET = 5 * MEGABYTE  # of pictures, though other caches hold most of them too

Submit = Callable[..., object]  # calls a function that writes pixels, with these arguments
Painting = tuple[Callable[..., None], tuple[object, ...], Layout]


class Painters:
    """What all the canvases of a renderer share."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures, self.arena = pictures, ArenaPainter(pictures.sprites)
        self.rasterise = lru_cache(POLYGONS_KEPT)(svg.shape)
        self.kept = Cache(self._take_down, KEPT_BUDGET, pictures_bytes)

    def _take_down(self, painting: Painting) -> list[Blit]:
        (paint, args, layout), blits = painting, list[Blit]()
        paint(BlitSheet(self.pictures, layout, blits.extend), *args)
        return blits


class Output(NamedTuple):
    painters: Painters
    window: Surface
    submit: Submit


class SurfaceCanvas(BlitSheet):
    def __init__(self, output: Output, box: pygame.Rect, clip: pygame.Rect, scale: float) -> None:
        """Covers the pixels `box` of the window, and draws on those of them within `clip`."""
        self._painters, window, self._submit = self._output = output
        self._box, self._clip = box, clip = box, clip.clip(box)
        self._target = window.subsurface(clip) if clip else opaque((0, 0))
        put = partial(self._submit, self._target.fblits)
        layout = Layout((box.x - clip.x, box.y - clip.y, box.width, box.height), clip.size, scale)
        super().__init__(output.painters.pictures, layout, put)

    def region(self, rect: Rect) -> "SurfaceCanvas":
        box = self._pixels(rect).move(self._clip.topleft)
        return SurfaceCanvas(self._output, box, self._clip, self._scale)

    def fitted(self, width: float, height: float) -> "SurfaceCanvas":
        scale = min(max(self._box.width, 1) / width, max(self._box.height, 1) / height)
        return SurfaceCanvas(self._output, self._box, self._clip, scale)

    def locate(self, pixel: XY) -> Vec:
        return Vec(pixel[0] - self._box.x, pixel[1] - self._box.y) / self._scale

    def kept(self, paint: Callable[[Sheet, *Args], None], *args: *Args) -> None:
        self._put(self._painters.kept[paint, args, self._layout])

    def line(self, points: Sequence[XY], colour: Colour, width: float, alpha: float = 1) -> None:
        if alpha > 0:
            pixels = [self._pixel(point) for point in points]
            self._draw(shapes.polyline, pixels, colour, width * self._scale, alpha)

    def polygon(self, points: Sequence[XY], colour: Colour, alpha: float = 1) -> None:
        if alpha > 0 and len(points) > 2:
            pixels = [self._pixel(point) for point in points]
            self._draw(shapes.polygon, pixels, colour, alpha, self._painters.rasterise)

    def circle(
        self, centre: XY, radius: float, colour: Colour, width: float = 0, alpha: float = 1
    ) -> None:
        if alpha <= 0 or radius <= 0:
            return
        (x, y), rim = self._pixel(centre), math.ceil(width * self._scale * 4) / 4
        outer = radius * self._scale + rim / 2
        side = max(1, round(2 * outer))
        if side * side <= SMALL_AREA:
            box = pygame.Rect(round(x - side / 2), round(y - side / 2), side, side)
            self._panel(box, colour, alpha, side / 2, rim)
        else:
            self._draw(shapes.large_circle, (x, y), outer, colour, alpha, rim)

    def map_picture(self, level: Level, rect: Rect) -> Rect:
        size = level.size * max(0, min(rect.width / level.size.x, rect.height / level.size.y))
        placed = Rect(*(rect.centre - size / 2), *size)
        # Sized apart from its place, so that a picture that slides is not made afresh.
        pixels = (round(size.x * self._scale), round(size.y * self._scale))
        if min(pixels) > 0:
            picture = self._painters.arena.miniature(level, pixels)
            self._put([(picture, self._pixels(placed).topleft)])
        return placed

    def scene(self, scene: Scene) -> None:
        if not self._clip:
            return
        whole = self._target if self._clip == self._box else opaque(self._box.size)
        self._submit(self._painters.arena.plan(whole, scene))
        if whole is not self._target:
            self._put([(whole, (self._left, self._top))])

    def zoom(self, span: Vec) -> float:
        return tile_pixels(self._box.size, span) / TILE / self._scale

    def prepare(self, level: Level, span: Vec) -> float:
        return self._painters.arena.prepare(level, self._box.size, span)

    def _draw(self, shape: Callable[[Surface, *Args], None], *args: *Args) -> None:
        self._submit(shape, self._target, *args)
