"""Turns a map's Picture into pixels: cut from its image, scaled, flipped, tinted and turned."""

import math

import pygame
from PIL import Image
from pygame import Rect, Surface

from engine.common.geometry import Vec
from engine.common.maps.images import MAX_PIXELS, decode_bitmap
from engine.common.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TILE, MapImage, Picture
from engine.frontend.renderer import svg
from engine.frontend.renderer.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.pixels import Size, transparent, with_alpha

MAX_SVG_PIXELS = 6_000_000  # an SVG that would be larger is stretched from this size
SVG_BUDGET = 48 * MEGABYTE


class PictureMaker:
    """Makes the pictures of one map, and caches the decoded images that they come from."""

    def __init__(self, pixel_art: bool) -> None:
        self._pixel_art = pixel_art
        self._bitmaps = Cache(_decode, 4 * MAX_PIXELS, surface_bytes)
        self._svgs = Cache(_rasterise, SVG_BUDGET, surface_bytes)
        self._samples = Cache(self._sample, MAX_PIXELS, lambda image: math.prod(image.size))

    def whole(self, picture: Picture, size: Size, zoom: float) -> Surface:
        """A picture's first frame. `size` is that of the box around it, once it is turned."""
        if picture.angle:
            return self.part(picture, size, zoom, Rect((0, 0), size))
        return self._upright(picture, zoom, size)

    def part(self, picture: Picture, size: Size, zoom: float, part: Rect) -> Surface:
        """A rectangle of what `whole` would give. Pillow can make that without the rest."""
        source = self._samples[picture._replace(angle=0), zoom]
        width, height = picture.size * zoom if picture.angle else size
        # Where one pixel across, and one pixel down, lead in the source.
        across = Vec(source.width / width, 0).rotated_degrees(picture.angle)
        down = Vec(0, source.height / height).rotated_degrees(picture.angle)
        corner = Vec(*part.topleft) - Vec(*size) / 2
        x, y = across.dot(corner) + source.width / 2, down.dot(corner) + source.height / 2
        sharp = self._is_pixel_art(picture)
        resampling = Image.Resampling.NEAREST if sharp else Image.Resampling.BILINEAR
        made = source.transform(
            part.size, Image.Transform.AFFINE, (*across, x, *down, y), resampling
        )
        return with_alpha(pygame.image.frombytes(made.convert("RGBA").tobytes(), part.size, "RGBA"))

    def _sample(self, key: tuple[Picture, float]) -> Image.Image:
        """What `part` samples: the picture shrunk to its size on screen, but never enlarged."""
        picture, zoom = key
        cut, wanted = self._cut(picture, zoom), picture.size * zoom
        limits = cut.size[::-1] if picture.flips & FLIP_DIAGONAL else cut.size
        size = min(math.ceil(wanted.x), limits[0]), min(math.ceil(wanted.y), limits[1])
        pixels = pygame.image.tobytes(self._upright(picture, zoom, size), "RGBA")
        return Image.frombytes("RGBA", size, pixels).convert("RGBa")  # premultiplied, to blend well

    def _upright(self, picture: Picture, zoom: float, size: Size) -> Surface:
        surface, diagonal = self._cut(picture, zoom), picture.flips & FLIP_DIAGONAL
        width, height = size[::-1] if diagonal else size
        if self._is_pixel_art(picture):
            # Enlarged by a whole number and then shrunk, its pixels are sharp and all equally wide.
            times = math.ceil(width / surface.width), math.ceil(height / surface.height)
            surface = pygame.transform.scale_by(surface, times)
        surface = pygame.transform.smoothscale(surface, (width, height))
        if diagonal:
            surface = pygame.transform.flip(pygame.transform.rotate(surface, 90), False, True)
        flip_x, flip_y = bool(picture.flips & FLIP_X), bool(picture.flips & FLIP_Y)
        surface = pygame.transform.flip(surface, flip_x, flip_y)
        surface.fill((*picture.tint, round(255 * picture.opacity)), None, pygame.BLEND_RGBA_MULT)
        return surface

    def _is_pixel_art(self, picture: Picture) -> bool:
        return self._pixel_art and not picture.frames[0].image.is_svg

    def _cut(self, picture: Picture, zoom: float) -> Surface:
        """The picture's rectangle of its image. An SVG is rasterised large enough for this zoom."""
        image, source, _ = picture.frames[0]
        if image.is_svg:
            # A power of two, so that pictures of many sizes need few copies of one sheet.
            stretch = 2 ** math.ceil(math.log2(max(picture.size) / max(source[2:])) - 1e-3)
            largest = max(1, int(TILE * math.sqrt(MAX_SVG_PIXELS / math.prod(image.size)))) / TILE
            scale = min(zoom * stretch, largest)
            sheet = self._svgs[image, scale]
        else:
            sheet, scale = self._bitmaps[image], 1
        x, y, width, height = (value * scale for value in source)
        left, top = math.ceil(x - 0.01), math.ceil(y - 0.01)  # take nothing from a neighbour
        box = Rect(left, top, x + width + 0.01 - left, y + height + 0.01 - top)
        return sheet.subsurface(box) if (box := box.clip(sheet.get_rect())) else transparent((1, 1))


def _decode(image: MapImage) -> Surface:
    return with_alpha(pygame.image.frombuffer(decode_bitmap(image).data, image.size, "RGBA"))


def _rasterise(key: tuple[MapImage, float]) -> Surface:
    image, scale = key
    width, height = (math.ceil(side * scale) for side in image.size)
    sheet = svg.rasterise(image.data, (width, height))
    if image.transparent:
        pixels = pygame.surfarray.pixels2d(sheet)
        pixels[pixels == sheet.map_rgb(image.transparent) & 0xFFFFFFFF] = 0
    return sheet
