"""Most drawing ends as a list of blits. This fades their pictures, and weighs them for caches.

Alpha is rounded to one of ALPHA_STEPS, so that a picture has few translucent copies to cache.
"""

from collections.abc import Iterable

import pygame
from pygame import Surface

from engine.frontend.renderer.cache import ENTRY_OVERHEAD, MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.pixels import AnchoredPicture, Blit

ALPHA_STEPS = 50
FADED_BUDGET = 6 * MEGABYTE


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
