"""Boxes, rounded boxes, discs, rings and gradients, drawn from cached pictures.

Even a plain box is copied from a picture, since SDL's own fill is slower than that at any size.
"""

import math

import numpy as np
import pygame
from pygame import Rect, Surface

from engine.common.geometry import XY
from engine.common.maps.level import Colour
from engine.common.text import hex_colour
from engine.frontend.renderer import svg
from engine.frontend.renderer.cache import MEGABYTE, Cache, pictures_bytes, surface_bytes
from engine.frontend.renderer.pixels import AnchoredPicture, Blit, Size, opaque, transparent
from engine.frontend.renderer.shapes import SMALL_AREA
from engine.frontend.renderer.software.sprites import ALPHA_STEPS, FadedCopies

SLAB = (512, 32)  # pixels: the piece that is repeated over a large box
GRADIENT_DEPTH = 64  # pixels across the cached band of a gradient, which is repeated
BUDGET = 2 * MEGABYTE  # of each cache


class PanelPainter:
    """Makes the blits for boxes and gradients. A large one repeats a small picture."""

    def __init__(self, fades: FadedCopies) -> None:
        self._fades = fades
        self._slabs = Cache(_slab, BUDGET, surface_bytes)
        self._rounded = Cache(_rounded, BUDGET, surface_bytes)
        self._gradients = Cache(_gradient_band, BUDGET, surface_bytes)
        self._panels = Cache(self._panel, 2 * BUDGET, pictures_bytes)

    def panel(
        self, box: Rect, colour: Colour, alpha_step: int, radius: float, rim: float
    ) -> list[Blit]:
        """A rounded rectangle. It is an outline `rim` pixels wide, or filled if `rim` is 0."""
        x, y, width, height = box
        pictures = self._panels[(width, height), colour, alpha_step, radius, rim]
        return [(picture, (x + left, y + top)) for picture, left, top in pictures]

    def gradient(
        self, box: Rect, shown: Rect, colour: Colour, alphas: XY, vertical: bool
    ) -> list[Blit]:
        """A gradient that fills `box`. Only the part within `shown` is drawn."""
        band = self._gradients[box.height if vertical else box.width, colour, alphas, vertical]
        along = shown.move(-shown.x, -box.y) if vertical else shown.move(-box.x, -shown.y)
        band = band.subsurface(band.get_rect().clip(along))
        return [
            (band if part.size == band.size else band.subsurface((0, 0), part.size), part.topleft)
            for part in _tiles(shown, band.size)
        ]

    def _panel(
        self, size: Size, colour: Colour, alpha_step: int, radius: float, rim: float
    ) -> list[AnchoredPicture]:
        width, height = size
        half = min(width, height) / 2
        if half <= 0 or not alpha_step:
            return []
        radius, rim = min(radius, half), rim if rim < half else 0
        if (radius > 0 or rim) and width * height <= SMALL_AREA:
            picture = self._rounded[size, colour, round(radius * 2) / 2, rim]
            return [AnchoredPicture(self._fades.of(picture, alpha_step), 0, 0)]
        radius, rim = int(max(radius, 0)), math.ceil(rim)
        corner = max(radius, rim)
        pictures = [
            AnchoredPicture(self._slabs[part.size, colour, alpha_step], part.x, part.y)
            for box in _between_corners(width, height, corner, rim)
            for part in _tiles(box, SLAB)
        ]
        if corner:
            whole = self._rounded[(2 * corner, 2 * corner), colour, radius, rim]
            whole = self._fades.of(whole, alpha_step)
            for left, across in ((0, 0), (width - corner, corner)):
                for top, down in ((0, 0), (height - corner, corner)):
                    quarter = whole.subsurface(across, down, corner, corner)
                    pictures.append(AnchoredPicture(quarter, left, top))
        return pictures


def _between_corners(width: int, height: int, corner: int, rim: int) -> list[Rect]:
    """The plain rectangles that make up a panel, apart from its four corners."""
    depth, span, rise = rim or corner, width - 2 * corner, height - 2 * corner
    boxes = [Rect(corner, top, span, depth) for top in (0, height - depth)]
    if not rim:
        return [*boxes, Rect(0, corner, width, rise)]
    return boxes + [Rect(left, corner, rim, rise) for left in (0, width - rim)]


def _tiles(box: Rect, size: Size) -> list[Rect]:
    return [
        box.clip((x, y), size)
        for y in range(box.top, box.bottom, size[1])
        for x in range(box.left, box.right, size[0])
    ]


def _slab(size: Size, colour: Colour, alpha_step: int) -> Surface:
    slab = opaque(size) if alpha_step == ALPHA_STEPS else transparent(size)
    slab.fill((*colour, round(255 * alpha_step / ALPHA_STEPS)), None, pygame.BLEND_RGBA_ADD)
    return slab


def _rounded(size: Size, colour: Colour, radius: float, rim: float) -> Surface:
    width, height = size
    paint = hex_colour(colour)
    style = f'fill="none" stroke="{paint}" stroke-width="{rim}"' if rim else f'fill="{paint}"'
    place = f'x="{rim / 2}" y="{rim / 2}" width="{width - rim}" height="{height - rim}"'
    return svg.shape(size, f'<rect {place} rx="{max(0, radius - rim / 2)}" {style}/>')


def _gradient_band(length: int, colour: Colour, alphas: XY, vertical: bool) -> Surface:
    band = transparent((GRADIENT_DEPTH, length) if vertical else (length, GRADIENT_DEPTH))
    band.fill(colour)
    ramp = (np.linspace(*alphas, length).clip(0, 1) * 255).round()
    pygame.surfarray.pixels_alpha(band)[:] = ramp if vertical else ramp[:, None]
    return band
