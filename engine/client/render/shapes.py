"""Anti-aliased, translucent shapes, in pixels. pygame's own drawing does not blend."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
import pygame
from pygame import Rect, Surface

from engine.client.render import svg
from engine.client.render.cache import MEGABYTE, Cache, surface_bytes
from engine.client.render.pixels import Size, dimmed, grey, transparent
from engine.common.geometry import XY
from engine.common.maps.level import Colour

SMALL_AREA = 40_000  # pixels; a shape up to this is kept as a picture
STRIP = 48  # pixels of a line's length that one rectangle covers
PICTURE_BUDGET = 4 * MEGABYTE
GRADIENT_BUDGET = 4 * MEGABYTE
GRADIENT_DEPTH = 64  # pixels across the kept band of a gradient, which is repeated


class Shapes:
    """The shapes that are worth keeping from frame to frame."""

    def __init__(self) -> None:
        self._panels = Cache(_panel, PICTURE_BUDGET, surface_bytes)
        self._gradients = Cache(_gradient_band, GRADIENT_BUDGET, surface_bytes)

    def panel(
        self, target: Surface, box: Rect, colour: Colour, alpha: float, radius: float, rim: float
    ) -> None:
        """A rounded rectangle: its outline, `rim` wide, or with no rim all of it."""
        half = min(box.size) / 2
        if half <= 0 or alpha <= 0:
            return
        radius, rim = min(radius, half), rim if rim < half else 0
        if radius <= 0 and not rim:
            blend_box(target, box, colour, alpha)
        elif box.width * box.height <= SMALL_AREA:
            picture = self._panels[box.size, colour, round(radius * 2) / 2, rim]
            target.blit(faded(picture, alpha), box)
        else:
            self._large_panel(target, box, colour, alpha, int(radius), math.ceil(rim))

    def circle(
        self, target: Surface, centre: XY, radius: float, colour: Colour, alpha: float, rim: float
    ) -> None:
        outer = radius + rim / 2
        side = max(1, round(2 * outer))
        box = Rect(round(centre[0] - side / 2), round(centre[1] - side / 2), side, side)
        if not box.colliderect(target.get_rect()):
            return
        if side * side <= SMALL_AREA:
            self.panel(target, box, colour, alpha, outer, rim)
        else:
            with translucent(target, [box.inflate(4, 4)], alpha):
                pygame.draw.aacircle(target, colour, centre, outer, math.ceil(rim))

    def gradient(
        self, target: Surface, box: Rect, colour: Colour, alphas: XY, vertical: bool
    ) -> None:
        shown = box.clip(target.get_rect())
        if not shown:
            return
        band = self._gradients[box.height if vertical else box.width, colour, alphas, vertical]
        x, y = box.x - shown.x, box.y - shown.y
        steps = range(0, shown.width if vertical else shown.height, GRADIENT_DEPTH)
        places = [(step, y) if vertical else (x, step) for step in steps]
        target.subsurface(shown).fblits([(band, place) for place in places])

    def _large_panel(
        self, target: Surface, box: Rect, colour: Colour, alpha: float, radius: int, rim: int
    ) -> None:
        """Four quarters of a small panel, and plain boxes between them."""
        corner = max(radius, rim)
        x, y, width, height = box
        right, bottom = box.right - corner, box.bottom - corner
        if corner:
            corners = faded(self._panels[(2 * corner, 2 * corner), colour, radius, rim], alpha)
            for left, across in ((x, 0), (right, corner)):
                for top, down in ((y, 0), (bottom, corner)):
                    target.blit(corners, (left, top), (across, down, corner, corner))
        depth = rim or corner
        span, rise = width - 2 * corner, height - 2 * corner
        parts = [Rect(x + corner, top, span, depth) for top in (y, box.bottom - depth)]
        if rim:
            parts += [Rect(left, y + corner, rim, rise) for left in (x, box.right - rim)]
        else:
            parts.append(Rect(x, y + corner, width, rise))
        for part in parts:
            blend_box(target, part, colour, alpha)


def faded(picture: Surface, alpha: float) -> Surface:
    picture.set_alpha(255 if alpha >= 1 else round(255 * alpha) if alpha > 0 else 0)
    return picture


def blend_box(target: Surface, box: Rect, colour: Colour, alpha: float) -> None:
    box = box.clip(target.get_rect())
    if alpha >= 1:
        target.fill(colour, box)
    elif box:
        target.fill(grey(1 - alpha), box, pygame.BLEND_RGB_MULT)
        target.fill(dimmed(colour, alpha), box, pygame.BLEND_RGB_ADD)


@contextmanager
def translucent(target: Surface, boxes: Sequence[Rect], alpha: float) -> Iterator[None]:
    """Fade what is drawn meanwhile, by blending back what was in the boxes before."""
    bounds = target.get_rect()
    shown = [part for box in boxes if (part := box.clip(bounds))] if alpha < 1 else []
    before = [(faded(target.subsurface(box).copy(), 1 - alpha), box) for box in shown]
    yield
    target.fblits(before)


def strips(start: XY, end: XY, width: float) -> list[Rect]:
    """Rectangles that cover a line closely, and do not overlap."""
    (x1, y1), (x2, y2) = start, end
    if abs(y2 - y1) > abs(x2 - x1):
        return [Rect(y, x, h, w) for x, y, w, h in strips((y1, x1), (y2, x2), width)]
    slope = (y2 - y1) / (x2 - x1) if x1 != x2 else 0.0
    margin = math.ceil(width) + 2
    height = math.ceil(abs(slope) * STRIP) + 2 * margin
    return [
        Rect(x, y1 + (x + STRIP / 2 - x1) * slope - height / 2, STRIP, height)
        for x in range(int(min(x1, x2)) - margin, int(max(x1, x2)) + margin, STRIP)
    ]


def bounding_box(points: Sequence[XY], margin: float = 0) -> Rect:
    xs, ys = zip(*points, strict=True)
    left, top = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
    return Rect(left, top, math.ceil(max(xs) + margin) - left, math.ceil(max(ys) + margin) - top)


def polyline(
    target: Surface, points: Sequence[XY], colour: Colour, width: float, alpha: float
) -> None:
    thickness = max(1, round(width))
    alpha *= min(1, max(width, 0.5))
    bounds = pygame.FRect(target.get_rect().inflate(2 * thickness, 2 * thickness))
    segments = [ends for pair in pairwise(points) if (ends := bounds.clipline(*pair))]
    if not segments:
        return
    boxes = []
    if alpha < 1:
        boxes = [bounding_box(points, thickness + 2)]
        if len(segments) == 1 and boxes[0].width * boxes[0].height > STRIP * STRIP * 4:
            boxes = strips(*segments[0], thickness)
    with translucent(target, boxes, alpha):
        for start, end in segments:
            pygame.draw.aaline(target, colour, start, end, thickness)
        if thickness > 2:
            for joint in points[1:-1]:
                pygame.draw.aacircle(target, colour, joint, thickness / 2)


def polygon(target: Surface, points: Sequence[XY], colour: Colour, alpha: float) -> None:
    box = bounding_box(points).clip(target.get_rect())
    if not box:
        return
    if _is_box(points):
        xs, ys = ([math.floor(value + 0.5) for value in axis] for axis in zip(*points, strict=True))
        blend_box(
            target, Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)), colour, alpha
        )
    elif box.width * box.height <= SMALL_AREA:
        corners = " ".join(f"{x - box.x:.2f},{y - box.y:.2f}" for x, y in points)
        element = f'<polygon points="{corners}" fill="{svg.hex_colour(colour)}"/>'
        target.blit(faded(svg.shape(box.size, element), alpha), box)
    else:
        centres = [(x - 0.5, y - 0.5) for x, y in points]
        with translucent(target, [box.inflate(4, 4)], alpha):
            pygame.draw.polygon(target, colour, points)
            pygame.draw.aalines(target, colour, True, centres)


def _is_box(points: Sequence[XY]) -> bool:
    return len(points) == 4 and all(
        a[0] == b[0] or a[1] == b[1] for a, b in pairwise([*points, points[0]])
    )


def _panel(key: tuple[Size, Colour, float, float]) -> Surface:
    (width, height), colour, radius, rim = key
    paint = svg.hex_colour(colour)
    style = f'fill="none" stroke="{paint}" stroke-width="{rim}"' if rim else f'fill="{paint}"'
    place = f'x="{rim / 2}" y="{rim / 2}" width="{width - rim}" height="{height - rim}"'
    return svg.shape((width, height), f'<rect {place} rx="{max(0, radius - rim / 2)}" {style}/>')


def _gradient_band(key: tuple[int, Colour, XY, bool]) -> Surface:
    length, colour, alphas, vertical = key
    band = transparent((GRADIENT_DEPTH, length) if vertical else (length, GRADIENT_DEPTH))
    band.fill(colour)
    ramp = (np.linspace(*alphas, length).clip(0, 1) * 255).round()
    pygame.surfarray.pixels_alpha(band)[:] = ramp if vertical else ramp[:, None]
    return band
