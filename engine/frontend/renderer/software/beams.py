"""Beams: straight lines of light with a hot core, shown where the eye can see them."""

import math

import numpy as np
import pygame
from pygame import Surface

from engine.api.scene import WHITE, Beam
from engine.common.geometry import XY
from engine.frontend.renderer.baking.shadow_map import FULLY_SEEN
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.look import BEAM_LAYERS
from engine.frontend.renderer.pixels import BLACK, ScratchSurface, dimmed, mixed
from engine.frontend.renderer.shapes import strips
from engine.frontend.renderer.software.line_of_sight import LineOfSight

SIGHT_STEP = 6  # pixels between the points of a beam that are tested


def draw_beam(
    target: Surface,
    camera: PixelCamera,
    beam: Beam,
    sight: LineOfSight | None,
    scratch: ScratchSurface,
) -> None:
    width = beam.width * camera.zoom
    widest = math.ceil(width * BEAM_LAYERS[0][0])
    view = target.get_rect()
    bounds = pygame.FRect(view.inflate(widest, widest))
    ends = bounds.clipline(camera.project(beam.start), camera.project(beam.end))
    if not ends or beam.alpha <= 0:
        return
    light = scratch.surface(target.size)
    for start, end in _seen_parts(camera, *ends, sight) if sight else [ends]:
        boxes = [box for strip in strips(start, end, widest) if (box := strip.clip(view))]
        for box in boxes:
            light.fill(BLACK, box)
        for part, brightness, whiteness in BEAM_LAYERS:
            colour = dimmed(mixed(beam.colour, WHITE, whiteness), brightness * min(beam.alpha, 1))
            pygame.draw.aaline(light, colour, start, end, max(1, round(width * part)))
        target.blits([(light, box, box, pygame.BLEND_RGB_ADD) for box in boxes], False)


def _seen_parts(camera: PixelCamera, start: XY, end: XY, sight: LineOfSight) -> list[tuple[XY, XY]]:
    """The stretches of a beam that the eye can see, in pixels."""
    points = np.linspace(start, end, int(math.dist(start, end) / SIGHT_STEP) + 2)
    seen = (
        sight.at_each((points + np.array([camera.left, camera.top])) / camera.zoom)
        > FULLY_SEEN // 4
    )
    changes = np.flatnonzero(np.diff(seen, prepend=False, append=False))
    firsts, lasts = points[changes[::2]].tolist(), points[changes[1::2] - 1].tolist()
    return list(zip(firsts, lasts, strict=True))
