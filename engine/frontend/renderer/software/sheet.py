"""The Sheet protocol: it turns units into pixels, and each call into pictures and their places."""

import math
from collections.abc import Callable
from typing import NamedTuple

import pygame

from engine.api.canvas import TextStyle
from engine.api.scene import WHITE, Image
from engine.common.geometry import XY, Rect, Vec
from engine.common.maps.level import Colour
from engine.frontend.renderer.software.lettering import Lettering, face_of
from engine.frontend.renderer.software.panels import Panels
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.stamps import Blit, alpha_level


class Pictures(NamedTuple):
    """What all the sheets of a renderer share, with the caches in it."""

    sprites: SpriteBank
    lettering: Lettering
    panels: Panels


class Layout(NamedTuple):
    """How a sheet lies over the surface that it is drawn on."""

    box: tuple[int, int, int, int]  # pixels; it may overhang the surface
    surface: tuple[int, int]  # its size
    scale: float  # pixels to a unit


class BlitSheet:
    def __init__(
        self, pictures: Pictures, layout: Layout, put: Callable[[list[Blit]], object]
    ) -> None:
        """`put` draws, or takes note."""
        self._sprites, self._lettering, self._panels = pictures
        self._put, self._layout = put, layout
        (self._left, self._top, width, height), surface, self._scale = layout
        self._bounds = pygame.Rect((0, 0), surface)
        self.size = Vec(width / layout.scale, height / layout.scale)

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
            picture, left, top = self._sprites.stamp(
                image, paint, width * self._scale, angle, alpha_level(alpha)
            )
            x, y = self._pixel(centre)
            self._put([(picture, (round(x) + left, round(y) + top))])

    def text(self, text: str, at: XY, style: TextStyle, alpha: float = 1) -> None:
        if level := alpha_level(alpha):
            face, room = face_of(style, self._scale), self._bounds.width
            self._put(self._lettering.line(text, self._pixel(at), face, style, level, room))

    def measure(self, text: str, style: TextStyle) -> float:
        return self._lettering.width(text, face_of(style, self._scale)) / self._scale

    def wrap(self, text: str, style: TextStyle, width: float) -> list[str]:
        pixels = math.floor(width * self._scale + 1e-6)  # what was measured must fit
        return self._lettering.wrap(text, face_of(style, self._scale), pixels)

    def _panel(
        self, box: pygame.Rect, colour: Colour, alpha: float, radius: float, rim: float
    ) -> None:
        if not self._bounds.contains(box):
            if not self._bounds.colliderect(box):
                return
            overhang = 4 * math.ceil(min(max(radius, 0) + rim, *box.size))  # room for its corners
            box = box.clip(self._bounds.inflate(overhang, overhang))
        self._put(self._panels.panel(box, colour, alpha_level(alpha), radius, rim))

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
