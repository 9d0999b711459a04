"""The PVS (potentially visible set): for each cell of a coarse grid, the cells seen from it.

The server sends a client only the entities in its PVS. Quake's is worked out by a map compiler;
ours is worked out for each cell when a player first stands there, by casting rays.

A PVS may include cells that cannot be seen, but never leaves out one that can. It also includes
what would be seen if the viewer and the target each walked a short way (MARGIN), so that nothing
appears late at a corner. That walk never crosses a wall, so a player just behind a long wall is
still hidden. What no screen could show (VIEW_REACH) is left out too.

Rays are cast on the finer grid of tiles, from one sample point in each; a cell is 2x2 tiles. A set
of cells is an int with one bit for each cell.
"""

import math

import numpy as np
from numpy.typing import NDArray

from engine.common.geometry import Rect, Vec, clamp
from engine.common.maps.level import TILE, Edges, Level
from engine.common.spatial import Bounds, BoxIndex, RayFan

VIEW_SPAN = Vec(1088, 768)  # units: the most that a view shows, on any screen
VIEW_LEAD = 100  # units: the furthest that a camera may look ahead of its player
VIEW_REACH = VIEW_SPAN / 2 + (VIEW_LEAD, VIEW_LEAD)  # units from a player
CELL = 2 * TILE  # units
MARGIN = 2  # tiles that the viewer, and what is seen, may each walk

_WITH_MARGIN = 17 / 16  # times a small map's size: what a view shows of it
_LEAST_SPAN = 0.75  # times VIEW_SPAN, however small the map is
_RAYS = 256
_RADIUS = math.ceil(VIEW_REACH.length)
_RANGE = 2 * math.ceil(VIEW_REACH.x / CELL)  # the most tiles that are seen in each direction
_WINDOW = _RANGE + 2 * MARGIN + 2  # the same for a cell, with both margins; it must be even
_SAMPLE = Vec(16.3, 16.1)  # a tile's sample point: off centre, so no diagonal wall crosses it
_CACHE = 20_000  # sets of cells that are remembered

Grid = NDArray[np.bool_]  # [row, column] of tiles, with _WINDOW tiles of padding all round


def view_span(level: Level) -> Vec:
    """The most that a view shows of this map. A small one is shown larger, to fill the screen."""
    wanted = level.size * _WITH_MARGIN
    least = VIEW_SPAN * _LEAST_SPAN
    return Vec(clamp(wanted.x, least.x, VIEW_SPAN.x), clamp(wanted.y, least.y, VIEW_SPAN.y))


def fits_one_screen(level: Level) -> bool:
    """Whether a map is small enough for seats to share one picture of it, and so need no PVS."""
    return level.size.x <= VIEW_SPAN.x and level.size.y <= VIEW_SPAN.y


def why_not_shared(cl_screen: str, private: bool, level: Level) -> str:
    """The rule for sharing a screen, for both ends. It is "" if the seats share one.

    A shared screen shows what is behind walls, so the server must be `private`: none can join it.
    """
    if cl_screen not in ("shared", "auto"):
        return "it was not asked for"
    if not fits_one_screen(level):
        return f"{level.name} is too large to share"
    return "" if private else "a server that others can join does not send the whole map"


class Visibility:
    """The PVS of one map."""

    def __init__(self, level: Level) -> None:
        self.columns, self.rows = (math.ceil(side / CELL) for side in level.size)
        self._stride = self.columns + 1  # with a spare bit, so that a shift cannot wrap round
        self._all = sum(((1 << self.columns) - 1) << row * self._stride for row in range(self.rows))
        self._edges = level.wall_edges
        self._edge_index = BoxIndex.of_edges(level.wall_edges)
        shape = 2 * (self.rows + _WINDOW) + 2, 2 * (self.columns + _WINDOW) + 2
        self._open = _open_tiles(level, shape)
        # Whether one can step from each tile to the next on its right, and to the one below it.
        self._east = _passable(self._edges, _SAMPLE, shape)
        self._south = _passable(self._edges[:, [1, 0, 3, 2]], _SAMPLE[::-1], shape[::-1]).T
        self._from_tile: dict[tuple[int, int], NDArray[np.uint8]] = {}  # one bit for each tile
        self._from_cell: dict[tuple[int, int], int] = {}

        # For each tile round a viewer: its distance, and the ray that passes nearest to it.
        angles = (np.arange(_RAYS) + 0.5) * math.tau / _RAYS
        self._fan = RayFan(np.exp(1j * angles))
        across = np.arange(-_RANGE, _RANGE + 1) * float(TILE)
        on_screen = (abs(across) <= VIEW_REACH.x) & (abs(across[:, None]) <= VIEW_REACH.y)
        self._distance = np.where(on_screen, np.hypot(across, across[:, None]), np.inf)
        self._ray = (np.arctan2(across[:, None], across) % math.tau * _RAYS / math.tau).astype(int)

    @property
    def cell_count(self) -> int:
        return self.rows * self._stride

    def cell_of(self, point: Vec) -> int:
        column, row = math.floor(point.x) // CELL, math.floor(point.y) // CELL
        if not (0 <= column < self.columns and 0 <= row < self.rows):
            column, row = min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)
        return row * self._stride + column

    def rect_of(self, cell: int) -> Rect:
        row, column = divmod(cell, self._stride)
        return Rect(column * CELL, row * CELL, CELL, CELL)

    def visible_from(self, cell: int, reach: int = 0) -> int:
        """The PVS of a cell. `reach` widens it by so many units, even through walls."""
        cells = self._from_cell.get((cell, reach))
        if cells is None:
            cells = self._widen(self.visible_from(cell), reach) if reach else self._compute(cell)
            if len(self._from_cell) > _CACHE:
                self._from_cell.clear()
                self._from_tile.clear()
            self._from_cell[cell, reach] = cells
        return cells

    def _widen(self, cells: int, reach: int) -> int:
        """Add the cells within `reach` units of these."""
        for step in range(math.ceil(reach / CELL)):
            wide = (cells | cells << 1 | cells >> 1) & self._all
            tall = cells if step % 3 == 2 else wide  # some steps skip the corners, to round it
            cells = (wide | tall << self._stride | tall >> self._stride) & self._all
        return cells

    def _compute(self, cell: int) -> int:
        """Cast rays from each tile that a viewer in the cell could soon stand on."""
        row, column = (2 * each + _WINDOW for each in divmod(cell, self._stride))
        around = np.s_[row - MARGIN : row + 2 + MARGIN, column - MARGIN : column + 2 + MARGIN]
        viewpoints = np.zeros_like(self._open[around])
        viewpoints[MARGIN:-MARGIN, MARGIN:-MARGIN] = self._open[row : row + 2, column : column + 2]
        viewpoints = self._spread(viewpoints, around) if viewpoints.any() else self._open[around]
        if not viewpoints.any():  # deep inside a wall, where only noclip goes
            return self._widen(1 << cell, _RADIUS)
        top, left = row - _WINDOW, column - _WINDOW
        window = np.s_[top : row + _WINDOW + 2, left : column + _WINDOW + 2]
        seen = np.zeros_like(self._open[window])
        for y, x in np.argwhere(viewpoints).tolist():
            view = self._cast(row - MARGIN + y, column - MARGIN + x)
            y, x = y + _WINDOW - MARGIN - _RANGE, x + _WINDOW - MARGIN - _RANGE
            seen[y : y + len(view), x : x + len(view)] |= view
        cells = _cells_of(self._spread(seen, window), self._open[window])
        return 1 << cell | self._as_bits(cells, top // 2, left // 2)

    def _cast(self, row: int, column: int) -> Grid:
        """A square grid, centred on this tile, of the tiles that are seen from it."""
        if (row, column) not in self._from_tile:
            lengths = self._ray_lengths(_SAMPLE + Vec(column - _WINDOW, row - _WINDOW) * TILE)
            self._from_tile[row, column] = np.packbits(self._distance <= lengths.take(self._ray))
        bits = np.unpackbits(self._from_tile[row, column], count=self._ray.size)
        return bits.view(bool).reshape(self._ray.shape)

    def _ray_lengths(self, eye: Vec) -> NDArray[np.float64]:
        """How far each ray gets from `eye`, up to the corner of a view."""
        edges = self._edges.take(self._edge_index.touching(Bounds.around(eye, _RADIUS)), 0)
        return 1 / np.maximum(self._fan.inverse_distances(eye, edges), 1 / _RADIUS)

    def _as_bits(self, cells: Grid, top: int, left: int) -> int:
        """Turn a grid of cells into a set. `top` and `left` include the padding."""
        pad = _WINDOW // 2
        whole = np.zeros((self.rows + 2 * pad + 1, self._stride + 2 * pad), bool)
        whole[top : top + len(cells), left : left + len(cells)] = cells
        bits = np.packbits(whole[pad : pad + self.rows, pad : pad + self._stride], None, "little")
        return int.from_bytes(bits.tobytes(), "little") & self._all

    def _spread(self, tiles: Grid, window: tuple[slice, slice]) -> Grid:
        """Add the tiles that can be walked to in MARGIN steps."""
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


def _cells_of(seen: Grid, is_open: Grid) -> Grid:
    """The cells that hold a seen tile, and the solid cells that are beside one."""
    beside = seen.copy()
    beside[1:] |= seen[:-1]
    beside[:-1] |= seen[1:]
    beside[:, 1:] |= seen[:, :-1]
    beside[:, :-1] |= seen[:, 1:]
    return _any_in_cell(seen) | _any_in_cell(beside) & ~_any_in_cell(is_open)


def _any_in_cell(tiles: Grid) -> Grid:
    """For each cell, whether any of its four tiles is set."""
    rows = tiles[::2] | tiles[1::2]
    return rows[:, ::2] | rows[:, 1::2]


def _open_tiles(level: Level, shape: tuple[int, int]) -> Grid:
    """The tiles whose sample point is on the map, and not in a wall."""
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
    """For each tile, whether the way is clear from its sample point to the next in its row."""
    tiles = np.ones(shape, bool)
    for x1, y1, x2, y2 in edges.tolist():
        first, last = (math.ceil((y - sample[1]) / TILE) for y in sorted((y1, y2)))
        for row in range(max(first, -_WINDOW), min(last, shape[0] - _WINDOW)):
            x = x1 + (x2 - x1) * (row * TILE + sample[1] - y1) / (y2 - y1)
            column = math.floor((x - sample[0]) / TILE) + _WINDOW
            if 0 <= column < shape[1]:
                tiles[row + _WINDOW, column] = False
    return tiles
