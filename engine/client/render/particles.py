"""Drawing thousands of small pictures with no Python loop over them."""

from collections.abc import Sequence

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from engine.api.scene import Image, Particles
from engine.client.render.cache import MEGABYTE, Cache, surface_bytes
from engine.client.render.camera import Camera
from engine.client.render.pixels import on_black, transparent
from engine.client.render.sight import FULL, Sight
from engine.client.render.sprites import SpriteBank

ALPHA_LEVELS = 20
SIZE_STEPS = 8  # to each doubling
MAX_SIZE = 511  # pixels
BUDGET = 8 * MEGABYTE

# A particle's picture is named by one integer, so that numpy can work out all the names at once.
_SIZE_SHIFT, _PAINT_SHIFT, _IMAGE_SHIFT = 5, 14, 38


def _stepped_sizes() -> NDArray[np.int64]:
    octaves = np.log2(np.arange(MAX_SIZE + 1).clip(1))
    stepped = np.round(2 ** (np.round(octaves * SIZE_STEPS) / SIZE_STEPS))
    return np.asarray(stepped.clip(1, MAX_SIZE), np.int64)


_STEPPED_SIZES = _stepped_sizes()


class ParticlePainter:
    def __init__(self, sprites: SpriteBank, additive: bool) -> None:
        self._sprites = sprites
        self._additive = additive
        self._pictures = Cache(self._picture, BUDGET, surface_bytes)

    def draw(
        self, target: Surface, camera: Camera, batches: Sequence[Particles], sight: Sight | None
    ) -> None:
        if not batches:
            return
        x, y = np.concatenate([batch.origins for batch in batches]).T
        alphas = np.concatenate([batch.alphas for batch in batches]).clip(0, 1) * ALPHA_LEVELS
        if sight:
            alphas *= sight.seen(x, y) * np.float32(1 / FULL)
        widths = np.concatenate([batch.sizes for batch in batches]) * camera.zoom + 0.5
        sizes = _STEPPED_SIZES.take(widths.astype(np.intp), mode="clip")
        left = x * camera.zoom - (camera.left - 0.5) - sizes / 2
        top = y * camera.zoom - (camera.top - 0.5) - sizes / 2
        shown = (alphas >= 0.5) & (left < camera.width) & (top < camera.height)
        shown &= np.minimum(left, top) > -sizes

        names = np.repeat([_name(batch) for batch in batches], [len(b.sizes) for b in batches])
        names += (sizes << _SIZE_SHIFT) + (alphas + 0.5).astype(np.int64)
        pictures = map(self._pictures.__getitem__, names[shown].tolist())
        places = zip(left[shown].tolist(), top[shown].tolist(), strict=True)
        blend = pygame.BLEND_RGB_ADD if self._additive else 0
        target.fblits(zip(pictures, places, strict=True), blend)

    def _picture(self, name: int) -> Surface:
        alpha = name % (1 << _SIZE_SHIFT) / ALPHA_LEVELS
        size = name % (1 << _PAINT_SHIFT) >> _SIZE_SHIFT
        red, green, blue = (name % (1 << _IMAGE_SHIFT) >> _PAINT_SHIFT).to_bytes(3)
        upright = self._sprites.upright(Image(name >> _IMAGE_SHIFT), (red, green, blue), size)
        picture = transparent((size, max(size, upright.height)))
        picture.blit(upright, (0, (picture.height - upright.height) // 2))
        if self._additive:
            return on_black(picture, alpha)
        picture.fill((255, 255, 255, round(255 * alpha)), special_flags=pygame.BLEND_RGBA_MULT)
        return picture


def _name(batch: Particles) -> int:
    return batch.image << _IMAGE_SHIFT | int.from_bytes(batch.paint) << _PAINT_SHIFT
