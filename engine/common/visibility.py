"""The PVS: for each coarse cell of the map, the cells that someone in it might see.

It errs only on the side of too much. The margins spread through open floor and never through a
wall, so nothing pops in at a corner, yet a player just behind a long wall stays unseen.
A set of cells is an int with one bit for each.
"""

import math

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import Rect, Vec
from engine.common.maps.level import TILE, Edges, Level

VIEW_SPAN = Vec(1088, 768)  # units: the most that a view shows, on any screen
VIEW_RADIUS = 780  # units: half the span's diagonal, and the camera's lead
CELL = 2 * TILE  # units
MARGIN = 2  # tiles walked, by the viewer and by what is seen

_RAYS = 256
_WINDOW = VIEW_RADIUS // TILE + MARGIN + 2  # tiles each way from a viewpoint; even, like CELL
_SAMPLE = Vec(16.3, 16.1)  # a tile's viewpoint: off centre, where no diagonal wall passes
_CACHE = 20_000  # sets

Grid = NDArray[np.bool_]  # [row, column] of tiles, with _WINDOW tiles of padding all round


class Visibility:
    def __init__(self, level: Level) -> None:
        self.columns, self.rows = (math.ceil(side / CELL) for side in level.size)
        self._stride = self.columns + 1  # a spare bit, so that no row spreads into the next
        self._all = sum(((1 << self.columns) - 1) << row * self._stride for row in range(self.rows))
        self._edges = level.wall_edges
        shape = 2 * (self.rows + _WINDOW) + 2, 2 * (self.columns + _WINDOW) + 2
        self._open = _open_tiles(level, shape)
        self._east = _passable(self._edges, _SAMPLE, shape)
        self._south = _passable(self._edges[:, [1, 0, 3, 2]], _SAMPLE[::-1], shape[::-1]).T
        self._from_tile: dict[tuple[int, int], int] = {}
        self._from_cell: dict[tuple[int, int], int] = {}

        angles = (np.arange(_RAYS) + 0.5) * math.tau / _RAYS
        self._rays = np.cos(angles)[:, None], np.sin(angles)[:, None]
        across = np.arange(-_WINDOW, _WINDOW + 2) * float(TILE)
        self._distance = np.hypot(across, across[:, None])
        self._ray = (np.arctan2(across[:, None], across) % math.tau * _RAYS / math.tau).astype(int)

    @property
    def cell_count(self) -> int:
        return self.rows * self._stride

    def cell_of(self, point: Vec) -> int:
        column, row = int(point[0]) // CELL, int(point[1]) // CELL
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            column, row = min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)
        return row * self._stride + column

    def rect_of(self, cell: int) -> Rect:
        row, column = divmod(cell, self._stride)
        return Rect(column * CELL, row * CELL, CELL, CELL)

    def visible_from(self, cell: int, reach: int = 0) -> int:
        """The cells in which something that reaches `reach` units, walls or no, may be seen."""
        cells = self._from_cell.get((cell, reach))
        if cells is None:
            cells = self._widen(self.visible_from(cell), reach) if reach else self._look(cell)
            if len(self._from_cell) > _CACHE:
                self._from_cell.clear()
                self._from_tile.clear()
            self._from_cell[cell, reach] = cells
        return cells

    def _widen(self, cells: int, reach: int) -> int:
        for step in range(math.ceil(reach / CELL)):
            wide = (cells | cells << 1 | cells >> 1) & self._all
            tall = cells if step % 3 == 2 else wide  # squares and crosses make a rough circle
            cells = (wide | tall << self._stride | tall >> self._stride) & self._all
        return cells

    def _look(self, cell: int) -> int:
        row, column = (2 * each + _WINDOW for each in divmod(cell, self._stride))
        around = np.s_[row - MARGIN : row + 2 + MARGIN, column - MARGIN : column + 2 + MARGIN]
        tiles = np.pad(self._open[row : row + 2, column : column + 2], MARGIN)
        tiles = self._spread(tiles, around) if tiles.any() else self._open[around]
        if not tiles.any():  # deep inside a wall, where only noclip goes
            return self._widen(1 << cell, VIEW_RADIUS)
        cells = 1 << cell
        for down, along in np.argwhere(tiles).tolist():
            tile = row - MARGIN + down, column - MARGIN + along
            if tile not in self._from_tile:
                self._from_tile[tile] = self._cast(*tile)
            cells |= self._from_tile[tile]
        return cells

    def _cast(self, row: int, column: int) -> int:
        """The cells seen from one tile."""
        eye = _SAMPLE + Vec(column - _WINDOW, row - _WINDOW) * TILE
        top, left = row - _WINDOW, column - _WINDOW
        window = np.s_[top : row + _WINDOW + 2, left : column + _WINDOW + 2]
        seen = self._spread(self._distance <= self._ray_lengths(eye)[self._ray], window)

        # Fold tiles into cells. A cell that is all wall counts if it is beside a tile that is seen.
        trim = np.s_[top % 2 : len(seen) - top % 2, left % 2 : len(seen) - left % 2]
        beside = seen.copy()
        beside[1:] |= seen[:-1]
        beside[:-1] |= seen[1:]
        beside[:, 1:] |= seen[:, :-1]
        beside[:, :-1] |= seen[:, 1:]
        cells = _fold(seen[trim]) | _fold(beside[trim]) & ~_fold(self._open[window][trim])

        pad = _WINDOW // 2
        whole = np.zeros((self.rows + 4 * pad + 2, self._stride + 4 * pad + 2), bool)
        y, x = (top + 1) // 2, (left + 1) // 2
        whole[y : y + cells.shape[0], x : x + cells.shape[1]] = cells
        bits = np.packbits(whole[pad : pad + self.rows, pad : pad + self._stride], None, "little")
        return int.from_bytes(bits.tobytes(), "little") & self._all

    def _ray_lengths(self, eye: Vec) -> NDArray[np.float64]:
        x1, y1, x2, y2 = (self._edges - (*eye, *eye)).T
        across = x1 * y2 - y1 * x2
        near = (np.minimum(x1, x2) < VIEW_RADIUS) & (np.maximum(x1, x2) > -VIEW_RADIUS)
        near &= (np.minimum(y1, y2) < VIEW_RADIUS) & (np.maximum(y1, y2) > -VIEW_RADIUS)
        facing = near & (across < 0)
        cos, sin = self._rays
        first = cos * y1[facing] - sin * x1[facing]
        second = cos * y2[facing] - sin * x2[facing]
        lengths = np.full(first.shape, float(VIEW_RADIUS))
        np.divide(across[facing], second - first, out=lengths, where=(first > 0) & (second <= 0))
        return np.asarray(lengths.min(axis=1, initial=VIEW_RADIUS))

    def _spread(self, tiles: Grid, window: tuple[slice, slice]) -> Grid:
        """Add the tiles within a short walk."""
        east, south = self._east[window][:, :-1], self._south[window][:-1]
        for _ in range(MARGIN):
            before, tiles = tiles, tiles.copy()
            tiles[:, 1:] |= before[:, :-1] & east
            tiles[:, :-1] |= before[:, 1:] & east
            tiles[1:] |= before[:-1] & south
            tiles[:-1] |= before[1:] & south
        return tiles & self._open[window]


def members(bits: int) -> list[int]:
    """The numbers of the bits that are set."""
    numbers = []
    while bits:
        numbers.append(highest := bits.bit_length() - 1)
        bits ^= 1 << highest
    return numbers


def _fold(tiles: Grid) -> Grid:
    return tiles[::2, ::2] | tiles[1::2, ::2] | tiles[::2, 1::2] | tiles[1::2, 1::2]


def _open_tiles(level: Level, shape: tuple[int, int]) -> Grid:
    """The tiles whose viewpoint is on the map, and not in a wall."""
    ys = (np.arange(shape[0]) - _WINDOW) * TILE + _SAMPLE.y
    xs = (np.arange(shape[1]) - _WINDOW) * TILE + _SAMPLE.x
    tiles = ((ys > 0) & (ys < level.size.y))[:, None] & (xs > 0) & (xs < level.size.x)
    for solid in level.solids:
        if solid.glass:
            continue
        corners = np.array(solid.points)
        rows = slice(*np.searchsorted(ys, (corners[:, 1].min(), corners[:, 1].max())))
        columns = slice(*np.searchsorted(xs, (corners[:, 0].min(), corners[:, 0].max())))
        (x, y), (dx, dy) = corners.T, (np.roll(corners, -1, axis=0) - corners).T
        sides = dx * (ys[rows, None, None] - y) - dy * (xs[columns, None] - x)
        tiles[rows, columns] &= ~((sides >= 0).all(axis=2) | (sides <= 0).all(axis=2))
    return np.asarray(tiles)


def _passable(edges: Edges, sample: tuple[float, ...], shape: tuple[int, ...]) -> Grid:
    """The tiles from whose viewpoint no edge bars the way to the next one along the row."""
    tiles = np.ones(shape, bool)
    for x1, y1, x2, y2 in edges.tolist():
        first, last = (math.ceil((y - sample[1]) / TILE) for y in sorted((y1, y2)))
        for row in range(max(first, -_WINDOW), min(last, shape[0] - _WINDOW)):
            x = x1 + (x2 - x1) * (row * TILE + sample[1] - y1) / (y2 - y1)
            column = math.floor((x - sample[0]) / TILE) + _WINDOW
            if 0 <= column < shape[1]:
                tiles[row + _WINDOW, column] = False
    return tiles
