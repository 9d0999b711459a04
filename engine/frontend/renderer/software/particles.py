"""Drawing thousands of small pictures with no Python loop over them."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from engine.api.scene import Image, Scene
from engine.common.maps.level import Colour
from engine.frontend.renderer.software.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.software.camera import Camera
from engine.frontend.renderer.software.pixels import on_black, transparent
from engine.frontend.renderer.software.shade import Shade
from engine.frontend.renderer.software.sight import FULL
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.stamps import Blit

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


class ParticlePictures:
    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._pictures = Cache(self._picture, BUDGET, surface_bytes)

    def place(
        self, camera: Camera, scene: Scene, shade: Shade | None
    ) -> tuple[list[Blit], list[Blit]]:
        """The smoke to blend and the sparks to add, less all that cannot be seen.

        They are worked out together, since numpy's cost at this size is by the call.
        """
        batches = scene.smoke + scene.sparks
        if not batches:
            return [], []
        images, paints, *columns = zip(*batches, strict=True)
        origins, widths, alphas = map(np.concatenate, columns)
        seen = shade.over(origins) * (ALPHA_LEVELS / FULL) if shade else ALPHA_LEVELS
        levels = (np.minimum(alphas, 1) * seen + 0.5).astype(np.int64)
        sizes = _STEPPED_SIZES.take((widths * camera.zoom + 0.5).astype(np.intp), mode="clip")
        x, y = origins.T * camera.zoom - sizes * 0.5
        x -= camera.left - 0.5
        y -= camera.top - 0.5
        in_view = (x < camera.width) & (y < camera.height) & (np.minimum(x, y) > -sizes)
        shown = (in_view & (levels > 0)).nonzero()[0]

        kinds = list(map(_name, images, paints, [0] * len(scene.smoke) + [1] * len(scene.sparks)))
        counts = list(map(len, columns[0]))
        names = np.array(kinds).repeat(counts) + (sizes << _SIZE_SHIFT) + levels
        pictures = map(self._pictures.__getitem__, names.take(shown).tolist())
        places = zip(x.take(shown).tolist(), y.take(shown).tolist(), strict=True)
        blits = list(zip(pictures, places, strict=True))
        puffs = shown.searchsorted(sum(counts[: len(scene.smoke)]))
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


def _name(image: Image, paint: Colour, additive: int) -> int:
    return image << _IMAGE_SHIFT | _ADDITIVE * additive | int.from_bytes(paint) << _PAINT_SHIFT
