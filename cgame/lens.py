"""What the frame that is being drawn takes in: for culling, and for pinning the HUD to the map."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cgame.moment import Moment
from cgame.part import Part
from engine.api import VIEW_SPAN, XY, ZERO, Canvas, Colour, Light, Scene, Vec

if TYPE_CHECKING:
    from cgame.view import View

MAX_LIGHTS = 5  # in one view: each costs the renderer a pass over its shadows
BRIGHT_PART = 0.7  # of a light's radius: one that reaches the view with only the rest is left out


def cropped(span: Vec, size: Vec) -> Vec:
    """What a canvas of this shape shows of a span."""
    shape = (size.x or 1) / (size.y or 1)
    return Vec(min(span.x, span.y * shape), min(span.y, span.x / shape))


def in_shot(scene: Scene, point: Vec, reach: float) -> bool:
    """Whether something that reaches this far from a point may show."""
    centre, span = scene.centre, scene.span
    return abs(point.x - centre.x) < span.x / 2 + reach and (
        abs(point.y - centre.y) < span.y / 2 + reach
    )


def shine(scene: Scene, origin: Vec, radius: float, colour: Colour, strength: float = 1) -> None:
    """Add a moving light. Of too many, the one furthest from the middle goes."""
    if scene.quality and strength > 0 and in_shot(scene, origin, radius * BRIGHT_PART):
        (red, green, blue), share, lights = colour, min(1, strength), scene.lights
        dimmed = int(red * share), int(green * share), int(blue * share)
        lights.append(Light(origin, radius, dimmed))
        if len(lights) > MAX_LIGHTS:
            lights.remove(max(lights, key=lambda each: math.dist(each.origin, scene.centre)))


class Lens(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.centre, self._span = ZERO, VIEW_SPAN
        self._middle, self._zoom = ZERO, 1.0

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        self.centre, self._span = scene.centre, scene.span

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        self._middle, self._zoom = canvas.size / 2, canvas.zoom(self._span)

    def project(self, point: XY) -> XY:
        """Where a point of the map is on the HUD's canvas."""
        centre, middle, zoom = self.centre, self._middle, self._zoom
        return middle.x + (point[0] - centre.x) * zoom, middle.y + (point[1] - centre.y) * zoom
