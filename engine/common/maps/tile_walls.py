"""Solid tiles, merged into few pieces."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import Vec
from engine.common.maps.layers import Setting
from engine.common.maps.level import SOLID_KINDS, TILE, Solid
from engine.common.maps.polygons import box, convex_pieces, snap
from engine.common.maps.shapes import flip
from engine.common.maps.tilesets import WHOLE_CELL, Tile


def tile_walls(grid: NDArray[np.uint32], tiles: Mapping[int, Tile], layer: Setting) -> list[Solid]:
    """`tiles` describes each value in the grid, flips included."""
    offset = snap(layer.offset)
    blocks: dict[str, list[int]] = {kind: [] for kind in SOLID_KINDS}
    solids = []
    for gid, tile in tiles.items():
        kind = tile.kind if tile.kind in SOLID_KINDS else layer.kind
        if kind not in SOLID_KINDS:
            continue
        flipped = ([flip(point, gid) for point in outline] for outline in tile.outlines)
        pieces = [piece for outline in flipped for piece in convex_pieces(outline)]
        if any(set(piece) == set(WHOLE_CELL) for piece in pieces):
            blocks[kind].append(gid)
            continue
        for row, column in np.argwhere(grid == gid).tolist():
            corner = offset + Vec(column, row) * TILE
            for piece in pieces:
                points = tuple(corner + point for point in piece)
                solids.append(Solid(points, kind == "glass", layer.visible))
    for kind, gids in blocks.items():
        for cells in _rectangles(np.isin(grid, gids)):
            points = tuple(offset + point * TILE for point in box(*cells))
            solids.append(Solid(points, kind == "glass", layer.visible))
    return solids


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
