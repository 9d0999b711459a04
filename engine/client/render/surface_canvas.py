"""The Canvas protocol on a pygame surface: a sheet, and what cannot be made of kept pictures."""

import math
from collections.abc import Callable, Sequence

import pygame
from pygame import Surface

from engine.api.canvas import Args, Sheet
from engine.api.scene import Scene
from engine.client.render import shapes
from engine.client.render.arena import ArenaPainter
from engine.client.render.cache import MEGABYTE, Cache
from engine.client.render.camera import tile_pixels
from engine.client.render.panels import SMALL_AREA
from engine.client.render.pixels import opaque
from engine.client.render.sheet import BlitSheet, Layout, Pictures
from engine.client.render.stamps import Blit, pictures_bytes
from engine.common.geometry import XY, Rect, Vec
from engine.common.maps.level import TILE, Colour, Level

KEPT_BUDGET = 12 * MEGABYTE  # of pictures, though other caches hold most of them too

Painting = tuple[Callable[..., None], tuple[object, ...], Layout]


class Painters:
    """What all the canvases of a renderer share."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures, self.arena = pictures, ArenaPainter(pictures.sprites)
        self.kept = Cache(self._take_down, KEPT_BUDGET, lambda kept: pictures_bytes(kept) + 1000)

    def _take_down(self, painting: Painting) -> list[Blit]:
        (paint, args, layout), blits = painting, list[Blit]()
        paint(BlitSheet(self.pictures, layout, blits.extend), *args)
        return blits


class SurfaceCanvas(BlitSheet):
    def __init__(
        self, painters: Painters, window: Surface, box: pygame.Rect, clip: pygame.Rect, scale: float
    ) -> None:
        """Covers the pixels `box` of the window, and draws on those of them within `clip`."""
        self._painters, self._window = painters, window
        self._box, self._clip = box, clip = box, clip.clip(box)
        self._target = window.subsurface(clip) if clip else opaque((0, 0))
        layout = Layout((box.x - clip.x, box.y - clip.y, box.width, box.height), clip.size, scale)
        super().__init__(painters.pictures, layout, self._target.fblits)

    def region(self, rect: Rect) -> "SurfaceCanvas":
        box = self._pixels(rect).move(self._clip.topleft)
        return SurfaceCanvas(self._painters, self._window, box, self._clip, self._scale)

    def fitted(self, width: float, height: float) -> "SurfaceCanvas":
        scale = min(max(self._box.width, 1) / width, max(self._box.height, 1) / height)
        return SurfaceCanvas(self._painters, self._window, self._box, self._clip, scale)

    def locate(self, pixel: XY) -> Vec:
        return Vec(pixel[0] - self._box.x, pixel[1] - self._box.y) / self._scale

    def kept(self, paint: Callable[[Sheet, *Args], None], *args: *Args) -> None:
        self._put(self._painters.kept[paint, args, self._layout])

    def line(self, points: Sequence[XY], colour: Colour, width: float, alpha: float = 1) -> None:
        if alpha > 0:
            pixels = [self._pixel(point) for point in points]
            shapes.polyline(self._target, pixels, colour, width * self._scale, alpha)

    def polygon(self, points: Sequence[XY], colour: Colour, alpha: float = 1) -> None:
        if alpha > 0 and len(points) > 2:
            shapes.polygon(self._target, [self._pixel(point) for point in points], colour, alpha)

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
            shapes.large_circle(self._target, (x, y), outer, colour, alpha, rim)

    def map_picture(self, level: Level, rect: Rect) -> Rect:
        size = level.size * max(0, min(rect.width / level.size.x, rect.height / level.size.y))
        placed = Rect(*(rect.centre - size / 2), *size)
        # Sized apart from its place, so that a picture that slides is not made afresh.
        pixels = (round(size.x * self._scale), round(size.y * self._scale))
        if min(pixels) > 0:
            self._target.blit(self._painters.arena.miniature(level, pixels), self._pixels(placed))
        return placed

    def scene(self, scene: Scene) -> None:
        if not self._clip:
            return
        if self._clip == self._box:
            self._painters.arena.draw(self._target, scene)
        else:
            whole = opaque(self._box.size)
            self._painters.arena.draw(whole, scene)
            self._target.blit(whole, (self._left, self._top))

    def zoom(self, span: Vec) -> float:
        return tile_pixels(self._box.size, span) / TILE / self._scale

    def prepare(self, level: Level, span: Vec) -> float:
        return self._painters.arena.prepare(level, self._box.size, span)
