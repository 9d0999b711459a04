"""Sprite files, and their pictures at each size, colour and angle that is shown."""

import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import Surface

from engine.api.scene import Image
from engine.client.render import svg
from engine.client.render.cache import MEGABYTE, Cache, surface_bytes
from engine.client.render.pixels import Size, on_black, transparent
from engine.common.errors import UserError
from engine.common.maps.level import Colour

ANGLE_STEP = 2  # degrees
SCALE_STEPS = 24  # to each doubling
GLOW_LEVELS = 24  # of brightness
MAX_WIDTH = 2048  # pixels
SUPERSAMPLE_BELOW = 160  # pixels; turning a small picture at its own size would blur it
TURNING_MARGIN = 4  # pixels; rotozoom cuts off the outermost ones

UPRIGHT_BUDGET = 6 * MEGABYTE
TURNED_BUDGET = 14 * MEGABYTE
GLOW_BUDGET = 8 * MEGABYTE

_PAINT = re.compile(rb"#ff00ff", re.IGNORECASE)

Pose = tuple[Image, Colour, int, int]  # image, paint, width in pixels, angle


class Stamp(NamedTuple):
    """A picture cropped to what shows, and where its top left is from the sprite's centre."""

    surface: Surface
    left: int
    top: int


class _File(NamedTuple):
    source: bytes
    size: Size


class SpriteBank:
    def __init__(self, folders: Sequence[Path]) -> None:
        self._folders = tuple(folders)
        self._handles: dict[str, Image] = {}
        self._files: list[_File] = []
        self._upright = Cache(self._rasterise, UPRIGHT_BUDGET, surface_bytes)
        self._turned = Cache(self._turn, TURNED_BUDGET, _stamp_bytes)
        self._glowing = Cache(self._make_glow, GLOW_BUDGET, _stamp_bytes)

    def handle(self, name: str) -> Image:
        if name not in self._handles:
            self._files.append(self._read(name))
            self._handles[name] = Image(len(self._files) - 1)
        return self._handles[name]

    def extent(self, image: Image, scale: float, zoom: float) -> tuple[float, float]:
        """A sprite's width in pixels, and how far from its centre it may reach when turned.

        Scales come in steps, so that a growing sprite reuses its pictures.
        """
        if scale != 1 and scale > 0:
            scale = 2 ** (round(math.log2(scale) * SCALE_STEPS) / SCALE_STEPS)
        width, height = self._files[image].size
        return width * scale * zoom, (width + height) / 2 * scale * zoom

    def upright(self, image: Image, paint: Colour, width: int) -> Surface:
        return self._upright[image, paint, width]

    def stamp(self, image: Image, paint: Colour, width: float, angle: float) -> Stamp:
        return self._turned[_pose(image, paint, width, angle)]

    def glow(self, image: Image, paint: Colour, width: float, angle: float, alpha: float) -> Stamp:
        """A stamp that is to be added to the picture."""
        return self._glowing[_pose(image, paint, width, angle), round(min(alpha, 1) * GLOW_LEVELS)]

    def _read(self, name: str) -> _File:
        for folder in reversed(self._folders):
            path = folder / "sprites" / f"{name}.svg"
            try:
                if path.is_file():
                    source = path.read_bytes()
                    return _File(source, svg.natural_size(source))
            except (OSError, pygame.error) as error:
                raise UserError(f"Cannot read the image {path}: {error}") from error
        raise UserError(f"There is no image sprites/{name}.svg")

    def _rasterise(self, key: tuple[Image, Colour, int]) -> Surface:
        image, paint, width = key
        source, (natural_width, natural_height) = self._files[image]
        painted = _PAINT.sub(svg.hex_colour(paint).encode(), source)
        return svg.rasterise(painted, (width, math.ceil(width * natural_height / natural_width)))

    def _turn(self, pose: Pose) -> Stamp:
        image, paint, width, angle = pose
        if angle % 90 == 0:
            return _cropped(pygame.transform.rotate(self.upright(image, paint, width), -angle))
        samples = 2 if width < SUPERSAMPLE_BELOW else 1
        upright = self.upright(image, paint, width * samples)
        padded = transparent(
            upright.get_rect().inflate(2 * TURNING_MARGIN, 2 * TURNING_MARGIN).size
        )
        padded.blit(upright, (TURNING_MARGIN, TURNING_MARGIN))
        return _cropped(pygame.transform.rotozoom(padded, -angle, 1 / samples))

    def _make_glow(self, key: tuple[Pose, int]) -> Stamp:
        pose, level = key
        surface, left, top = self._turned[pose]
        surface.set_alpha(255)
        return Stamp(on_black(surface, level / GLOW_LEVELS), left, top)


def _pose(image: Image, paint: Colour, width: float, angle: float) -> Pose:
    pixels = 1 if width < 1 else MAX_WIDTH if width > MAX_WIDTH else round(width)
    return image, paint, pixels, round(angle / ANGLE_STEP) * ANGLE_STEP % 360


def _cropped(surface: Surface) -> Stamp:
    shown = surface.get_bounding_rect()
    left, top = shown.x - surface.width // 2, shown.y - surface.height // 2
    return Stamp(surface.subsurface(shown).copy(), left, top)


def _stamp_bytes(stamp: Stamp) -> int:
    return surface_bytes(stamp.surface)
