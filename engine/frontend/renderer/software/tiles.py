"""A map's tile layers, at one size."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pygame
from pygame import Surface

from engine.common.maps.level import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    TILE,
    TILE_NUMBER,
    Level,
    MapError,
    TileArt,
    TileLayer,
)
from engine.frontend.renderer.software import svg
from engine.frontend.renderer.software.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.software.camera import PixelCamera
from engine.frontend.renderer.software.pixels import (
    from_array,
    on_black,
    opaque,
    transparent,
    with_alpha,
)

MAX_SHEET_PIXELS = 6_000_000  # an SVG that would be larger is stretched from this size
HALO_DETAIL = 16  # pixels to a tile; a halo is blurred at this size
HALO_BLUR = 4  # of those pixels
HALO_STRENGTH = 1.0
HALO_THRESHOLD = 0.5  # the brightness above which a part of a glowing tile shines

SHEET_BUDGET = 12 * MEGABYTE
TILE_BUDGET = 6 * MEGABYTE


class TilePainter:
    def __init__(self, level: Level, tile: int) -> None:
        self._level = level
        self._tile = tile
        self._glowing = [number for number, art in level.art.items() if art.glow]
        self._sheets = Cache(self._load_sheet, SHEET_BUDGET, lambda sheet: surface_bytes(sheet[0]))
        self._pictures = Cache(self._picture, TILE_BUDGET, surface_bytes)
        self._halos = Cache(self._halo, TILE_BUDGET, surface_bytes)

    def draw(self, target: Surface, camera: PixelCamera) -> None:
        for layer in self._level.layers:
            placed = self._placed(layer, camera, glowing=False)
            target.fblits([(self._pictures[cell, layer.opacity], at) for cell, at in placed])

    def draw_halos(self, target: Surface, camera: PixelCamera) -> None:
        """Let the bright parts of glowing tiles bleed over their surroundings."""
        half = self._tile // 2
        for layer in self._level.layers:
            halos = [
                (self._halos[cell, layer.opacity], (x - half, y - half))
                for cell, (x, y) in self._placed(layer, camera, glowing=True)
            ]
            target.fblits(halos, pygame.BLEND_RGB_ADD)

    def _placed(
        self, layer: TileLayer, camera: PixelCamera, glowing: bool
    ) -> Iterator[tuple[int, tuple[int, int]]]:
        """The cells in view, with the pixel of each. Glow also comes from one tile further."""
        tile = self._tile
        left = camera.left - round(layer.offset.x * camera.zoom)
        top = camera.top - round(layer.offset.y * camera.zoom)
        view = camera._replace(left=left, top=top).tiles()
        view = view.inflate(2, 2) if glowing else view
        column, row, width, height = view.clip((0, 0), layer.tiles.shape[::-1])
        cells = layer.tiles[row : row + height, column : column + width]
        shown = np.isin(cells & TILE_NUMBER, self._glowing) if glowing else cells
        rows, columns = np.nonzero(shown)
        x, y = (columns + column) * tile - left, (rows + row) * tile - top
        places = zip(x.tolist(), y.tolist(), strict=True)
        return zip(cells[rows, columns].tolist(), places, strict=True)

    def _picture(self, key: tuple[int, float]) -> Surface:
        cell, opacity = key
        art = self._level.art.get(cell & TILE_NUMBER)
        picture = self._cut(art) if art else transparent((self._tile, self._tile))
        if cell & FLIP_DIAGONAL:
            picture = pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
        picture = pygame.transform.flip(picture, bool(cell & FLIP_X), bool(cell & FLIP_Y))
        if opacity < 1:
            picture.fill((255, 255, 255, round(255 * opacity)), None, pygame.BLEND_RGBA_MULT)
        return picture

    def _cut(self, art: TileArt) -> Surface:
        sheet, scale = self._sheets[art.image]
        x, y, width, height = (value * scale for value in art.source)
        left, top = math.ceil(x - 0.01), math.ceil(y - 0.01)  # take nothing from a neighbour
        source = pygame.Rect(left, top, x + width + 0.01 - left, y + height + 0.01 - top)
        source = source.clip(sheet.get_rect())
        if not source:
            return transparent((self._tile, self._tile))
        return pygame.transform.smoothscale(sheet.subsurface(source), (self._tile, self._tile))

    def _load_sheet(self, path: Path) -> tuple[Surface, float]:
        """The image, and how many of its pixels make one of the file's."""
        try:
            if path.suffix.lower() != ".svg":
                return with_alpha(pygame.image.load(path)), 1
            source = path.read_bytes()
            width, height = svg.stated_size(source) or svg.natural_size(source)
            largest = int(TILE * math.sqrt(MAX_SHEET_PIXELS / (width * height)))
            scale = max(1, min(self._tile, largest)) / TILE
            size = (math.ceil(width * scale), math.ceil(height * scale))
            return svg.rasterise(source, size), scale
        except (OSError, pygame.error) as error:
            raise MapError(f"{self._level.path}: cannot read the image {path}: {error}") from error

    def _halo(self, key: tuple[int, float]) -> Surface:
        small = pygame.transform.smoothscale(on_black(self._pictures[key]), (HALO_DETAIL,) * 2)
        colours = pygame.surfarray.array3d(small).astype(np.float32)
        brightness = colours.max(axis=2, keepdims=True) / 255
        shining = ((brightness - HALO_THRESHOLD) / (1 - HALO_THRESHOLD)).clip(0, 1)
        glow = np.array(self._level.art[key[0] & TILE_NUMBER].glow, np.float32)
        halo = opaque((2 * HALO_DETAIL, 2 * HALO_DETAIL))
        halo.blit(from_array(shining * glow * HALO_STRENGTH), (HALO_DETAIL // 2,) * 2)
        halo = pygame.transform.gaussian_blur(halo, HALO_BLUR)
        return pygame.transform.smoothscale(halo, (2 * self._tile, 2 * self._tile))
