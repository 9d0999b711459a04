"""The Sheet and Canvas protocols, drawn on a pygame surface.

BlitSheet turns each call into blits of cached pictures. SurfaceCanvas adds the calls that must be
drawn afresh each time: lines, polygons and scenes.
"""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
from pygame import Surface

from engine.api.canvas import Args, Sheet, TextStyle
from engine.api.scene import WHITE, Image, Scene
from engine.common.geometry import XY, Rect, Vec
from engine.common.maps.level import TILE, Colour, Level
from engine.frontend.renderer.software import shapes, svg
from engine.frontend.renderer.software.blits import Blit, alpha_step_of, pictures_bytes
from engine.frontend.renderer.software.cache import MEGABYTE, Cache
from engine.frontend.renderer.software.camera import tile_pixels
from engine.frontend.renderer.software.panels import SMALL_AREA, PanelPainter
from engine.frontend.renderer.software.pixels import opaque
from engine.frontend.renderer.software.scene_painter import ScenePainter
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.text import TextPainter, sized_font

POLYGONS_KEPT = 32
KEPT_BUDGET = 5 * MEGABYTE  # for `Canvas.kept`; other caches hold most of its pictures too

Submit = Callable[..., object]  # takes a drawing function and its arguments; calls it now or later


class SheetPainters(NamedTuple):
    """The painters, and so the caches, that all the sheets of a renderer share."""

    sprites: SpriteBank
    text_painter: TextPainter
    panels: PanelPainter


class SheetPlacement(NamedTuple):
    """Where a sheet is on the surface that it is drawn on, and at what scale."""

    box: tuple[int, int, int, int]  # pixels; it may overhang the surface
    surface: tuple[int, int]  # its size
    scale: float  # pixels to a unit


class BlitSheet:
    """A Sheet that converts units to pixels, and each call to a list of blits."""

    def __init__(
        self,
        painters: SheetPainters,
        placement: SheetPlacement,
        put: Callable[[list[Blit]], object],
    ) -> None:
        """`put` receives the blits. It draws them, or records them for `Canvas.kept`."""
        self._sprites, self._text, self._panels = painters
        self._put, self._placement = put, placement
        (self._left, self._top, width, height), surface, self._scale = placement
        self._bounds = pygame.Rect((0, 0), surface)
        self.size = Vec(width / placement.scale, height / placement.scale)

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1, radius: float = 0) -> None:
        self._panel(self._pixels(rect), colour, alpha, radius * self._scale, 0)

    def outline(
        self, rect: Rect, colour: Colour, width: float, alpha: float = 1, radius: float = 0
    ) -> None:
        rim = max(1, round(width * self._scale))
        self._panel(self._pixels(rect), colour, alpha, radius * self._scale, rim)

    def gradient(self, rect: Rect, colour: Colour, alphas: XY, vertical: bool = False) -> None:
        box = self._pixels(rect)
        if shown := box.clip(self._bounds):
            self._put(self._panels.gradient(box, shown, colour, alphas, vertical))

    def image(
        self,
        image: Image,
        centre: XY,
        width: float,
        angle: float = 0,
        alpha: float = 1,
        paint: Colour = WHITE,
    ) -> None:
        if width > 0:
            picture, left, top = self._sprites.anchored(
                image, paint, width * self._scale, angle, alpha_step_of(alpha)
            )
            x, y = self._pixel(centre)
            self._put([(picture, (round(x) + left, round(y) + top))])

    def text(self, text: str, at: XY, style: TextStyle, alpha: float = 1) -> None:
        if alpha_step := alpha_step_of(alpha):
            face, room = sized_font(style, self._scale), self._bounds.width
            self._put(self._text.line(text, self._pixel(at), face, style, alpha_step, room))

    def measure(self, text: str, style: TextStyle) -> float:
        return self._text.width(text, sized_font(style, self._scale)) / self._scale

    def wrap(self, text: str, style: TextStyle, width: float) -> list[str]:
        pixels = math.floor(width * self._scale + 1e-6)  # what was measured must fit
        return self._text.wrap(text, sized_font(style, self._scale), pixels)

    def _panel(
        self, box: pygame.Rect, colour: Colour, alpha: float, radius: float, rim: float
    ) -> None:
        if not self._bounds.contains(box):
            if not self._bounds.colliderect(box):
                return
            overhang = 4 * math.ceil(min(max(radius, 0) + rim, *box.size))  # room for its corners
            box = box.clip(self._bounds.inflate(overhang, overhang))
        self._put(self._panels.panel(box, colour, alpha_step_of(alpha), radius, rim))

    def _pixel(self, point: XY) -> XY:
        return point[0] * self._scale + self._left, point[1] * self._scale + self._top

    def _pixels(self, rect: Rect) -> pygame.Rect:
        """Each side is rounded by itself, so rectangles that touch in units touch in pixels."""
        x, y, width, height = rect
        scale = self._scale
        left, top = round(x * scale), round(y * scale)
        width = round((x + width) * scale) - left if width > 0 else 0
        height = round((y + height) * scale) - top if height > 0 else 0
        return pygame.Rect(left + self._left, top + self._top, width, height)


PaintCall = tuple[Callable[..., None], tuple[object, ...], SheetPlacement]  # of `Canvas.kept`


class CanvasPainters:
    """The painters, and so the caches, that all the canvases of a renderer share."""

    def __init__(self, painters: SheetPainters) -> None:
        self.sheet, self.scene = painters, ScenePainter(painters.sprites)
        self.rasterise = lru_cache(POLYGONS_KEPT)(svg.shape)
        self.kept = Cache(self._record, KEPT_BUDGET, pictures_bytes)

    def _record(self, call: PaintCall) -> list[Blit]:
        (paint, args, placement), blits = call, list[Blit]()
        paint(BlitSheet(self.sheet, placement, blits.extend), *args)
        return blits


class CanvasTarget(NamedTuple):
    """What a canvas passes on to the regions that are made from it."""

    painters: CanvasPainters
    window: Surface
    submit: Submit


class SurfaceCanvas(BlitSheet):
    """A Canvas on a rectangle of the window."""

    def __init__(
        self, output: CanvasTarget, box: pygame.Rect, clip: pygame.Rect, scale: float
    ) -> None:
        """Covers the pixels `box` of the window, and draws on those of them within `clip`."""
        self._painters, window, self._submit = self._output = output
        self._box, self._clip = box, clip = box, clip.clip(box)
        self._target = window.subsurface(clip) if clip else opaque((0, 0))
        put = partial(self._submit, self._target.fblits)
        placement = SheetPlacement(
            (box.x - clip.x, box.y - clip.y, box.width, box.height), clip.size, scale
        )
        super().__init__(output.painters.sheet, placement, put)

    def region(self, rect: Rect) -> "SurfaceCanvas":
        box = self._pixels(rect).move(self._clip.topleft)
        return SurfaceCanvas(self._output, box, self._clip, self._scale)

    def fitted(self, width: float, height: float) -> "SurfaceCanvas":
        scale = min(max(self._box.width, 1) / width, max(self._box.height, 1) / height)
        return SurfaceCanvas(self._output, self._box, self._clip, scale)

    def locate(self, pixel: XY) -> Vec:
        return Vec(pixel[0] - self._box.x, pixel[1] - self._box.y) / self._scale

    def kept(self, paint: Callable[[Sheet, *Args], None], *args: *Args) -> None:
        self._put(self._painters.kept[paint, args, self._placement])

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
        # The size is rounded without the position, so a picture that slides stays in the cache.
        pixels = (round(size.x * self._scale), round(size.y * self._scale))
        if min(pixels) > 0:
            picture = self._painters.scene.map_picture(level, pixels)
            self._put([(picture, self._pixels(placed).topleft)])
        return placed

    def scene(self, scene: Scene) -> None:
        if not self._clip:
            return
        whole = self._target if self._clip == self._box else opaque(self._box.size)
        self._submit(self._painters.scene.plan(whole, scene))
        if whole is not self._target:
            self._put([(whole, (self._left, self._top))])

    def zoom(self, span: Vec) -> float:
        return tile_pixels(self._box.size, span) / TILE / self._scale

    def prepare(self, level: Level, span: Vec) -> float:
        return self._painters.scene.prepare(level, self._box.size, span)

    def _draw(self, shape: Callable[[Surface, *Args], None], *args: *Args) -> None:
        self._submit(shape, self._target, *args)
