"""Tiled's objects, sorted into walls, lamps and things for the rules."""

from dataclasses import dataclass, field

from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from engine.common.geometry import Vec
from engine.common.maps import shapes
from engine.common.maps.blame import blame
from engine.common.maps.layers import Setting
from engine.common.maps.level import SOLID_KINDS, TILE, Lamp, MapError, MapObject, Solid
from engine.common.maps.polygons import Polygon, box, convex_pieces, snap
from engine.common.maps.properties import as_text, class_name, colour, number
from engine.common.maps.tilesets import Tile, Tilesets

LAMP_COLOUR = (150, 144, 132)  # with the usual ambient light, this is full brightness
LAMP_RADIUS = 256.0  # units, for a light that is a point and names no radius
MAX_LAMP_RADIUS = 2048.0


@dataclass
class Contents:
    """What has been found in a map so far."""

    solids: list[Solid] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    objects: list[MapObject] = field(default_factory=list)

    def add(self, shape: TiledObject, layer: Setting, tilesets: Tilesets) -> None:
        if isinstance(shape, tiled_object.Text):
            return  # a mapper's note
        kind, properties = class_name(shape.class_), as_text(shape.properties)
        with blame(f"object {shape.id}"):
            if isinstance(shape, tiled_object.Tile):
                tile = tilesets.tile(shape.gid)
                kind, properties = kind or tile.kind, {**tile.properties, **properties}
                frame, outlines = _stamp(shape, tile)
            else:
                outlines = shapes.outlines(shape)
                frame = tuple(point for outline in outlines for point in outline)
            placed = _describe(shape, kind or layer.kind, properties, frame, layer.offset)
        with blame(str(placed)):
            if placed.kind in SOLID_KINDS:
                self.solids += _solids(shape, outlines, layer.offset, placed.kind == "glass")
            elif placed.kind == "light":
                self.lamps.append(_lamp(placed))
            else:
                self.objects.append(placed)


def _stamp(shape: tiled_object.Tile, tile: Tile) -> tuple[Polygon, list[Polygon]]:
    """A tile object's frame and collision outlines, flipped and stretched as it is drawn."""
    width, height = shape.size if any(shape.size) else tile.art.source[2:]
    side = tile.alignment
    left = 0 if side.endswith("left") else -width if side.endswith("right") else -width / 2
    top = 0 if side.startswith("top") else -height if side.startswith("bottom") else -height / 2

    def stretch(point: Vec) -> Vec:
        x, y = shapes.flip(point, shape.gid) / TILE
        return Vec(left + x * width, top + y * height)

    return box(left, top, width, height), [tuple(map(stretch, each)) for each in tile.outlines]


def _describe(
    shape: TiledObject, kind: str, properties: dict[str, str], frame: Polygon, offset: Vec
) -> MapObject:
    xs, ys = [point.x for point in frame] or [0], [point.y for point in frame] or [0]
    low, high = Vec(min(xs), min(ys)), Vec(max(xs), max(ys))
    origin = snap(shapes.place(shape, (low + high) / 2) + offset)
    # The angle of an object with no class is nobody's business, so it cannot be wrong.
    angle = number(properties if kind else {}, "angle", shape.rotation) % 360
    size = snap(high - low)
    return MapObject(shape.id, kind, shape.name.strip(), origin, angle, size, properties)


def _solids(shape: TiledObject, outlines: list[Polygon], offset: Vec, glass: bool) -> list[Solid]:
    placed = ([shapes.place(shape, point) + offset for point in each] for each in outlines)
    pieces = [piece for outline in placed for piece in convex_pieces(outline)]
    if not pieces:
        raise MapError("has no area; give it a width and a height, or delete it")
    return [Solid(piece, glass, tiled=False) for piece in pieces]


def _lamp(placed: MapObject) -> Lamp:
    radius = number(placed.properties, "radius", max(placed.size) / 2 or LAMP_RADIUS)
    if not 1 <= radius <= MAX_LAMP_RADIUS:
        raise MapError(f"its radius is {radius:g}; it must be from 1 to {MAX_LAMP_RADIUS:g}")
    return Lamp(placed.origin, radius, colour(placed.properties, "color") or LAMP_COLOUR)
