"""Lines, circles and polygons that are not cached. Adds anti-aliasing and alpha to pygame's."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise

import pygame
from pygame import Rect, Surface

from engine.common.geometry import XY
from engine.common.maps.level import Colour
from engine.common.text import hex_colour
from engine.frontend.renderer import svg
from engine.frontend.renderer.pixels import Size, dimmed, grey

SMALL_AREA = 40_000  # pixels; a shape up to this is rasterised as one picture
STRIP = 48  # pixels of a line's length that one rectangle covers


def _faded(picture: Surface, alpha: float) -> Surface:
    picture.set_alpha(255 if alpha >= 1 else round(255 * alpha) if alpha > 0 else 0)
    return picture


def _blend_box(target: Surface, box: Rect, colour: Colour, alpha: float) -> None:
    box = box.clip(target.get_rect())
    if alpha >= 1:
        target.fill(colour, box)
    elif box:
        target.fill(grey(1 - alpha), box, pygame.BLEND_RGB_MULT)
        target.fill(dimmed(colour, alpha), box, pygame.BLEND_RGB_ADD)


@contextmanager
def _translucent(target: Surface, boxes: Sequence[Rect], alpha: float) -> Iterator[None]:
    """Make what the `with` block draws translucent, by blending the old pixels back over it."""
    bounds = target.get_rect()
    shown = [part for box in boxes if (part := box.clip(bounds))] if alpha < 1 else []
    before = [(_faded(target.subsurface(box).copy(), 1 - alpha), box) for box in shown]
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
    bounds = pygame.FRect(target.get_rect().inflate(2 * thickness, 2 * thickness))
    segments = [ends for pair in pairwise(points) if (ends := bounds.clipline(*pair))]
    if not segments:
        return
    boxes = []
    if alpha < 1:
        boxes = [bounding_box(points, thickness + 2)]
        if len(segments) == 1 and boxes[0].width * boxes[0].height > STRIP * STRIP * 4:
            boxes = strips(*segments[0], thickness)
    with _translucent(target, boxes, alpha):
        for start, end in segments:
            pygame.draw.aaline(target, colour, start, end, thickness)
        if thickness > 2:
            for joint in points[1:-1]:
                pygame.draw.aacircle(target, colour, joint, thickness / 2)


def large_circle(
    target: Surface, centre: XY, radius: float, colour: Colour, alpha: float, rim: float
) -> None:
    box = bounding_box([centre], radius + 2)
    if box.colliderect(target.get_rect()):
        with _translucent(target, [box], alpha):
            pygame.draw.aacircle(target, colour, centre, radius, math.ceil(rim))


def polygon(
    target: Surface,
    points: Sequence[XY],
    colour: Colour,
    alpha: float,
    rasterise: Callable[[Size, str], Surface] = svg.shape,
) -> None:
    box = bounding_box(points).clip(target.get_rect())
    if not box:
        return
    if _is_box(points):
        corners = [(math.floor(x + 0.5), math.floor(y + 0.5)) for x, y in points]
        _blend_box(target, bounding_box(corners), colour, alpha)
    elif box.width * box.height <= SMALL_AREA:
        listed = " ".join(f"{x - box.x:.2f},{y - box.y:.2f}" for x, y in points)
        element = f'<polygon points="{listed}" fill="{hex_colour(colour)}"/>'
        target.blit(_faded(rasterise(box.size, element), alpha), box)
    else:
        centres = [(x - 0.5, y - 0.5) for x, y in points]
        with _translucent(target, [box.inflate(4, 4)], alpha):
            pygame.draw.polygon(target, colour, points)
            pygame.draw.aalines(target, colour, True, centres)


def _is_box(points: Sequence[XY]) -> bool:
    return len(points) == 4 and all(
        a[0] == b[0] or a[1] == b[1] for a, b in pairwise([*points, points[0]])
    )
