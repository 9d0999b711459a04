"""A loaded map, as plain data that never changes. Collision, PVS, rules and renderer read it."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.common.errors import UserError
from engine.common.geometry import Rect, Vec
from engine.common.maps.package import MapPackage

TILE = 32  # units: the usual width of a tile, and the grid of the PVS and of the light
MAX_SIDE = 255 * TILE  # units; a coordinate in a packet reaches 8,191

# Tiled names a tile by a gid: its number, with flips in the top bits. The diagonal is done first.
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
TILE_NUMBER = (1 << 28) - 1

SOLID_KINDS = ("wall", "glass")  # the classes of tile and object that become Solids

Colour = tuple[int, int, int]  # red, green and blue, each from 0 to 255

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
    has_picture: bool  # if not, the renderer paints it as a plain wall


@dataclass(frozen=True)
class MapObject:
    """An object that the mapper placed, such as a spawn. The modules say what each kind means."""

    id: int
    kind: str  # Tiled's class, in lower case
    name: str
    origin: Vec  # its centre
    angle: float  # degrees
    size: Vec  # (0, 0) for a point
    properties: Mapping[str, str]  # names in lower case; colours as "#rrggbb"

    def __str__(self) -> str:
        name = f' "{self.name}"' if self.name else ""
        return f"{self.kind}{name} (object {self.id}, at {self.origin.x:g}, {self.origin.y:g})"


@dataclass(frozen=True)
class Lamp:
    """A light that never moves."""

    origin: Vec
    radius: float
    colour: Colour


class MapImage(NamedTuple):
    """An image file, kept in memory so that nothing on disk can spoil a running match."""

    data: bytes
    size: tuple[int, int]  # pixels
    is_svg: bool = False
    transparent: Colour | None = None  # the colour that is not drawn


class TileFrame(NamedTuple):
    """A rectangle of an image, and how long an animation shows it."""

    image: MapImage
    source: Rect  # pixels
    milliseconds: int = 0  # 0 is for ever


class Picture(NamedTuple):
    """How a tile, a tile object or an image layer looks, wherever it is placed."""

    frames: tuple[TileFrame, ...]  # just one, unless it is animated
    size: Vec  # units, after it is flipped and before it is turned
    flips: int = 0  # FLIP_ bits
    angle: float = 0.0
    tint: Colour = (255, 255, 255)  # its colours are multiplied by this
    opacity: float = 1.0
    glow: Colour | None = None  # the light that it gives off


@dataclass(frozen=True, eq=False)
class PictureLayer:
    """What any kind of Tiled layer shows: pictures and their places, in drawing order."""

    pictures: tuple[Picture, ...]
    which: NDArray[np.intp]  # for each place, an index into `pictures`
    boxes: NDArray[np.float64]  # for each place, its left, top, right and bottom in units


@dataclass(frozen=True, eq=False)
class Level:
    """All that is known of a map. Lengths are in units, from its top left corner."""

    name: str  # the file's stem
    path: Path  # of its file
    files: tuple[Path, ...]  # all that it was read from: the map, tilesets, templates and images
    package: MapPackage  # those files as they were then
    checksum: int  # 32 bits, of what affects play: size, solids and objects
    title: str
    size: Vec  # units
    solids: tuple[Solid, ...]
    wall_edges: Edges  # the outline of all that stops sight, without the map's own border
    glass_edges: Edges
    objects: tuple[MapObject, ...]  # without the walls, glass and lamps
    lamps: tuple[Lamp, ...]
    ambient: Colour
    layers: tuple[PictureLayer, ...]  # the visible ones, lowest first
    ambience: str = ""  # the name of the sound that loops in it
    outside: str = ""  # what is drawn beyond its edge
    pixel_art: bool = False  # enlarge its images without blurring them
    warnings: tuple[str, ...] = ()  # what was left out, or looks like a mistake

    def find(self, kind: str) -> list[MapObject]:
        """The objects of one class."""
        return [placed for placed in self.objects if placed.kind == kind]
