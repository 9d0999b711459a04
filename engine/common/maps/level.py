"""A map as plain, unchanging data: what collision, visibility, rules and renderer all read."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from engine.common.errors import UserError
from engine.common.geometry import Rect, Vec

TILE = 32  # units
MAX_TILES = 255  # a side; a coord on the wire reaches 8,191 units

# The top bits of a tile's number, as Tiled sets them. The diagonal flip is applied first.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_NUMBER = (1 << 28) - 1

SOLID_KINDS = ("wall", "glass")  # the classes of tile and object that become Solids

Colour = tuple[int, int, int]

# One row (x1, y1, x2, y2) per edge. The solid is on the right of someone who walks the edge on
# screen, so the outward normal is (y2 - y1, x1 - x2).
Edges = NDArray[np.float64]


class MapError(UserError):
    """A map cannot be played. The text names the file, the object and the cause."""


@dataclass(frozen=True)
class Solid:
    """A convex piece of wall. Glass stops shots and players, but not sight."""

    points: tuple[Vec, ...]
    glass: bool
    tiled: bool  # its picture is in the tile layers; a drawn shape has none of its own


@dataclass(frozen=True)
class MapObject:
    """Something that the mapper placed. What a kind means is the modules' business."""

    id: int
    kind: str  # Tiled's class, in lower case
    name: str
    origin: Vec  # its centre
    angle: float
    size: Vec  # (0, 0) for a point
    properties: Mapping[str, str]  # names in lower case; colours as "#rrggbb"

    def __str__(self) -> str:
        name = f' "{self.name}"' if self.name else ""
        return f"{self.kind}{name} (object {self.id}, at {self.origin.x:g}, {self.origin.y:g})"


@dataclass(frozen=True)
class Lamp:
    origin: Vec
    radius: float
    colour: Colour


@dataclass(frozen=True)
class TileArt:
    image: Path
    source: Rect  # in the image's own pixels
    glow: Colour | None  # the light that this tile gives off


@dataclass(frozen=True, eq=False)
class TileLayer:
    tiles: NDArray[np.uint32]  # [row, column]; 0 is no tile
    offset: Vec
    opacity: float


@dataclass(frozen=True, eq=False)
class Level:
    name: str  # the file's stem
    path: Path
    files: tuple[Path, ...]  # all that it was read from: the map, its tilesets and their images
    checksum: int  # 32 bits, of what affects play: size, solids and objects
    title: str
    size: Vec  # units
    solids: tuple[Solid, ...]
    wall_edges: Edges  # the outline of all that stops sight, less the map's own border
    glass_edges: Edges
    objects: tuple[MapObject, ...]  # without the walls, glass and lamps
    lamps: tuple[Lamp, ...]
    ambient: Colour
    layers: tuple[TileLayer, ...]  # the visible ones, lowest first
    art: Mapping[int, TileArt]  # by tile number

    def find(self, kind: str) -> list[MapObject]:
        return [placed for placed in self.objects if placed.kind == kind]
