"""Baking: drawing once, and caching, whatever of a map is the same in every frame.

That is its static light, and its picture at full brightness. The picture is cut into square
chunks, so that a large map need not be in memory all at once. A chunk with animated tiles is baked
once for each combination of frames that it shows.
"""

import math
import zlib
from collections.abc import Hashable, Iterator
from functools import partial
from itertools import product
from weakref import WeakKeyDictionary, WeakValueDictionary

from pygame import Rect, Surface

from engine.api.scene import Edge
from engine.common.geometry import Vec
from engine.common.maps.level import TILE, Level
from engine.frontend.renderer.software.baked_light import BakedLight, wall_nodes
from engine.frontend.renderer.software.blits import Blit
from engine.frontend.renderer.software.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.software.camera import PixelCamera
from engine.frontend.renderer.software.line_of_sight import LineOfSight
from engine.frontend.renderer.software.map_layers import LayerPainter, Timing, frame_number
from engine.frontend.renderer.software.moving_lights import MovingLights
from engine.frontend.renderer.software.pixels import on_black, opaque
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.walls import WallPainter

VOID = (9, 12, 19)  # where the map has nothing
VOID_GRID = (13, 17, 27)  # lines far below, which show that the view is moving
CHUNK_PIXELS = 384  # the most to a side, unless one tile is more
MAX_CHUNK_TILES = 16
CHUNKS_PER_SLICE = 6
CHUNK_BUDGET = 48 * MEGABYTE  # a 4K view
LEVELS_KEPT = 1  # in each of the cache's two generations
ZOOMS_KEPT = 2
CHUNK_TIMINGS_KEPT = 4096
LINES_OF_SIGHT_KEPT = 4  # one for each view, which is used again while its eye stays still

Chunk = tuple[Level, int, int, int]  # with the width of a tile in pixels, a column and a row
ChunkFrames = tuple[tuple[Timing, int], ...]  # the frame of each animation that is in it


class MapBaker:
    """Bakes maps and their chunks as they are needed, or ahead of time through `prepare`."""

    def __init__(self, sprites: SpriteBank) -> None:
        self._sprites = sprites
        self._maps = Cache(self._new_baked_map, LEVELS_KEPT)
        self._timings = Cache(self._timings_in, CHUNK_TIMINGS_KEPT)
        self._chunks = Cache(self._bake_chunk, CHUNK_BUDGET, surface_bytes)
        self._voids = Cache(_void_chunk, ZOOMS_KEPT)
        self._depths = Cache(self._depths_chunk, ZOOMS_KEPT)
        self._preparations = Cache(self._preparation, 2 * ZOOMS_KEPT)

    def prepare(self, level: Level, tile: int) -> float:
        """Bake one more slice, for tiles this many pixels wide. Returns the share that is done."""
        return next(self._preparations[level, tile], 1.0)

    def finished(self, level: Level) -> "BakedMap":
        """The baked map. Any of its light that `prepare` has not yet baked is baked now."""
        baked = self._maps[level]
        for _ in baked.baking:
            pass
        return baked

    def chunks_in_view(self, camera: PixelCamera, level: Level, seconds: float) -> list[Blit]:
        side = _chunk_side(camera.tile)
        blits: list[Blit] = []
        columns, rows = _chunk_counts(level, camera.tile)
        tile, _, left, top, width, height = camera
        for row in range(top // side, (top + height - 1) // side + 1):
            for column in range(left // side, (left + width - 1) // side + 1):
                on_map = 0 <= column < columns and 0 <= row < rows
                place = level, tile, column, row
                chunk = self._chunk(place, seconds) if on_map else self._depths[tile]
                blits.append((chunk, (column * side - left, row * side - top)))
        return blits

    def _chunk(self, place: Chunk, seconds: float) -> Surface:
        timings = self._timings[place]
        return self._chunks[place, tuple((each, frame_number(each, seconds)) for each in timings)]

    def _timings_in(self, place: Chunk) -> list[Timing]:
        layers = self._maps[place[0]].layers
        return layers.timings(_chunk_camera(place)) if layers.animated else []

    def _new_baked_map(self, level: Level) -> "BakedMap":
        """Drops the last map's chunks first, so that this one's can have their memory."""
        self._chunks.forget()
        self._timings.forget()
        self._preparations.forget()
        return BakedMap(level)

    def _preparation(self, job: tuple[Level, int]) -> Iterator[float]:
        """Bakes the light, then every chunk if all fit the cache. Yields the share done."""
        level, tile = job
        baked = self._maps[level]
        chunks = list(product(*map(range, _chunk_counts(level, tile))))
        if len(chunks) * 4 * _chunk_side(tile) ** 2 > CHUNK_BUDGET:
            chunks = chunks[:1]  # loads the tilesets; the rest are baked as they come into view
        batches = range(0, len(chunks), CHUNKS_PER_SLICE)
        slices = baked.light.slices + len(batches) + 1
        for done, _ in enumerate(baked.baking, 1):
            yield done / slices
        for done, first in enumerate(batches, baked.light.slices + 1):
            for column, row in chunks[first : first + CHUNKS_PER_SLICE]:
                self._chunk((level, tile, column, row), 0)
            yield done / slices

    def _bake_chunk(self, key: tuple[Chunk, ChunkFrames]) -> Surface:
        place, frames = key
        level, tile, _, _ = place
        baked, camera = self._maps[level], _chunk_camera(place)
        chunk = self._depths[tile].copy()
        width, height = level.size * camera.zoom - (camera.left, camera.top)
        chunk.blit(self._voids[tile], (0, 0), (0, 0, round(width), round(height)))
        baked.layers.draw(chunk, camera, dict(frames))
        baked.walls.draw(chunk, camera)
        baked.layers.draw_halos(chunk, camera, dict(frames))
        return chunk

    def _depths_chunk(self, tile: int) -> Surface:
        """The chunk that is repeated beyond the map's edge."""
        image = self._sprites.handle("depths")
        return on_black(self._sprites.upright(image, VOID, _chunk_side(tile)))


class BakedMap:
    """The parts of a baked map that do not depend on the zoom."""

    def __init__(self, level: Level) -> None:
        walls = wall_nodes(level)
        self.tiles = Rect(0, 0, math.ceil(level.size.x / TILE), math.ceil(level.size.y / TILE))
        self.layers = LayerPainter(level)
        self.walls = WallPainter(level, walls)
        self.light = BakedLight(level)
        self.moving_lights = MovingLights(self.light)
        self.lines_of_sight = Cache(partial(_line_of_sight, self.light), LINES_OF_SIGHT_KEPT)
        self.baking = self.light.bake(walls)


def _line_of_sight(
    light: BakedLight, view: tuple[Vec, tuple[int, int, int, int], tuple[Edge, ...]]
) -> LineOfSight:
    return LineOfSight(*view, light)


def _void_chunk(tile: int) -> Surface:
    side = _chunk_side(tile)
    chunk = opaque((side, side), VOID)
    for line in range(0, side, tile):
        chunk.fill(VOID_GRID, (line, 0, 1, side))
        chunk.fill(VOID_GRID, (0, line, side, 1))
    return chunk


def _chunk_camera(place: Chunk) -> PixelCamera:
    _, tile, column, row = place
    side = _chunk_side(tile)
    return PixelCamera(tile, tile / TILE, column * side, row * side, side, side)


def _chunk_side(tile: int) -> int:
    return tile * max(1, min(CHUNK_PIXELS // tile, MAX_CHUNK_TILES))


def _chunk_counts(level: Level, tile: int) -> tuple[int, int]:
    units = _chunk_side(tile) // tile * TILE
    return math.ceil(level.size.x / units), math.ceil(level.size.y / units)


class LevelDeduplicator:
    """Each seat may load its own copy of a map. This picks one, so that it is baked only once."""

    def __init__(self) -> None:
        self._looks: WeakKeyDictionary[Level, int] = WeakKeyDictionary()
        self._levels: WeakValueDictionary[int, Level] = WeakValueDictionary()

    def of(self, level: Level) -> Level:
        """The first level still in use that looks the same as this one."""
        if level not in self._looks:
            self._looks[level] = hash(_appearance(level))
        return self._levels.setdefault(self._looks[level], level)


def _appearance(level: Level) -> Hashable:
    layers = tuple(
        (layer.pictures, zlib.crc32(layer.which.tobytes() + layer.boxes.tobytes()))
        for layer in level.layers
    )
    return level.size, level.solids, level.lamps, level.ambient, level.pixel_art, layers
