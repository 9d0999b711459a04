"""What each tile number means: its picture, its class and its collision shapes."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element

import pytiled_parser as tiled
from pytiled_parser.parsers.tmx import tileset as tileset_parser

from engine.common.geometry import Rect, Vec
from engine.common.maps import shapes
from engine.common.maps.blame import blame
from engine.common.maps.level import TILE, TILE_NUMBER, MapError, TileArt
from engine.common.maps.polygons import Polygon, box
from engine.common.maps.properties import as_text, class_name, colour
from engine.common.maps.reader import ENCODING, Reader

WHOLE_CELL = box(0, 0, TILE, TILE)


@dataclass(frozen=True)
class Tile:
    art: TileArt
    kind: str
    properties: Mapping[str, str]
    outlines: tuple[Polygon, ...]  # what it blocks if it is solid, scaled to one cell
    fits_grid: bool
    alignment: str  # the part of it that lies at a tile object's position, such as "bottomleft"


class Tilesets:
    def __init__(self, root: Element, folder: Path, reader: Reader) -> None:
        entries = root.iterfind("tileset")
        self._sets = {int(each.attrib["firstgid"]): _read(each, folder, reader) for each in entries}

    def images(self) -> list[Path]:
        return [image for tileset in self._sets.values() for image in _images(tileset)]

    def tile(self, gid: int) -> Tile:
        number = gid & TILE_NUMBER
        first = max((first for first in self._sets if first <= number), default=None)
        if first is None:
            raise MapError(f"tile {number} is in none of the map's tilesets")
        tileset = self._sets[first]
        with blame(f'tile {number - first} of tileset "{tileset.name}"'):
            return _describe(tileset, number - first)


def _read(entry: Element, folder: Path, reader: Reader) -> tiled.Tileset:
    first = int(entry.attrib["firstgid"])
    with blame(f"tileset {entry.get('source', entry.get('name'))}"):
        if "source" in entry.attrib:
            path = reader.locate(folder / entry.attrib["source"])
            entry, folder = reader.tree(path, "tileset"), path.parent
        reader.apply_templates(entry, folder)
        for picture in entry.iter("image"):
            picture.set("source", str(reader.locate(folder / picture.attrib["source"])))
        tileset = tileset_parser.parse(entry, first, ENCODING, folder)
        for image in _images(tileset):
            if not image.is_file():
                raise MapError(f"its image {image} is missing")
        return tileset


def _images(tileset: tiled.Tileset) -> list[Path]:
    images = [tileset.image, *(tile.image for tile in (tileset.tiles or {}).values())]
    return [image for image in images if image]


def _describe(tileset: tiled.Tileset, index: int) -> Tile:
    tile = (tileset.tiles or {}).get(index) or tiled.Tile(id=index)
    image, source = _picture(tileset, tile)
    properties = as_text(tile.properties)
    drawn = tile.objects.tiled_objects if isinstance(tile.objects, tiled.ObjectLayer) else []
    outlines = tuple(
        tuple(_to_cell(shapes.place(shape, point), source) for point in outline)
        for shape in drawn
        for outline in shapes.outlines(shape)
    )
    return Tile(
        art=TileArt(image, source, colour(properties, "glow")),
        kind=class_name(tile.class_),
        properties=properties,
        outlines=outlines or (WHOLE_CELL,),
        fits_grid=source[2:] == (TILE, TILE) or tileset.tile_render_size == "grid",
        alignment=(tileset.alignment or "unspecified").replace("unspecified", "bottomleft"),
    )


def _picture(tileset: tiled.Tileset, tile: tiled.Tile) -> tuple[Path, Rect]:
    if tile.image:
        return tile.image, Rect(tile.x, tile.y, tile.width, tile.height)
    if not tileset.image or tile.id >= tileset.tile_count:
        raise MapError("there is no such tile")
    row, column = divmod(tile.id, tileset.columns)
    x = tileset.margin + column * (tileset.tile_width + tileset.spacing)
    y = tileset.margin + row * (tileset.tile_height + tileset.spacing)
    return tileset.image, Rect(x, y, tileset.tile_width, tileset.tile_height)


def _to_cell(point: Vec, source: Rect) -> Vec:
    return Vec(point.x * TILE / source.width, point.y * TILE / source.height)
