"""Turns what is in a scene into the rows that shaders/arena.glsl draws. Lengths are in units.

A row has two parts. Its look is cached: a region of the atlas, half its width and height at scale
1, and its kind. Its pose is written in each frame: x, y, angle, scale and alpha.
"""

import math
from collections.abc import Iterable
from enum import IntEnum
from functools import partial
from itertools import accumulate
from struct import Struct

import numpy as np

from engine.api.scene import Beam, Image, Scene, Sprite, StillSprite
from engine.common.geometry import ZERO
from engine.common.maps.level import Colour
from engine.frontend.renderer.cache import Cache
from engine.frontend.renderer.gl.atlas import Atlas
from engine.frontend.renderer.look import BEAM_LAYERS
from engine.frontend.renderer.sprite_files import SpriteFiles

CACHED_LOOKS = 4096
CACHED_STILLS, CACHED_ZOOMS = 2048, 8

_LOOK, _POSE = Struct("7f"), Struct("5f")
_ROW_BYTES = _LOOK.size + _POSE.size
_NO_POSE = bytes(_POSE.size)
_X, _SCALE, _ALPHA, _COLUMNS = 7, 10, 11, 12


class ArenaKind(IntEnum):
    """What a quad is. The shader gets these as constants."""

    CHUNK = 0  # lit; in place of a region it has a layer of the floor's texture
    SPRITE = 1  # lit
    SMOKE = 2  # lit, and shown only in sight
    GLOW = 3  # added, and shown only in sight
    BEAM = 4  # the same; in place of a region it has a colour and a width


class ArenaQuads:
    """Makes the rows for all of a scene but its map."""

    def __init__(self, atlas: Atlas, files: SpriteFiles) -> None:
        self._atlas = atlas
        self._sizes = files.sizes
        self._sprite_looks = Cache(self._sprite_look, CACHED_LOOKS)
        self._particle_looks = Cache(self._particle_look, CACHED_LOOKS)
        self._stills = Cache(self._new_stills, CACHED_ZOOMS)

    def forget(self) -> None:
        """The atlas has been emptied."""
        self._sprite_looks.forget()
        self._particle_looks.forget()
        self._stills.forget()

    def upload(self, image: Image, zoom: float) -> None:
        """Put a sprite in the atlas ahead of time, unpainted and at scale 1."""
        self._sprites([Sprite(image, ZERO)], ArenaKind.SPRITE.value, zoom)

    def of(self, scene: Scene, zoom: float) -> list[bytes]:
        """The rows, from the bottom up."""
        smoke, sparks = self._particles(scene, zoom)
        return [
            *self._sprites(scene.sprites, ArenaKind.SPRITE.value, zoom),
            smoke,
            *self._sprites(scene.glows, ArenaKind.GLOW.value, zoom),
            sparks,
            *map(_beam_quad, scene.beams),
        ]

    def _sprites(self, sprites: Iterable[Sprite], kind: int, zoom: float) -> list[bytes]:
        stills, row = self._stills[kind, zoom], self._sprite
        return [stills[it] if type(it) is StillSprite else row(kind, zoom, it) for it in sprites]

    def _new_stills(self, kind: int, zoom: float) -> Cache[Sprite, bytes]:
        return Cache(partial(self._sprite, kind, zoom), CACHED_STILLS)

    def _sprite(self, kind: int, zoom: float, it: Sprite) -> bytes:
        look = self._sprite_looks[it.image, it.paint, kind, math.ceil(it.scale * zoom * 8)]
        return look + _POSE.pack(it.origin.x, it.origin.y, it.angle, it.scale, it.alpha)

    def _particles(self, scene: Scene, zoom: float) -> tuple[bytes, bytes]:
        """The smoke and the sparks together, since with arrays this small each call costs alike."""
        smoke = [batch for batch in scene.smoke if len(batch.sizes)]
        batches = smoke + [batch for batch in scene.sparks if len(batch.sizes)]
        if not batches:
            return b"", b""
        images, paints, origins, sizes, alphas = zip(*batches, strict=True)
        counts, all_sizes = list(map(len, sizes)), np.concatenate(sizes)
        starts = [0, *accumulate(counts)]
        widest = np.maximum.reduceat(all_sizes, starts[:-1]).tolist()
        looks = [
            self._particle_looks[image, paint, index < len(smoke), int(width * zoom).bit_length()]
            for index, (image, paint, width) in enumerate(zip(images, paints, widest, strict=True))
        ]
        rows = np.frombuffer(b"".join(looks), np.float32).reshape(-1, _COLUMNS).repeat(counts, 0)
        np.concatenate(origins, out=rows[:, _X : _X + 2])
        np.concatenate(alphas, out=rows[:, _ALPHA])
        rows[:, _SCALE] = all_sizes
        quads, split = rows.tobytes(), starts[len(smoke)] * _ROW_BYTES
        return quads[:split], quads[split:]

    def _sprite_look(self, image: Image, paint: Colour, kind: int, eighths: int) -> bytes:
        """`eighths` is its scale on screen, times 8."""
        width, height = self._sizes[image]
        region = self._atlas.moving_sprite(image, paint, width * eighths / 8)
        return _LOOK.pack(*region, width / 2, height / 2, kind)

    def _particle_look(self, image: Image, paint: Colour, is_smoke: bool, octaves: int) -> bytes:
        width, height = self._sizes[image]
        region = self._atlas.moving_sprite(image, paint, 2**octaves / 2)
        kind = ArenaKind.SMOKE if is_smoke else ArenaKind.GLOW
        return _LOOK.pack(*region, 1 / 2, height / width / 2, kind) + _NO_POSE


def chunk_quad(layer: int, left: float, top: float, side: float) -> bytes:
    half = side / 2
    look = _LOOK.pack(layer, 0, 0, 0, half, half, ArenaKind.CHUNK)
    return look + _POSE.pack(left + half, top + half, 0, 1, 1)


def _beam_quad(beam: Beam) -> bytes:
    along, widest = beam.end - beam.start, beam.width * BEAM_LAYERS[0][0]
    look = _LOOK.pack(*beam.colour, beam.width, along.length / 2, widest / 2, ArenaKind.BEAM)
    return look + _POSE.pack(*(beam.start + along / 2), along.angle_degrees, 1, beam.alpha)
