"""Reads a tile layer: decodes its grid, places its pictures, and turns solid tiles into walls."""

import base64
import sys
import zlib
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import Element

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import Rect, Vec
from engine.common.maps.elements import number
from engine.common.maps.layers import LayerStyle, MapContents
from engine.common.maps.level import FLIP_DIAGONAL, SOLID_KINDS, TILE_NUMBER, MapError, Solid
from engine.common.maps.polygons import box, snap
from engine.common.maps.tilesets import Tile, Tilesets

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_CELLS = 1020  # along one side of a layer
ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS

Gids = NDArray[np.uint32]  # [row, column]; 0 is no tile


class TileLayer:
    """The grid of one tile layer, and the tiles that it uses."""

    def __init__(self, node: Element, style: LayerStyle, tilesets: Tilesets, cell: Vec) -> None:
        self._style, self._cell = style, cell
        self._grid, (column, row) = _read_grid(node)
        self._corner = style.offset + Vec(column * cell.x, row * cell.y)
        gids = np.unique(self._grid).tolist()
        self._tiles: Mapping[int, Tile] = {gid: tilesets.tile(gid) for gid in gids if gid}

    @property
    def classes(self) -> list[str]:
        """Its own class, and those of its tiles."""
        return [self._style.kind, *(tile.kind for tile in self._tiles.values())]

    def add_pictures(self, contents: MapContents, render_order: str) -> None:
        """`render_order`, such as "right-down", decides which of two large tiles is on top."""
        rows, columns = np.nonzero(self._grid)
        if not (self._style.visible and len(rows)):
            return
        across, down = -1 if "left" in render_order else 1, -1 if "up" in render_order else 1
        order = np.lexsort((columns * across, rows * down))
        rows, columns = rows[order], columns[order]
        which = np.searchsorted(list(self._tiles), self._grid[rows, columns])
        pictures, boxes = [], []
        for gid, tile in self._tiles.items():
            drawn = self._drawn(gid)
            pictures.append(self._style.picture(tile.frames, Vec(*drawn[2:]), gid, tile.glow))
            boxes.append((drawn.x, drawn.y, drawn.right, drawn.bottom))
        corners = np.column_stack([columns, rows]) * self._cell + self._corner
        contents.show(pictures, which, np.array(boxes)[which] + np.tile(corners, 2))

    def solids(self) -> Iterator[Solid]:
        """Tiles that are solid all over are merged into rectangles, which are far fewer."""
        origin, (width, height), visible = snap(self._corner), self._cell, self._style.visible
        whole_cell = set(box(0, 0, width, height))
        blocks: dict[str, list[int]] = {kind: [] for kind in SOLID_KINDS}
        for gid, tile in self._tiles.items():
            kind = tile.kind if tile.kind in SOLID_KINDS else self._style.kind
            if kind not in SOLID_KINDS:
                continue
            pieces = tile.wall_pieces(gid, self._drawn(gid))
            if whole_cell in map(set, pieces) and tile.frames:
                blocks[kind].append(gid)
                continue
            for row, column in np.argwhere(self._grid == gid).tolist():
                corner = origin + Vec(column * width, row * height)
                for piece in pieces:
                    points = tuple(corner + point for point in piece)
                    yield Solid(points, kind == "glass", visible and bool(tile.frames))
        for kind, gids in blocks.items():
            for cells in _rectangles(np.isin(self._grid, gids)):
                points = tuple(origin + Vec(x * width, y * height) for x, y in box(*cells))
                yield Solid(points, kind == "glass", visible)

    def _drawn(self, gid: int) -> Rect:
        """Where a tile's picture is within its cell. Tiled stands it on the bottom left corner."""
        tile = self._tiles[gid]
        width, height = self._cell if tile.tileset.get("tilerendersize") == "grid" else tile.size
        x, y, width, height = tile.drawn_in(Rect(0, self._cell.y - height, width, height))
        if gid & FLIP_DIAGONAL:
            y, width, height = y + height - width, height, width
        return Rect(*snap(Vec(x, y)), *snap(Vec(width, height)))


def _read_grid(layer: Element) -> tuple[Gids, tuple[int, int]]:
    """The smallest grid that holds all of a layer's tiles, and the column and row of its corner."""
    data = layer.find("data")
    if data is None:
        raise MapError("has no tiles; save it again in Tiled")
    # An infinite map has many chunks. The layer of any other is read as a single one.
    parts = [(chunk, chunk) for chunk in data.iterfind("chunk")]
    if not parts and (len(data) or (data.text or "").strip()):
        parts = [(layer, data)]
    found, cells = [np.empty((0, 3), np.int64)], 0
    for header, holder in parts:
        x, y, width, height = (int(number(header.attrib, name)) for name in Rect._fields)
        if (cells := cells + abs(width * height)) > (2 * MAX_CELLS) ** 2:
            raise MapError(f"is more than {MAX_CELLS} tiles across")
        gids = _decode(holder, data, width, height)
        rows, columns = np.nonzero(gids & TILE_NUMBER)
        found.append(np.column_stack([columns + x, rows + y, gids[rows, columns]]))
    columns, rows, gids = np.concatenate(found).T
    if not len(gids):
        return np.zeros((0, 0), np.uint32), (0, 0)
    shape = np.ptp(rows) + 1, np.ptp(columns) + 1
    if max(shape) > MAX_CELLS:
        raise MapError(f"is more than {MAX_CELLS} tiles across")
    grid = np.zeros(shape, np.uint32)
    grid[rows - rows.min(), columns - columns.min()] = gids
    return grid, (int(columns.min()), int(rows.min()))


def _decode(holder: Element, data: Element, width: int, height: int) -> Gids:
    text = holder.text or ""
    if data.get("encoding") == "base64":
        packed = base64.b64decode(text)
        if compression := data.get("compression"):
            packed = _unpack(packed, compression, 4 * width * height)
        gids = np.frombuffer(packed, "<u4")
    else:  # CSV, or the oldest format, which has an element for each tile
        listed = [tile.get("gid", "0") for tile in holder] or text.replace(",", " ").split()
        gids = np.array(listed, np.int64).astype(np.uint32)
    if len(gids) != width * height:
        raise MapError(f"has {len(gids)} tiles, which do not fill a grid of {width}x{height}")
    return gids.reshape(height, width)


def _unpack(packed: bytes, compression: str, size: int) -> bytes:
    """Stops soon after `size` bytes, since a small file can unpack to any size."""
    unpacker = (
        zstd.ZstdDecompressor() if compression == "zstd" else zlib.decompressobj(ZLIB_OR_GZIP)
    )
    tiles = unpacker.decompress(packed, abs(size) + 1)
    if len(tiles) > size:
        raise MapError("has more tiles than its width and height allow")
    if not unpacker.eof:
        raise MapError("is cut short")
    return tiles


def _rectangles(filled: NDArray[np.bool_]) -> Iterator[tuple[int, int, int, int]]:
    """Cover the filled cells greedily: as far right as possible, then as far down."""
    left = np.pad(filled, (0, 1)).tolist()  # the empty rim ends every run
    for row, column in np.argwhere(filled).tolist():
        if not left[row][column]:
            continue
        right, bottom = left[row].index(False, column), row
        while all(left[bottom][column:right]):
            left[bottom][column:right] = [False] * (right - column)
            bottom += 1
        yield column, row, right - column, bottom - row
