"""All that is baked for a map: its light, and its fully lit picture in chunks."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import product

from pygame import Rect, Surface

from engine.common.geometry import Vec
from engine.common.maps.level import TILE, Level
from engine.frontend.renderer.software.baked_light import BakedLight, wall_nodes
from engine.frontend.renderer.software.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.software.camera import Camera
from engine.frontend.renderer.software.moving_lights import MovingLights
from engine.frontend.renderer.software.pixels import on_black, opaque
from engine.frontend.renderer.software.relief import Relief
from engine.frontend.renderer.software.shade import Shade
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.stamps import Blit
from engine.frontend.renderer.software.tiles import TilePainter

VOID = (9, 12, 19)  # where the map has nothing
VOID_GRID = (13, 17, 27)  # lines far below, which show that the view is moving
CHUNK_PIXELS = 384  # the most to a side, unless one tile is more
MAX_CHUNK_TILES = 16
CHUNKS_PER_SLICE = 6
CHUNK_BUDGET = 48 * MEGABYTE  # a 4K view
LEVELS_KEPT = 1  # in each of the cache's two generations
ZOOMS_KEPT = 2
SHADES_KEPT = 4  # one for each view, for as long as its eye is still


class Stages:
    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._stages = Cache(self._new_stage, LEVELS_KEPT)
        self._tiles: Cache[tuple[Level, int], TilePainter] = Cache(
            lambda key: TilePainter(*key), ZOOMS_KEPT
        )
        self._chunks = Cache(self._bake_chunk, CHUNK_BUDGET, surface_bytes)
        self._voids = Cache(_void_chunk, ZOOMS_KEPT)
        self._depths = Cache(self._depths_chunk, ZOOMS_KEPT)
        self._preparations = Cache(self._preparation, 2 * ZOOMS_KEPT)

    def prepare(self, level: Level, tile: int) -> float:
        return next(self._preparations[level, tile], 1.0)

    def stage(self, level: Level) -> "Stage":
        """With its light baked to the end, if `prepare` has not done that."""
        stage = self._stages[level]
        for _ in stage.baking:
            pass
        return stage

    def backdrop(self, camera: Camera, level: Level) -> list[Blit]:
        side = _chunk_side(camera.tile)
        blits: list[Blit] = []
        columns, rows = _chunk_counts(level, camera.tile)
        tile, _, left, top, width, height = camera
        for row in range(top // side, (top + height - 1) // side + 1):
            for column in range(left // side, (left + width - 1) // side + 1):
                on_map = 0 <= column < columns and 0 <= row < rows
                chunk = self._chunks[level, tile, column, row] if on_map else self._depths[tile]
                blits.append((chunk, (column * side - left, row * side - top)))
        return blits

    def _new_stage(self, level: Level) -> "Stage":
        """The last map's chunks go at once, so that this one's can have their memory."""
        self._chunks.forget()
        self._tiles.forget()
        self._preparations.forget()
        return Stage(level)

    def _preparation(self, job: tuple[Level, int]) -> Iterator[float]:
        """Bakes every chunk if all can be kept; otherwise each is baked as it comes into view."""
        level, tile = job
        stage = self._stages[level]
        chunks = list(product(*map(range, _chunk_counts(level, tile))))
        if len(chunks) * 4 * _chunk_side(tile) ** 2 > CHUNK_BUDGET:
            chunks = chunks[:1]  # which still reads the tileset
        batches = range(0, len(chunks), CHUNKS_PER_SLICE)
        slices = stage.light.slices + len(batches) + 1
        for done, _ in enumerate(stage.baking, 1):
            yield done / slices
        for done, first in enumerate(batches, stage.light.slices + 1):
            for column, row in chunks[first : first + CHUNKS_PER_SLICE]:
                self._chunks[level, tile, column, row]
            yield done / slices

    def _bake_chunk(self, place: tuple[Level, int, int, int]) -> Surface:
        level, tile, column, row = place
        side = _chunk_side(tile)
        camera = Camera(tile, tile / TILE, column * side, row * side, side, side)
        chunk = self._depths[tile].copy()
        width, height = level.size * camera.zoom - (camera.left, camera.top)
        chunk.blit(self._voids[tile], (0, 0), (0, 0, round(width), round(height)))
        tiles = self._tiles[level, tile]
        tiles.draw(chunk, camera)
        self._stages[level].relief.draw(chunk, camera)
        tiles.draw_halos(chunk, camera)
        return chunk

    def _depths_chunk(self, tile: int) -> Surface:
        """What lies beyond the map's edge."""
        image = self._sprites.handle("depths")
        return on_black(self._sprites.upright(image, VOID, _chunk_side(tile)))


class Stage:
    """What is baked for a map at any zoom."""

    def __init__(self, level: Level) -> None:
        walls = wall_nodes(level)
        self.tiles = Rect(0, 0, math.ceil(level.size.x / TILE), math.ceil(level.size.y / TILE))
        self.relief = Relief(level, walls)
        self.light = BakedLight(level)
        self.moving_lights = MovingLights(self.light)
        self.shades = Cache(partial(_shade, self.light), SHADES_KEPT)
        self.baking = self.light.bake(walls)


def _shade(light: BakedLight, view: tuple[Vec, tuple[int, int, int, int]]) -> Shade:
    return Shade(*view, light)


def _void_chunk(tile: int) -> Surface:
    side = _chunk_side(tile)
    chunk = opaque((side, side), VOID)
    for line in range(0, side, tile):
        chunk.fill(VOID_GRID, (line, 0, 1, side))
        chunk.fill(VOID_GRID, (0, line, side, 1))
    return chunk


def _chunk_side(tile: int) -> int:
    return tile * max(1, min(CHUNK_PIXELS // tile, MAX_CHUNK_TILES))


def _chunk_counts(level: Level, tile: int) -> tuple[int, int]:
    units = _chunk_side(tile) // tile * TILE
    return math.ceil(level.size.x / units), math.ceil(level.size.y / units)
