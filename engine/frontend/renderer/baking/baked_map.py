"""A baked map: its static light, and its picture at full brightness.

The picture is cut into square chunks, so that a large map need not be in memory all at once. A
chunk with animated tiles is baked once for each combination of frames that it shows. Each renderer
stores the chunks in its own way.
"""

import math
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from weakref import WeakKeyDictionary, WeakValueDictionary

from pygame import Rect, Surface

from engine.common.maps.level import TILE, Level
from engine.frontend.renderer.baking.baked_light import BakedLight, wall_nodes
from engine.frontend.renderer.baking.map_layers import VOID, LayerPainter, Timing, frame_number
from engine.frontend.renderer.baking.map_picture import map_picture
from engine.frontend.renderer.baking.walls import WallPainter
from engine.frontend.renderer.cache import MEGABYTE, Cache, surface_bytes
from engine.frontend.renderer.camera import PixelCamera
from engine.frontend.renderer.pixels import Size, on_black, opaque
from engine.frontend.renderer.sprite_files import SpriteFiles

VOID_GRID = (13, 17, 27)  # lines far below, which show that the view is moving
CHUNK_PIXELS = 384  # the most to a side, unless one tile is more
MAX_CHUNK_TILES = 16
CHUNKS_PER_SLICE = 6
CACHED_LEVELS = 1  # in each of the cache's two generations
CACHED_ZOOMS = 2
CACHED_CHUNK_TIMINGS = 4096
MAP_PICTURE_BUDGET = 8 * MEGABYTE
LEVEL_BYTES = MEGABYTE  # roughly; a cached picture keeps its Level in memory too

ChunkPlace = tuple[int, int, int]  # the width of a tile in pixels, a column and a row
ChunkFrames = tuple[tuple[Timing, int], ...]  # the frame of each animation that is in it
Chunk = tuple[ChunkPlace, ChunkFrames]  # all that decides a chunk's picture
OUTSIDES = ("forest", "snow", "sea", "space")  # beyond a map's edge, in place of machinery
BEYOND = -1  # the column and row of the one chunk that is repeated beyond the map's edge


class MapBaker:
    """Keeps the maps that are in use baked, and small pictures of those that menus show."""

    def __init__(self, sprites: SpriteFiles) -> None:
        self._looks: WeakKeyDictionary[Level, int] = WeakKeyDictionary()  # hashes of appearance
        self._levels: WeakValueDictionary[int, Level] = WeakValueDictionary()  # by those hashes
        self._maps = Cache(partial(BakedMap, sprites), CACHED_LEVELS)
        self._pictures = Cache(
            map_picture, MAP_PICTURE_BUDGET, lambda each: surface_bytes(each) + LEVEL_BYTES
        )

    def baked(self, level: Level) -> "BakedMap":
        return self._maps[self._first_like(level)]

    def picture(self, level: Level, size: Size) -> Surface:
        return self._pictures[self._first_like(level), size]

    def _first_like(self, level: Level) -> Level:
        """The first level in use that looks like this one, so that copies are baked only once."""
        if level not in self._looks:
            layers = tuple(
                (layer.pictures, zlib.crc32(layer.which.tobytes() + layer.boxes.tobytes()))
                for layer in level.layers
            )
            style = level.ambient, level.outside, level.pixel_art
            self._looks[level] = hash((level.size, level.solids, level.lamps, style, layers))
        return self._levels.setdefault(self._looks[level], level)


class BakedMap:
    """Bakes one map, as its parts are needed or ahead of time through `preparation`."""

    def __init__(self, sprites: SpriteFiles, level: Level) -> None:
        walls = wall_nodes(level)
        self.level = level
        self.tiles = Rect(0, 0, math.ceil(level.size.x / TILE), math.ceil(level.size.y / TILE))
        self._layers = LayerPainter(level)
        self._walls = WallPainter(level, walls)
        self.light = BakedLight(level)
        self._baking = self.light.bake(walls)
        self._timings = Cache(self._timings_in, CACHED_CHUNK_TIMINGS)
        self._voids = Cache(_void_chunk, CACHED_ZOOMS)
        self._outside = Cache(partial(_outside_chunk, sprites, level.outside), CACHED_ZOOMS)

    def finish(self) -> None:
        """Bake any of the light that `preparation` has not."""
        for _ in self._baking:
            pass

    def preparation(
        self, tile: int, store: Callable[[Chunk], object], budget: int
    ) -> Iterator[float]:
        """Bake the light, and `store` every chunk if all fit in `budget` bytes, a slice at a time.

        It yields the share that is done.
        """
        chunks = list(product(*map(range, self.chunk_counts(tile))))
        if len(chunks) * 4 * chunk_side(tile) ** 2 > budget:
            chunks = chunks[:1]  # loads the tilesets; the rest are baked as they come into view
        batches = range(0, len(chunks), CHUNKS_PER_SLICE)
        slices = self.light.slices + len(batches) + 1
        for done, _ in enumerate(self._baking, 1):
            yield done / slices
        for done, first in enumerate(batches, self.light.slices + 1):
            for column, row in chunks[first : first + CHUNKS_PER_SLICE]:
                store(self._chunk((tile, column, row), 0))
            yield done / slices

    def chunk_counts(self, tile: int) -> tuple[int, int]:
        """The columns and rows of chunks that cover the map."""
        units = chunk_side(tile) // tile * TILE
        return math.ceil(self.level.size.x / units), math.ceil(self.level.size.y / units)

    def chunks_in_view(self, camera: PixelCamera, seconds: float) -> list[tuple[Chunk, int, int]]:
        """Each chunk, with its top left corner in pixels from the map's."""
        tile, _, left, top, width, height = camera
        side, (columns, rows) = chunk_side(tile), self.chunk_counts(tile)
        beyond: Chunk = (tile, BEYOND, BEYOND), ()
        found = []
        for row in range(top // side, (top + height - 1) // side + 1):
            for column in range(left // side, (left + width - 1) // side + 1):
                on_map = 0 <= column < columns and 0 <= row < rows
                chunk = self._chunk((tile, column, row), seconds) if on_map else beyond
                found.append((chunk, column * side, row * side))
        return found

    def frames(self, seconds: float) -> tuple[int, ...]:
        """The frame that each of the map's animations shows."""
        return tuple(frame_number(each, seconds) for each in self._layers.all_timings)

    def bake(self, chunk: Chunk) -> Surface:
        (tile, column, row), frames = chunk
        if column == BEYOND:
            return self._outside[tile]
        camera = _chunk_camera(tile, column, row)
        picture = self._outside[tile].copy()
        width, height = self.level.size * camera.zoom - (camera.left, camera.top)
        picture.blit(self._voids[tile], (0, 0), (0, 0, round(width), round(height)))
        self._layers.draw(picture, camera, dict(frames))
        self._walls.draw(picture, camera)
        self._layers.draw_halos(picture, camera, dict(frames))
        return picture

    def _chunk(self, place: ChunkPlace, seconds: float) -> Chunk:
        if not self._layers.all_timings:
            return place, ()
        return place, tuple((each, frame_number(each, seconds)) for each in self._timings[place])

    def _timings_in(self, tile: int, column: int, row: int) -> list[Timing]:
        return self._layers.timings(_chunk_camera(tile, column, row))


def chunk_side(tile: int) -> int:
    """In pixels."""
    return tile * max(1, min(CHUNK_PIXELS // tile, MAX_CHUNK_TILES))


def _chunk_camera(tile: int, column: int, row: int) -> PixelCamera:
    side = chunk_side(tile)
    return PixelCamera(tile, tile / TILE, column * side, row * side, side, side)


def _outside_chunk(sprites: SpriteFiles, outside: str, tile: int) -> Surface:
    image = sprites.image(f"depths_{outside}" if outside in OUTSIDES else "depths")
    return on_black(sprites.rasterise(image, VOID, chunk_side(tile)))


def _void_chunk(tile: int) -> Surface:
    side = chunk_side(tile)
    chunk = opaque((side, side), VOID)
    for line in range(0, side, tile):
        chunk.fill(VOID_GRID, (line, 0, 1, side))
        chunk.fill(VOID_GRID, (0, line, side, 1))
    return chunk
