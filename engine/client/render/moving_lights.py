"""The lights of muzzles, rockets and blasts, and the shadows that walls cast in them."""

import math
from collections.abc import Iterator, Sequence

import pygame
from pygame import Surface

from engine.api.canvas import XY
from engine.api.scene import Light
from engine.client.render.baked_light import CELL, STORED, round_light
from engine.client.render.cache import MEGABYTE, Cache, surface_bytes
from engine.client.render.pixels import BLACK, grey

STRENGTH = 0.8  # at the middle, where it adds this many times full light
MAX_RADIUS = 1024  # units
GRAZE = 3.0  # units; a light this little inside a wall, as a blast may be, still shines out
BACK_RIM = 10.0  # units of a wall's far side that are in its shadow too
DISC_BUDGET = 2 * MEGABYTE

Edge = Sequence[float]  # x1, y1, x2, y2


class MovingLights:
    def __init__(self) -> None:
        self._discs: Cache[int, Surface] = Cache(
            lambda radius: round_light(radius, grey(STRENGTH * STORED)), DISC_BUDGET, surface_bytes
        )

    def add(
        self, nodes: Surface, corner: tuple[int, int], light: Light, edges: Sequence[Edge]
    ) -> None:
        """Add a light to a light map whose top left is the node `corner`."""
        radius = math.ceil(min(light.radius, MAX_RADIUS) / CELL)
        left, top = round(light.origin.x / CELL) - radius, round(light.origin.y / CELL) - radius
        place = pygame.Rect(left - corner[0], top - corner[1], 2 * radius + 1, 2 * radius + 1)
        if radius < 1 or not place.colliderect(nodes.get_rect()):
            return
        disc = self._discs[radius].copy()
        disc.fill(light.colour, special_flags=pygame.BLEND_RGB_MULT)
        for shadow in _shadows(light.origin, radius * CELL, edges):
            corners = [(round(x / CELL) - left, round(y / CELL) - top) for x, y in shadow]
            pygame.draw.polygon(disc, BLACK, corners)
        nodes.blit(disc, place, None, pygame.BLEND_RGB_ADD)


def _shadows(origin: XY, radius: float, edges: Sequence[Edge]) -> Iterator[list[XY]]:
    """A polygon behind each edge that faces away, which leaves the near side of a wall lit."""
    x, y = origin
    left, top, right, bottom = x - radius, y - radius, x + radius, y + radius
    for x1, y1, x2, y2 in edges:
        if (x1 < left > x2) or (x1 > right < x2) or (y1 < top > y2) or (y1 > bottom < y2):
            continue
        normal_x, normal_y = y2 - y1, x1 - x2
        behind = (x1 - x) * normal_x + (y1 - y) * normal_y
        if behind <= 0:
            continue
        length = math.hypot(normal_x, normal_y)
        if not GRAZE < behind / length < radius:
            continue
        normal_x, normal_y = normal_x / length, normal_y / length
        distance1, distance2 = math.hypot(x1 - x, y1 - y), math.hypot(x2 - x, y2 - y)
        ray1_x, ray1_y = (x1 - x) / distance1, (y1 - y) / distance1
        ray2_x, ray2_y = (x2 - x) / distance2, (y2 - y) / distance2
        far = max(distance1, distance2, 1.5 * radius)
        # A point half way round keeps the far side of a wide shadow outside the light.
        middle = far / math.hypot(ray1_x + ray2_x, ray1_y + ray2_y)
        rim = min(BACK_RIM, behind / length)
        yield [
            (x1 - normal_x * rim, y1 - normal_y * rim),
            (x1, y1),
            (x + ray1_x * far, y + ray1_y * far),
            (x + (ray1_x + ray2_x) * middle, y + (ray1_y + ray2_y) * middle),
            (x + ray2_x * far, y + ray2_y * far),
            (x2, y2),
            (x2 - normal_x * rim, y2 - normal_y * rim),
        ]
