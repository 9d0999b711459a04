"""The Canvas protocol on a pygame surface. This file only turns units into pixels."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import pygame
from pygame import Surface

from engine.api.canvas import TextStyle
from engine.api.scene import WHITE, Image, Scene
from engine.client.render.arena import ArenaPainter
from engine.client.render.camera import tile_pixels
from engine.client.render.lettering import Lettering, face_of
from engine.client.render.pixels import opaque
from engine.client.render.shapes import Shapes, faded, polygon, polyline
from engine.client.render.sprites import SpriteBank
from engine.common.geometry import XY, Rect, Vec
from engine.common.maps.level import TILE, Colour, Level


class Painters(NamedTuple):
    """What all the canvases of a renderer share, with the caches in it."""

    sprites: SpriteBank
    lettering: Lettering
    shapes: Shapes
    arena: ArenaPainter


class SurfaceCanvas:
    def __init__(
        self, painters: Painters, window: Surface, box: pygame.Rect, clip: pygame.Rect, scale: float
    ) -> None:
        """Covers the pixels `box` of the window, and draws on those of them within `clip`."""
        self._painters = painters
        self._window = window
        self._box = box
        self._clip = clip.clip(box)
        self._scale = scale  # pixels to a unit
        self._target = window.subsurface(self._clip) if self._clip else opaque((0, 0))
        self._left, self._top = box.x - self._clip.x, box.y - self._clip.y

    @property
    def size(self) -> Vec:
        return Vec(self._box.width / self._scale, self._box.height / self._scale)

    def region(self, rect: Rect) -> "SurfaceCanvas":
        box = self._pixels(rect).move(self._clip.topleft)
        return SurfaceCanvas(self._painters, self._window, box, self._clip, self._scale)

    def fitted(self, width: float, height: float) -> "SurfaceCanvas":
        scale = min(max(self._box.width, 1) / width, max(self._box.height, 1) / height)
        return SurfaceCanvas(self._painters, self._window, self._box, self._clip, scale)

    def locate(self, pixel: XY) -> Vec:
        return Vec(pixel[0] - self._box.x, pixel[1] - self._box.y) / self._scale

    def fill(self, rect: Rect, colour: Colour, alpha: float = 1, radius: float = 0) -> None:
        box = self._pixels(rect)
        self._painters.shapes.panel(self._target, box, colour, alpha, radius * self._scale, 0)

    def outline(
        self, rect: Rect, colour: Colour, width: float, alpha: float = 1, radius: float = 0
    ) -> None:
        box, rim = self._pixels(rect), max(1, round(width * self._scale))
        self._painters.shapes.panel(self._target, box, colour, alpha, radius * self._scale, rim)

    def gradient(self, rect: Rect, colour: Colour, alphas: XY, vertical: bool = False) -> None:
        self._painters.shapes.gradient(self._target, self._pixels(rect), colour, alphas, vertical)

    def line(self, points: Sequence[XY], colour: Colour, width: float, alpha: float = 1) -> None:
        if alpha > 0:
            pixels = [self._pixel(point) for point in points]
            polyline(self._target, pixels, colour, width * self._scale, alpha)

    def polygon(self, points: Sequence[XY], colour: Colour, alpha: float = 1) -> None:
        if alpha > 0 and len(points) > 2:
            polygon(self._target, [self._pixel(point) for point in points], colour, alpha)

    def circle(
        self, centre: XY, radius: float, colour: Colour, width: float = 0, alpha: float = 1
    ) -> None:
        if alpha > 0 and radius > 0:
            at, rim = self._pixel(centre), math.ceil(width * self._scale * 4) / 4
            self._painters.shapes.circle(self._target, at, radius * self._scale, colour, alpha, rim)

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
            stamp = self._painters.sprites.stamp(image, paint, width * self._scale, angle)
            x, y = self._pixel(centre)
            place = (round(x) + stamp.left, round(y) + stamp.top)
            self._target.blit(faded(stamp.surface, alpha), place)

    def text(self, text: str, at: XY, style: TextStyle, alpha: float = 1) -> None:
        if alpha > 0:
            face = face_of(style, self._scale)
            self._painters.lettering.draw(self._target, text, self._pixel(at), face, style, alpha)

    def measure(self, text: str, style: TextStyle) -> float:
        return self._painters.lettering.width(text, face_of(style, self._scale)) / self._scale

    def wrap(self, text: str, style: TextStyle, width: float) -> list[str]:
        pixels = math.floor(width * self._scale + 1e-6)  # what was measured must fit
        return self._painters.lettering.wrap(text, face_of(style, self._scale), pixels)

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

    def _pixel(self, point: XY) -> XY:
        return point[0] * self._scale + self._left, point[1] * self._scale + self._top

    def _pixels(self, rect: Rect) -> pygame.Rect:
        """Each side is rounded by itself, so rectangles that touch in units touch in pixels."""
        x, y, width, height = rect
        scale = self._scale
        left, top = round(x * scale), round(y * scale)
        width, height = round((x + width) * scale) - left, round((y + height) * scale) - top
        return pygame.Rect(left + self._left, top + self._top, max(0, width), max(0, height))
