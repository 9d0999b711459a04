"""Leaving out of a scene what is off screen, and the lights that there is no time to draw."""

import math

from engine.api import Colour, Light, Scene, Vec

MAX_LIGHTS = 5  # in one view: each costs the renderer a pass over its shadows
BRIGHT_PART = 0.7  # of a light's radius. A light is left out if only its dim rim is on screen


def on_screen(scene: Scene, point: Vec, radius: float) -> bool:
    """Whether any part of something with this centre and radius may show."""
    centre, span = scene.centre, scene.span
    return abs(point.x - centre.x) < span.x / 2 + radius and (
        abs(point.y - centre.y) < span.y / 2 + radius
    )


def add_light(
    scene: Scene, origin: Vec, radius: float, colour: Colour, strength: float = 1
) -> None:
    """Add a moving light. If that makes too many, drop the one furthest from the middle."""
    if scene.quality and strength > 0 and on_screen(scene, origin, radius * BRIGHT_PART):
        (red, green, blue), share, lights = colour, min(1, strength), scene.lights
        dimmed = int(red * share), int(green * share), int(blue * share)
        lights.append(Light(origin, radius, dimmed))
        if len(lights) > MAX_LIGHTS:
            lights.remove(max(lights, key=lambda each: math.dist(each.origin, scene.centre)))
