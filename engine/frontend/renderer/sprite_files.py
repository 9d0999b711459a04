"""The sprites' files, SVG and PNG, and the handles by which cgame and ui name them."""

import io
import math
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import PIL.Image
import pygame
from pygame import Surface

from engine.api.scene import Image
from engine.common.assets import SPRITES
from engine.common.errors import UserError
from engine.common.maps.level import Colour
from engine.common.text import hex_colour
from engine.frontend.renderer import svg
from engine.frontend.renderer.pixels import BLACK, Size, with_alpha

MAX_SIDE = 2048  # pixels, of a PNG
PAINT: Colour = (255, 0, 255)  # the colour in a file that a sprite's `paint` replaces
_PAINT_IN_SVG = re.compile(hex_colour(PAINT).encode(), re.IGNORECASE)
_PNG_SIGNATURE = b"\x89PNG"


class SpriteFiles:
    """Reads each sprite's file once, and rasterises it at any size.

    A handle always stands for the same picture, so that the renderers can cache by it.
    """

    def __init__(self, folders: Sequence[Path]) -> None:
        """`folders` hold assets; a later one's file takes the place of an earlier one's."""
        self._folders = folders
        self._handles: dict[str, Image] = {}
        self._sources: list[bytes] = []
        self.sizes: list[Size] = []  # by handle, in the file's own pixels
        self._tintable: dict[Image, bool] = {}

    def image(self, name: str) -> Image:
        """The handle of the sprite of this name. Raises UserError if it is missing or broken."""
        return self._handles[name] if name in self._handles else self.read(name)

    def read(self, name: str) -> Image:
        """Read a sprite's file afresh. If it has changed, it gets a new handle."""
        path, known = SPRITES.find(name, self._folders), self._handles.get(name)
        try:
            source = path.read_bytes()
            if known is not None and source == self._sources[known]:
                return known
            size = _open_png(source).size if _is_png(source) else svg.natural_size(source)
        except (OSError, ValueError, pygame.error, PIL.Image.DecompressionBombError) as error:
            raise UserError(f"cannot read the image {path}: {error}") from error
        self._handles[name] = Image(len(self._sources))
        self._sources.append(source)
        self.sizes.append(size)
        return self._handles[name]

    def is_tintable(self, image: Image) -> bool:
        """Whether it has no colour but its paint. Then one white picture can be tinted for all."""
        if image not in self._tintable:
            black = self.rasterise(image, BLACK, self.sizes[image][0]).premul_alpha()
            self._tintable[image] = not pygame.surfarray.pixels3d(black).any()
        return self._tintable[image]

    def painted_svg(self, image: Image, paint: Colour) -> bytes | None:
        """Its file with `paint` in place of #ff00ff, if that is an SVG."""
        source = self._sources[image]
        colour = hex_colour(paint).encode()
        return None if _is_png(source) else _PAINT_IN_SVG.sub(colour, source)

    def rasterise(self, image: Image, paint: Colour, width: int) -> Surface:
        """An upright picture, `width` pixels wide, with `paint` in place of #ff00ff."""
        source, (natural_width, natural_height) = self._sources[image], self.sizes[image]
        size = width, math.ceil(width * natural_height / natural_width)
        if painted := self.painted_svg(image, paint):
            return svg.rasterise(painted, size)
        pixels = np.array(_open_png(source))
        pixels[(pixels[..., :3] == PAINT).all(axis=-1), :3] = paint
        # Unlike pygame, Pillow keeps the colour of transparent pixels out of a scaled edge.
        scaled = PIL.Image.fromarray(pixels).resize(size)
        return with_alpha(pygame.image.frombytes(scaled.tobytes(), size, "RGBA"))


def _is_png(source: bytes) -> bool:
    return source.startswith(_PNG_SIGNATURE)


def _open_png(source: bytes) -> PIL.Image.Image:
    picture = PIL.Image.open(io.BytesIO(source))
    if max(picture.size) > MAX_SIDE:
        raise ValueError(f"it is more than {MAX_SIDE} pixels wide or high")
    return picture.convert("RGBA")
