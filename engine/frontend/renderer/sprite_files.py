"""The sprites' SVG files, and the handles by which cgame and ui name them."""

import math
import re
from collections.abc import Sequence
from pathlib import Path

import pygame
from pygame import Surface

from engine.api.scene import Image
from engine.common.errors import UserError
from engine.common.maps.level import Colour
from engine.frontend.renderer import svg
from engine.frontend.renderer.pixels import Size

_PAINT = re.compile(rb"#ff00ff", re.IGNORECASE)


class SpriteFiles:
    """Reads each sprite's file once, and rasterises it at any size."""

    def __init__(self, folders: Sequence[Path]) -> None:
        """`folders` hold assets; a later one's file takes the place of an earlier one's."""
        self._folders = tuple(folders)
        self._handles: dict[str, Image] = {}
        self._sources: list[bytes] = []
        self.sizes: list[Size] = []  # by handle, in the file's own pixels

    def image(self, name: str) -> Image:
        """The handle of `sprites/NAME.svg`. Raises UserError if it is missing or broken."""
        if name not in self._handles:
            source, size = self._read(name)
            self._handles[name] = Image(len(self._sources))
            self._sources.append(source)
            self.sizes.append(size)
        return self._handles[name]

    def rasterise(self, image: Image, paint: Colour, width: int) -> Surface:
        """An upright picture, `width` pixels wide, with `paint` in place of #ff00ff."""
        natural_width, natural_height = self.sizes[image]
        painted = _PAINT.sub(svg.hex_colour(paint).encode(), self._sources[image])
        return svg.rasterise(painted, (width, math.ceil(width * natural_height / natural_width)))

    def _read(self, name: str) -> tuple[bytes, Size]:
        for folder in reversed(self._folders):
            path = folder / "sprites" / f"{name}.svg"
            try:
                if path.is_file():
                    source = path.read_bytes()
                    return source, svg.natural_size(source)
            except (OSError, pygame.error) as error:
                raise UserError(f"Cannot read the image {path}: {error}") from error
        raise UserError(f"There is no image sprites/{name}.svg")
