"""A blit is a picture and the place to copy it to. Most drawing ends as a list of them.

Alpha is rounded to one of ALPHA_STEPS, so that a picture has few translucent copies to cache.
"""

from collections.abc import Iterable
from typing import NamedTuple

import pygame
from pygame import Surface

from engine.frontend.renderer.software.cache import ENTRY_OVERHEAD, MEGABYTE, Cache, surface_bytes

ALPHA_STEPS = 50
FADED_BUDGET = 6 * MEGABYTE

Blit = tuple[Surface, tuple[float, float]]


class AnchoredPicture(NamedTuple):
    """A picture, and the offset of its top left corner from the point that it is drawn at."""

    surface: Surface
    left: int
    top: int


def cropped(surface: Surface, x: int, y: int) -> AnchoredPicture:
    """A picture without its transparent border, anchored at the pixel (x, y) of `surface`."""
    shown = surface.get_bounding_rect()
    return AnchoredPicture(surface.subsurface(shown).copy(), shown.x - x, shown.y - y)


def anchored_bytes(anchored: AnchoredPicture) -> int:
    return surface_bytes(anchored.surface)


def pictures_bytes(placed: Iterable[AnchoredPicture | Blit]) -> int:
    return ENTRY_OVERHEAD + sum(map(surface_bytes, {each[0] for each in placed}))


def alpha_step_of(alpha: float) -> int:
    return ALPHA_STEPS if alpha >= 1 else int(alpha * ALPHA_STEPS + 0.5) if alpha > 0 else 0


class FadedCopies:
    """Translucent copies of pictures. A copy blends twice as fast as one with `set_alpha`."""

    def __init__(self) -> None:
        self._copies = Cache(_fade, FADED_BUDGET, lambda copy: 2 * surface_bytes(copy))

    def of(self, picture: Surface, alpha_step: int) -> Surface:
        return picture if alpha_step >= ALPHA_STEPS else self._copies[picture, alpha_step]


def _fade(key: tuple[Surface, int]) -> Surface:
    copy, alpha = key[0].copy(), round(255 * key[1] / ALPHA_STEPS)
    copy.fill((255, 255, 255, alpha), None, pygame.BLEND_RGBA_MULT)
    return copy
