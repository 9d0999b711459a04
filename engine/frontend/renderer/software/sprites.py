"""The pictures of sprites at each size, colour, angle and alpha that is shown.

Alpha is rounded to one of ALPHA_STEPS, so that a picture has few translucent copies to cache.
"""

import math
from collections.abc import Iterable

import pygame
from pygame import Surface

from engine.api.scene import WHITE, Image, Sprite
from engine.common.maps.level import TILE, Colour
from engine.frontend.renderer.cache import MEGABYTE, Cache, anchored_bytes, surface_bytes
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.pixels import AnchoredPicture, Blit, cropped, on_black, padded
from engine.frontend.renderer.sprite_files import SpriteFiles

ALPHA_STEPS = 50
ANGLE_STEP = 2  # degrees
SCALE_STEPS = 24  # to each doubling
GLOW_STEPS = 24  # of brightness
MAX_WIDTH = 2048  # pixels
SUPERSAMPLE_BELOW = 160  # pixels; turning a small picture at its own size would blur it
TURNING_MARGIN = 4  # pixels; rotozoom cuts off the outermost ones

UPRIGHT_BUDGET = 4 * MEGABYTE
TURNED_BUDGET = 8 * MEGABYTE
GLOW_BUDGET = 5 * MEGABYTE
FADED_BUDGET = 6 * MEGABYTE

_TURNS = 360 // ANGLE_STEP


def alpha_step_of(alpha: float) -> int:
    return ALPHA_STEPS if alpha >= 1 else int(alpha * ALPHA_STEPS + 0.5) if alpha > 0 else 0


class FadedCopies:
    """Translucent copies of pictures. A copy blends twice as fast as one with `set_alpha`."""

    def __init__(self) -> None:
        self._copies = Cache(_fade, FADED_BUDGET, lambda copy: 2 * surface_bytes(copy))

    def of(self, picture: Surface, alpha_step: int) -> Surface:
        return picture if alpha_step >= ALPHA_STEPS else self._copies[picture, alpha_step]


def _fade(picture: Surface, alpha_step: int) -> Surface:
    copy = picture.copy()
    copy.fill((255, 255, 255, round(255 * alpha_step / ALPHA_STEPS)), None, pygame.BLEND_RGBA_MULT)
    return copy


class SpriteBank:
    """Caches each picture that is made from a sprite."""

    def __init__(self, files: SpriteFiles, fades: FadedCopies) -> None:
        self._files = files
        self._sizes = files.sizes
        self._fades = fades
        self.upright = Cache(self._upright, UPRIGHT_BUDGET, surface_bytes)
        self._turned = Cache(self._turn, TURNED_BUDGET, anchored_bytes)
        self._blended = Cache(self._blend, TURNED_BUDGET, anchored_bytes)
        self._glowing = Cache(self._glow, GLOW_BUDGET, anchored_bytes)

    def anchored(
        self, image: Image, paint: Colour, width: float, angle: float, alpha_step: int
    ) -> AnchoredPicture:
        pixels = 1 if width < 1 else MAX_WIDTH if width > MAX_WIDTH else round(width)
        stepped = round(angle / ANGLE_STEP) * ANGLE_STEP % 360
        turned = self._turned[image, paint, pixels, stepped]
        if alpha_step == ALPHA_STEPS:
            return turned
        return turned._replace(surface=self._fades.of(turned.surface, alpha_step))

    def place(self, sprites: Iterable[Sprite], camera: PixelCamera, glowing: bool) -> list[Blit]:
        """The blits for the sprites that are in view. `glowing` makes them for additive blending.

        This is the renderer's hottest loop, so a sprite that was drawn before is one look-up.
        """
        pictures = self._glowing if glowing else self._blended
        steps = GLOW_STEPS if glowing else ALPHA_STEPS
        zoom, width, height = camera.zoom, float(camera.width), float(camera.height)
        left, top = camera.left - 0.5, camera.top - 0.5
        tile, sizes, floor = camera.tile, self._sizes, math.floor
        blits: list[Blit] = []
        for sprite in sprites:
            x, y = sprite.origin.x * zoom - left, sprite.origin.y * zoom - top
            if not (0.0 < x < width and 0.0 < y < height):
                reach = sum(sizes[sprite.image]) / 2 * sprite.scale * zoom  # however it is turned
                if not (-reach < x < width + reach and -reach < y < height + reach):
                    continue
            turn = floor(sprite.angle / ANGLE_STEP + 0.5) % _TURNS if sprite.angle else 0
            alpha_step = steps if sprite.alpha >= 1 else floor(sprite.alpha * steps + 0.5)
            if alpha_step > 0:
                key = sprite.image, sprite.paint, sprite.scale, tile, turn, alpha_step
                found = pictures[key]
                blits.append((found.surface, (floor(x) + found.left, floor(y) + found.top)))
        return blits

    def _upright(self, image: Image, paint: Colour, width: int) -> Surface:
        if paint == WHITE or not self._files.is_tintable(image):
            return self._files.rasterise(image, paint, width)
        tinted = self.upright[image, WHITE, width].copy()
        tinted.fill(paint, None, pygame.BLEND_RGB_MULT)
        return tinted

    def _turn(self, image: Image, paint: Colour, width: int, angle: int) -> AnchoredPicture:
        if angle % 90 == 0:
            turned = pygame.transform.rotate(self.upright[image, paint, width], -angle)
        else:
            samples = 2 if width < SUPERSAMPLE_BELOW else 1
            upright = padded(self.upright[image, paint, width * samples], TURNING_MARGIN)
            turned = pygame.transform.rotozoom(upright, -angle, 1 / samples)
        return cropped(turned, turned.width // 2, turned.height // 2)

    def _blend(
        self, image: Image, paint: Colour, scale: float, tile: int, turn: int, alpha_step: int
    ) -> AnchoredPicture:
        """`tile` is a tile's width in pixels, and `turn` is the angle in ANGLE_STEPs."""
        # Scales come in steps, so that a growing sprite reuses its pictures.
        scale = 2 ** (round(math.log2(scale) * SCALE_STEPS) / SCALE_STEPS) if scale > 0 else 0
        width = self._sizes[image][0] * scale * tile / TILE
        return self.anchored(image, paint, width, turn * ANGLE_STEP, alpha_step)

    def _glow(
        self, image: Image, paint: Colour, scale: float, tile: int, turn: int, glow_step: int
    ) -> AnchoredPicture:
        surface, left, top = self._blend(image, paint, scale, tile, turn, ALPHA_STEPS)
        return AnchoredPicture(on_black(surface, glow_step / GLOW_STEPS), left, top)
