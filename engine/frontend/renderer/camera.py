"""Which part of the map a view shows, and at what size."""

import math
from typing import NamedTuple

import pygame

from engine.common.geometry import XY
from engine.common.maps.level import TILE
from engine.common.spatial import Bounds
from engine.frontend.renderer.pixels import Size

MAX_TILE_PIXELS = 512


def tile_pixels(view: Size, span: XY) -> int:
    """The width of a tile on screen, in whole pixels so that tiles meet without seams."""
    exact = TILE * max(view[0] / max(span[0], 1), view[1] / max(span[1], 1))
    return min(max(math.ceil(exact - 1e-6), 1), MAX_TILE_PIXELS)


class PixelCamera(NamedTuple):
    """The point (x, y) of the map is at the view's pixel (x * zoom - left, y * zoom - top)."""

    tile: int  # the width of a tile, in pixels
    zoom: float  # pixels to a unit
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def looking_at(cls, centre: XY, span: XY, view: Size) -> "PixelCamera":
        return cls.centred(centre, tile_pixels(view, span), view)

    @classmethod
    def centred(cls, centre: XY, tile: int, view: Size) -> "PixelCamera":
        zoom = tile / TILE
        left, top = round(centre[0] * zoom - view[0] / 2), round(centre[1] * zoom - view[1] / 2)
        return cls(tile, zoom, left, top, *view)

    def project(self, point: XY) -> XY:
        return point[0] * self.zoom - self.left, point[1] * self.zoom - self.top

    def tiles(self) -> pygame.Rect:
        """The columns and rows that are at least partly in view."""
        column, row = self.left // self.tile, self.top // self.tile
        end_column = math.ceil((self.left + self.width) / self.tile)
        end_row = math.ceil((self.top + self.height) / self.tile)
        return pygame.Rect(column, row, end_column - column, end_row - row)

    def bounds(self, margin: float = 0) -> Bounds:
        """What is in view, and `margin` units round it."""
        x, y = self.left / self.zoom, self.top / self.zoom
        right, bottom = x + self.width / self.zoom, y + self.height / self.zoom
        return Bounds(x - margin, y - margin, right + margin, bottom + margin)
