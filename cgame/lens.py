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


def in_shot(scene: Scene, point: Vec, reach: float) -> bool:
    """Whether something that reaches this far from a point may show."""
    (x, y), (middle_x, middle_y), (width, height) = point, scene.centre, scene.span
    return abs(x - middle_x) < width / 2 + reach and abs(y - middle_y) < height / 2 + reach


def shine(scene: Scene, origin: Vec, radius: float, colour: Colour, strength: float = 1) -> None:
    """Add a moving light. Of too many, the one furthest from the middle goes."""
    if scene.quality and strength > 0 and in_shot(scene, origin, radius / 2):
        red, green, blue = (int(each * min(1, strength)) for each in colour)
        lights = scene.lights
        lights.append(Light(origin, radius, (red, green, blue)))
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
        (x, y), (centre_x, centre_y), (middle_x, middle_y) = point, self.centre, self._middle
        return middle_x + (x - centre_x) * self._zoom, middle_y + (y - centre_y) * self._zoom
