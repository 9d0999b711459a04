"""Drawing thousands of small pictures with no Python loop over them."""

from collections.abc import Iterable

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from engine.api.scene import Image, Particles, Scene
from engine.client.render.cache import MEGABYTE, Cache, surface_bytes
from engine.client.render.camera import Camera
from engine.client.render.pixels import on_black, transparent
from engine.client.render.sight import FULL, Sight
from engine.client.render.sprites import SpriteBank

ALPHA_LEVELS = 20
SIZE_STEPS = 8  # to each doubling
MAX_SIZE = 511  # pixels
BUDGET = 6 * MEGABYTE

# A particle's picture is named by one integer, so that numpy can work out all the names at once.
_SIZE_SHIFT, _PAINT_SHIFT, _IMAGE_SHIFT = 5, 14, 39
_ADDITIVE = 1 << 38


def _stepped_sizes() -> NDArray[np.int64]:
    octaves = np.log2(np.arange(MAX_SIZE + 1).clip(1))
    stepped = np.round(2 ** (np.round(octaves * SIZE_STEPS) / SIZE_STEPS))
    return np.asarray(stepped.clip(1, MAX_SIZE), np.int64)


_STEPPED_SIZES = _stepped_sizes()


Blits = Iterable[tuple[Surface, tuple[float, float]]]


class ParticlePictures:
    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._pictures = Cache(self._picture, BUDGET, surface_bytes)

    def place(self, camera: Camera, scene: Scene, sight: Sight | None) -> tuple[Blits, Blits]:
        """The smoke to blend and the sparks to add, less all that cannot be seen.

        They are worked out together, since numpy's cost at this size is by the call.
        """
        batches = scene.smoke + scene.sparks
        if not batches:
            return (), ()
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

        counts = [len(batch.sizes) for batch in batches]
        kinds = [_name(batch) for batch in scene.smoke]
        kinds += [_name(batch) | _ADDITIVE for batch in scene.sparks]
        names = np.array(kinds).repeat(counts) + (sizes << _SIZE_SHIFT)
        names += (alphas + 0.5).astype(np.int64)
        pictures = map(self._pictures.__getitem__, names[shown].tolist())
        places = zip(left[shown].tolist(), top[shown].tolist(), strict=True)
        blits = list(zip(pictures, places, strict=True))
        puffs = np.count_nonzero(shown[: sum(counts[: len(scene.smoke)])])
        return blits[:puffs], blits[puffs:]

    def _picture(self, name: int) -> Surface:
        alpha = name % (1 << _SIZE_SHIFT) / ALPHA_LEVELS
        size = name % (1 << _PAINT_SHIFT) >> _SIZE_SHIFT
        red, green, blue = (name % _ADDITIVE >> _PAINT_SHIFT).to_bytes(3)
        upright = self._sprites.upright(Image(name >> _IMAGE_SHIFT), (red, green, blue), size)
        picture = transparent((size, max(size, upright.height)))
        picture.blit(upright, (0, (picture.height - upright.height) // 2))
        if name & _ADDITIVE:
            return on_black(picture, alpha)
        picture.fill((255, 255, 255, round(255 * alpha)), special_flags=pygame.BLEND_RGBA_MULT)
        return picture


def _name(batch: Particles) -> int:
    return batch.image << _IMAGE_SHIFT | int.from_bytes(batch.paint) << _PAINT_SHIFT
