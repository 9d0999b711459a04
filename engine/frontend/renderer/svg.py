"""Rasterises SVG: image files at any size, and single shapes that need exact anti-aliasing."""

import io

import pygame
from pygame import Surface

from engine.frontend.renderer.pixels import Size, with_alpha


def natural_size(source: bytes) -> Size:
    return pygame.image.load(io.BytesIO(source), "image.svg").size


def rasterise(source: bytes, size: Size) -> Surface:
    """The image as large as fits in `size`."""
    return with_alpha(pygame.image.load_sized_svg(io.BytesIO(source), size))


def shape(size: Size, element: str) -> Surface:
    """One SVG element, given in pixels."""
    source = f'<svg width="{size[0]}" height="{size[1]}">{element}</svg>'
    return rasterise(source.encode(), size)
