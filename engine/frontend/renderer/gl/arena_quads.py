"""Turns what is in a scene into the rows that shaders/arena.glsl draws. Lengths are in units.

A row has three parts. Its look is cached: a region of the atlas, half its width and height at scale
1, its kind and its tint. Its pose is x, y, angle, scale and alpha. Its motion is zeros, except for
a burst's particle: the shader moves that, so its row is made only once.
"""

import math
from collections.abc import Iterable
from enum import IntEnum
from functools import partial
from struct import Struct

import numpy as np

from engine.api.scene import WHITE, Beam, Burst, Image, Particles, Scene, Sprite, StillSprite
from engine.common.geometry import ZERO
from engine.common.maps.level import Colour
from engine.frontend.renderer.cache import Cache
from engine.frontend.renderer.gl.atlas import Atlas, Region
from engine.frontend.renderer.look import BEAM_LAYERS
from engine.frontend.renderer.sprite_files import SpriteFiles

CACHED_LOOKS = 4096
CACHED_STILLS, CACHED_ZOOMS, CACHED_BURSTS = 2048, 8, 1024

# The shader's floats cannot hold a late time finely enough, so its clock goes round in this many
# seconds. A particle may live for half of that.
CLOCK_PERIOD = 256

_LOOK, _POSE, _POSE_AND_MOTION = Struct("8f"), Struct("5f28x"), Struct("11f4x")
_X, _SCALE, _ALPHA, _COLUMNS = 8, 11, 12, 20
_UNTINTED = 0xFFFFFF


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
        self._files = files
        self._sizes = files.sizes
        self._sprite_looks = Cache(self._sprite_look, CACHED_LOOKS)
        self._particle_looks = Cache(self._particle_look, CACHED_LOOKS)
        self._stills = Cache(self._new_stills, CACHED_ZOOMS)
        self._bursts = Cache(self._burst, CACHED_BURSTS)

    def forget(self) -> None:
        """The atlas has been emptied."""
        self._sprite_looks.forget()
        self._particle_looks.forget()
        self._stills.forget()
        self._bursts.forget()

    def upload(self, image: Image, zoom: float) -> None:
        """Put a sprite in the atlas ahead of time, unpainted and at scale 1."""
        self._sprites([Sprite(image, ZERO)], ArenaKind.SPRITE.value, zoom)

    def of(self, scene: Scene, zoom: float) -> list[bytes]:
        """The rows, from the bottom up."""
        smoke, glow, bursts = ArenaKind.SMOKE.value, ArenaKind.GLOW.value, self._bursts
        return [
            *self._sprites(scene.sprites, ArenaKind.SPRITE.value, zoom),
            *[bursts[each, zoom] for each in scene.bursts if not each.additive],
            *[self._batch(each, smoke, zoom) for each in scene.smoke],
            *self._sprites(scene.glows, glow, zoom),
            *[bursts[each, zoom] for each in scene.bursts if each.additive],
            *[self._batch(each, glow, zoom) for each in scene.sparks],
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

    def _burst(self, burst: Burst, zoom: float) -> bytes:
        kind = ArenaKind.GLOW if burst.additive else ArenaKind.SMOKE
        widest = max([max(it.size, it.size - it.growth) for it in burst.particles], default=0)
        look = self._particle_looks[burst.image, burst.paint, kind, int(widest * zoom).bit_length()]
        pack, alpha, fade_in = _POSE_AND_MOTION.pack, burst.alpha, burst.fade_in
        rows = [
            look + pack(x, y, 0, size, alpha, dx, dy, growth, fade_in, death % CLOCK_PERIOD, life)
            for x, y, dx, dy, size, growth, death, life in burst.particles
        ]
        return b"".join(rows)

    def _batch(self, batch: Particles, kind: int, zoom: float) -> bytes:
        octaves = int(batch.sizes.max(initial=0) * zoom).bit_length()
        look = self._particle_looks[batch.image, batch.paint, kind, octaves]
        rows = np.zeros((len(batch.sizes), _COLUMNS), np.float32)
        rows[:, :_X] = _LOOK.unpack(look)
        rows[:, _X : _X + 2] = batch.origins
        rows[:, _SCALE] = batch.sizes
        rows[:, _ALPHA] = batch.alphas
        return rows.tobytes()

    def _sprite_look(self, image: Image, paint: Colour, kind: int, eighths: int) -> bytes:
        """`eighths` is its scale on screen, times 8."""
        width, height = self._sizes[image]
        region, tint = self._picture(image, paint, width * eighths / 8)
        return _LOOK.pack(*region, width / 2, height / 2, kind, tint)

    def _particle_look(self, image: Image, paint: Colour, kind: int, octaves: int) -> bytes:
        width, height = self._sizes[image]
        region, tint = self._picture(image, paint, 2**octaves / 2)
        return _LOOK.pack(*region, 1 / 2, height / width / 2, kind, tint)

    def _picture(self, image: Image, paint: Colour, width: float) -> tuple[Region, int]:
        """Where it is in the atlas, and the colour to multiply it by, as 0xRRGGBB."""
        if paint != WHITE and self._files.is_tintable(image):
            return self._atlas.moving_sprite(image, WHITE, width), int.from_bytes(paint)
        return self._atlas.moving_sprite(image, paint, width), _UNTINTED


def chunk_quad(layer: int, left: float, top: float, side: float) -> bytes:
    half = side / 2
    look = _LOOK.pack(layer, 0, 0, 0, half, half, ArenaKind.CHUNK, _UNTINTED)
    return look + _POSE.pack(left + half, top + half, 0, 1, 1)


def _beam_quad(beam: Beam) -> bytes:
    along, widest = beam.end - beam.start, beam.width * BEAM_LAYERS[0][0]
    half = along.length / 2, widest / 2
    look = _LOOK.pack(*beam.colour, beam.width, *half, ArenaKind.BEAM, _UNTINTED)
    return look + _POSE.pack(*(beam.start + along / 2), along.angle_degrees, 1, beam.alpha)
