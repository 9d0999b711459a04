"""Draws thousands of particles, using numpy in place of a Python loop over them."""

from array import array
from itertools import chain, groupby
from operator import attrgetter

import numpy as np
import pygame
from pygame import Surface

from engine.api.scene import Burst, Image, Particles, Scene, ThrownParticle
from engine.common.maps.level import Colour
from engine.frontend.renderer.baking.shadow_map import FULLY_SEEN
from engine.frontend.renderer.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.pixels import Blit, on_black, transparent
from engine.frontend.renderer.software.light_map import LineOfSight
from engine.frontend.renderer.software.sprites import SpriteBank

ALPHA_STEPS = 20
SIZE_STEPS = 8  # to each doubling
MAX_SIZE = 511  # pixels
BUDGET = 6 * MEGABYTE
CACHED_BURSTS = 1024

# The cache key of a particle's picture is one integer, so numpy can compute all the keys at once.
_SIZE_SHIFT, _PAINT_SHIFT, _IMAGE_SHIFT = 5, 14, 39
_ADDITIVE = 1 << 38
_LOOK = attrgetter("image", "paint", "additive")

# For each size in pixels, the nearest that is drawn.
_STEPS = np.round(np.log2(np.arange(MAX_SIZE + 1).clip(1)) * SIZE_STEPS)
_STEPPED_SIZES = np.round(2 ** (_STEPS / SIZE_STEPS)).clip(1, MAX_SIZE).astype(np.int64)


class ParticlePainter:
    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._pictures = Cache(self._picture, BUDGET, surface_bytes)
        self._rows = Cache(_rows_of, CACHED_BURSTS)

    def place(
        self, camera: PixelCamera, scene: Scene, sight: LineOfSight | None
    ) -> tuple[list[Blit], list[Blit]]:
        """The blits for the smoke and for the sparks, without particles that cannot be seen.

        Both are computed together, since with arrays this small each numpy call costs the same.
        """
        smoke, sparks = self._move(scene.bursts, scene.time)
        smoke += scene.smoke
        sparks += scene.sparks
        batches = smoke + sparks
        if not batches:
            return [], []
        images, paints, *columns = zip(*batches, strict=True)
        origins, widths, alphas = map(np.concatenate, columns)
        seen = sight.at(origins) * (ALPHA_STEPS / FULLY_SEEN) if sight else ALPHA_STEPS
        alpha_steps = (np.minimum(alphas, 1) * seen + 0.5).astype(np.int64)
        sizes = _STEPPED_SIZES.take((widths * camera.zoom + 0.5).astype(np.intp), mode="clip")
        x, y = origins.T * camera.zoom - sizes * 0.5
        x -= camera.left - 0.5
        y -= camera.top - 0.5
        in_view = (x < camera.width) & (y < camera.height) & (np.minimum(x, y) > -sizes)
        shown = (in_view & (alpha_steps > 0)).nonzero()[0]

        kinds = list(map(_key, images, paints, [0] * len(smoke) + [1] * len(sparks)))
        counts = list(map(len, columns[0]))
        keys = np.array(kinds).repeat(counts) + (sizes << _SIZE_SHIFT) + alpha_steps
        pictures = map(self._pictures.__getitem__, keys.take(shown).tolist())
        places = zip(x.take(shown).tolist(), y.take(shown).tolist(), strict=True)
        blits = list(zip(pictures, places, strict=True))
        puffs = shown.searchsorted(sum(counts[: len(smoke)]))
        return blits[:puffs], blits[puffs:]

    def _move(self, bursts: list[Burst], time: float) -> tuple[list[Particles], list[Particles]]:
        """The smoke and the sparks that bursts are at this time, as ThrownParticle describes."""
        smoke, sparks = list[Particles](), list[Particles]()
        if not bursts:
            return smoke, sparks
        rows = np.frombuffer(b"".join([self._rows[each] for each in bursts]))
        rows = rows.reshape(-1, len(ThrownParticle._fields) + 2)
        size, growth, death, life, alpha, fade_in = rows[:, 4:].T
        left = np.minimum((death - time) / life, 1)  # below 0 when it is dead
        squared = left * left
        origins = rows[:, :2] - rows[:, 2:4] * (squared * left)[:, None]
        sizes = size - growth * squared
        alphas = alpha * left * np.minimum((1 - left) / fade_in, 1)
        end = 0
        for (image, paint, additive), alike in groupby(bursts, _LOOK):
            part = slice(end, end := end + sum([len(each.particles) for each in alike]))
            batch = Particles(image, paint, origins[part], sizes[part], alphas[part])
            (sparks if additive else smoke).append(batch)
        return smoke, sparks

    def _picture(self, key: int) -> Surface:
        alpha = key % (1 << _SIZE_SHIFT) / ALPHA_STEPS
        size = key % (1 << _PAINT_SHIFT) >> _SIZE_SHIFT
        red, green, blue = (key % _ADDITIVE >> _PAINT_SHIFT).to_bytes(3)
        upright = self._sprites.upright[Image(key >> _IMAGE_SHIFT), (red, green, blue), size]
        picture = transparent((size, max(size, upright.height)))
        picture.blit(upright, (0, (picture.height - upright.height) // 2))
        if key & _ADDITIVE:
            return on_black(picture, alpha)
        picture.fill((255, 255, 255, round(255 * alpha)), special_flags=pygame.BLEND_RGBA_MULT)
        return picture


def _rows_of(burst: Burst) -> bytes:
    rows = ((*each, burst.alpha, burst.fade_in) for each in burst.particles)
    return array("d", chain.from_iterable(rows)).tobytes()


def _key(image: Image, paint: Colour, additive: int) -> int:
    return image << _IMAGE_SHIFT | _ADDITIVE * additive | int.from_bytes(paint) << _PAINT_SHIFT
