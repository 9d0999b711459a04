"""Beams: straight lines of light with a hot core, shown where the eye can see them."""

import math

import numpy as np
import pygame
from pygame import Surface

from engine.api.scene import WHITE, Beam
from engine.common.geometry import XY
from engine.frontend.renderer.software.camera import Camera
from engine.frontend.renderer.software.pixels import BLACK, Scratch, dimmed, mixed
from engine.frontend.renderer.software.shade import Shade
from engine.frontend.renderer.software.shapes import strips
from engine.frontend.renderer.software.sight import FULL

SIGHT_STEP = 6  # pixels between the points of a beam that are tested
# From the outside in: the part of the beam's width, the brightness and the whiteness.
LAYERS = ((2.6, 0.04, 0.0), (1.9, 0.1, 0.0), (1.3, 0.24, 0.0), (0.8, 0.5, 0.0), (0.25, 0.9, 0.4))


def draw_beam(
    target: Surface, camera: Camera, beam: Beam, shade: Shade | None, scratch: Scratch
) -> None:
    width = beam.width * camera.zoom
    widest = math.ceil(width * LAYERS[0][0])
    view = target.get_rect()
    bounds = pygame.FRect(view.inflate(widest, widest))
    ends = bounds.clipline(camera.project(beam.start), camera.project(beam.end))
    if not ends or beam.alpha <= 0:
        return
    light = scratch.surface(target.size)
    for start, end in _seen_parts(camera, *ends, shade) if shade else [ends]:
        boxes = [box for strip in strips(start, end, widest) if (box := strip.clip(view))]
        for box in boxes:
            light.fill(BLACK, box)
        for part, brightness, whiteness in LAYERS:
            colour = dimmed(mixed(beam.colour, WHITE, whiteness), brightness * min(beam.alpha, 1))
            pygame.draw.aaline(light, colour, start, end, max(1, round(width * part)))
        target.blits([(light, box, box, pygame.BLEND_RGB_ADD) for box in boxes], False)


def _seen_parts(camera: Camera, start: XY, end: XY, shade: Shade) -> list[tuple[XY, XY]]:
    points = np.linspace(start, end, int(math.dist(start, end) / SIGHT_STEP) + 2)
    seen = shade.over((points + np.array([camera.left, camera.top])) / camera.zoom) > FULL // 4
    changes = np.flatnonzero(np.diff(seen, prepend=False, append=False))
    firsts, lasts = points[changes[::2]].tolist(), points[changes[1::2] - 1].tolist()
    return list(zip(firsts, lasts, strict=True))
