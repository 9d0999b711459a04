"""What nearly all drawing comes down to: pictures that are kept, and where they go."""

from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Surface

from engine.frontend.renderer.software.cache import ENTRY_OVERHEAD, MEGABYTE, Cache, surface_bytes

ALPHA_LEVELS = 50
FADED_BUDGET = 6 * MEGABYTE

Blit = tuple[Surface, tuple[float, float]]


class Stamp(NamedTuple):
    """A picture, and where its top left is from the point that it is drawn at."""

    surface: Surface
    left: int
    top: int


def cropped(surface: Surface, x: int, y: int) -> Stamp:
    """Only what shows, to be drawn at what is now its pixel (x, y)."""
    shown = surface.get_bounding_rect()
    return Stamp(surface.subsurface(shown).copy(), shown.x - x, shown.y - y)


def stamp_bytes(stamp: Stamp) -> int:
    return surface_bytes(stamp.surface)


def pictures_bytes(placed: Iterable[Stamp | Blit]) -> int:
    return ENTRY_OVERHEAD + sum(map(surface_bytes, {each[0] for each in placed}))


def alpha_level(alpha: float) -> int:
    return ALPHA_LEVELS if alpha >= 1 else int(alpha * ALPHA_LEVELS + 0.5) if alpha > 0 else 0


class Fades:
    """Translucent copies. One blends twice as fast as a picture that is given `set_alpha`."""

    def __init__(self) -> None:
        self._copies = Cache(_fade, FADED_BUDGET, lambda copy: 2 * surface_bytes(copy))

    def of(self, picture: Surface, level: int) -> Surface:
        return picture if level >= ALPHA_LEVELS else self._copies[picture, level]


def _fade(key: tuple[Surface, int]) -> Surface:
    copy, alpha = key[0].copy(), round(255 * key[1] / ALPHA_LEVELS)
    copy.fill((255, 255, 255, alpha), None, pygame.BLEND_RGBA_MULT)
    return copy
