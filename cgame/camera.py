"""Which part of the map is on screen, what is left out as off it, and where on the HUD it falls."""

import math
from typing import NamedTuple

from cgame.clock import Moment
from cgame.settings import SHAKE
from engine.api import VIEW_LEAD, XY, ZERO, Colour, Cvars, Light, Scene, Vec, clamp, heading

POINTER_LEAD = 0.22  # of the pointer's distance from the middle
FACING_LEAD = 64  # units, with no pointer
LEAD_EASING = 0.09  # the share of the way to the wanted lead that is covered in a step
EDGE_ROOM = Vec(440, 260)  # units that the middle of the view tries to keep from the map's edges
OVERHANG = Vec(0.03, 0.06)  # the shares of a view's width and height that may be beyond one edge
SHAKE_DECAY = 0.87  # the share of a shake that is left after a step
MAX_SHAKE = 9  # units
SIGHT_FADE = 24  # units before the limit of sight, over which an enemy fades out

MAX_LIGHTS = 5  # in one view: each costs the renderer a pass over its shadows
# Moving lights are weaker where the ambient light is strong, or a pale floor would turn white.
# They are at full strength if it is this far below the first of these, on a scale to 255.
WASHED_OUT, FULL_LIGHT_ROOM = 340, 190
BRIGHT_PART = 0.7  # of a light's radius. A light is left out if only its dim rim is on screen


class CameraRig:
    """It follows the viewed player, looks a little ahead of their aim, and shakes."""

    def __init__(self, map_size: Vec, cvars: Cvars) -> None:
        self._map_size = map_size
        self._cvars = cvars
        self.eye = map_size / 2  # where the viewed player is or, between lives, last was
        self.lead = self._lead_before = ZERO  # from the eye to the point that it follows
        self.fixed = False  # on a shared screen it stays on the middle of the map
        self._shake = 0.0
        # Of the last frame. They depend on the screen, so only drawing and the mouse read them.
        self.framed_for: Vec | None = None  # the size of the view, if it was kept on the map
        self.moved = ZERO  # how far a mod moved its middle
        self.sight: Vec | None = None  # how far from the eye, across and down, an enemy shows

    def shake(self, units: float) -> None:
        self._shake = min(MAX_SHAKE, self._shake + units)

    def think(self, pose: tuple[Vec, float] | None, pointer: Vec | None, fixed: bool) -> None:
        """`pose` is the viewed player's origin and facing, or None between lives."""
        self._lead_before = self.lead
        self.fixed = fixed
        self._shake *= SHAKE_DECAY
        if fixed:
            self.eye = pose[0] if pose else self.eye
            self.lead = self._map_size / 2 - self.eye
        elif pose:
            self.eye, facing = pose
            wanted = heading(facing, FACING_LEAD)
            if pointer is not None:
                wanted = pointer * min(POINTER_LEAD, VIEW_LEAD / (pointer.length or 1))
            self.lead = self.lead.interpolate_to(self._away_from_edges(wanted), LEAD_EASING)

    def centre(self, eye: Vec, moment: Moment, size: Vec | None = None) -> Vec:
        """The middle of the view, given where the eye is at that moment.

        With the `size` of a view, in units, that view is kept on the map.
        """
        if self.fixed:
            return self._map_size / 2
        lead = self._lead_before.interpolate_to(self.lead, moment.fraction)
        return self._on_map(eye + lead, size) + self.jolt(moment)

    @property
    def to_middle(self) -> Vec:
        """From the eye to the middle of the picture, from which the mouse's place is measured."""
        return self._on_map(self.eye + self.lead, self.framed_for) + self.moved - self.eye

    def _on_map(self, centre: Vec, size: Vec | None) -> Vec:
        if size is None:
            return centre
        width, height = self._map_size
        room_x = min(size.x * (0.5 - OVERHANG.x), width / 2)
        room_y = min(size.y * (0.5 - OVERHANG.y), height / 2)
        x, y = centre
        return Vec(clamp(x, room_x, width - room_x), clamp(y, room_y, height - room_y))

    def limit_sight(self, scene: Scene, size: Vec) -> None:
        """Shade what a view of this size shows only because it was kept on the map.

        So a player at the map's edge sees no further than one in its middle.
        """
        self.sight = None
        if scene.eye is None:
            return
        self.sight = size / 2 + (VIEW_LEAD, VIEW_LEAD)
        (left, top), (right, bottom) = scene.eye - self.sight, scene.eye + self.sight
        low, high = scene.centre - size / 2, scene.centre + size / 2
        sides = (
            (left > low.x, (left, top, left, bottom)),
            (bottom < high.y, (left, bottom, right, bottom)),
            (right < high.x, (right, bottom, right, top)),
            (top > low.y, (right, top, left, top)),
        )
        scene.occluders += [edge for shows, edge in sides if shows]

    def clearness(self, point: Vec) -> float:
        """From 1 for a point that is within the limit of sight, to 0 for one beyond it."""
        if self.sight is None:
            return 1
        room = min(
            self.sight.x - abs(point.x - self.eye.x), self.sight.y - abs(point.y - self.eye.y)
        )
        return clamp(room / SIGHT_FADE, 0, 1)

    def jolt(self, moment: Moment) -> Vec:
        """How far the shake moves the view at that moment."""
        shake = self._shake * self._cvars[SHAKE].value
        return Vec(math.sin(moment.time * 1.9), math.cos(moment.time * 2.3)) * shake

    @property
    def ear(self) -> Vec:
        """Where sounds are heard from."""
        return self._map_size / 2 if self.fixed else self.eye

    def _away_from_edges(self, lead: Vec) -> Vec:
        """Near the map's edge, turn the lead inwards, so that more of the arena shows."""
        size = self._map_size
        x, y = self.eye + lead
        room_x, room_y = min(EDGE_ROOM.x, size.x / 2), min(EDGE_ROOM.y, size.y / 2)
        lead = Vec(clamp(x, room_x, size.x - room_x), clamp(y, room_y, size.y - room_y)) - self.eye
        return lead.limited(VIEW_LEAD)


class ScreenProjection(NamedTuple):
    """How the map lies on the HUD's canvas in one frame."""

    centre: Vec = ZERO  # the point of the map that is in the middle of the view
    middle: Vec = ZERO  # the middle of the canvas
    zoom: float = 1.0  # the canvas's units to one of the map's

    def project(self, point: XY) -> XY:
        """Where a point of the map is on the canvas."""
        centre, middle, zoom = self
        return middle.x + (point[0] - centre.x) * zoom, middle.y + (point[1] - centre.y) * zoom

    def on_map(self, point: XY) -> Vec:
        """The point of the map that is under a point of the canvas."""
        return self.centre + (Vec(*point) - self.middle) / self.zoom


def cropped(span: Vec, canvas_size: Vec) -> Vec:
    """The largest part of `span`, a width and height on the map, that has the canvas's shape."""
    shape = (canvas_size.x or 1) / (canvas_size.y or 1)
    return Vec(min(span.x, span.y * shape), min(span.y, span.x / shape))


def on_screen(scene: Scene, point: Vec, radius: float) -> bool:
    """Whether any part of something with this centre and radius may show."""
    (x, y), (width, height) = scene.centre, scene.span
    return abs(point.x - x) < width / 2 + radius and abs(point.y - y) < height / 2 + radius


def add_light(
    scene: Scene, origin: Vec, radius: float, colour: Colour, strength: float = 1
) -> None:
    """Add a moving light. If that makes too many, drop the one furthest from the middle."""
    if scene.quality and strength > 0 and on_screen(scene, origin, radius * BRIGHT_PART):
        red, green, blue = colour
        share = min(1, strength) * min(1, (WASHED_OUT - max(scene.level.ambient)) / FULL_LIGHT_ROOM)
        lights = scene.lights
        dimmed = int(red * share), int(green * share), int(blue * share)
        lights.append(Light(origin, radius, dimmed))
        if len(lights) > MAX_LIGHTS:
            lights.remove(max(lights, key=lambda each: math.dist(each.origin, scene.centre)))
