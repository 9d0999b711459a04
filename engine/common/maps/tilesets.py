"""What each tile number means: its picture, its class and its collision shapes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from xml.etree.ElementTree import Element

from engine.common.geometry import ZERO, Rect, Vec
from engine.common.maps.elements import Values, class_of, colour, errors_in, number, properties_of
from engine.common.maps.level import (
    FLIP_DIAGONAL,
    FLIP_X,
    FLIP_Y,
    TILE_NUMBER,
    Colour,
    MapError,
    TileFrame,
)
from engine.common.maps.map_files import MapFiles
from engine.common.maps.polygons import Polygon, box, convex_pieces
from engine.common.maps.shapes import MapScale, ObjectPlacement, outlines


@dataclass(frozen=True)
class Tile:
    """One tile of a tileset. Lengths are in units."""

    frames: tuple[TileFrame, ...]  # none if the tileset has no picture for it
    kind: str
    properties: Values
    glow: Colour | None
    size: Vec
    offset: Vec  # the tileset's Drawing Offset
    shapes: tuple[Polygon, ...]  # for collision; (1, 1) is the picture's bottom right
    tileset: Values  # the attributes of its tileset

    def drawn_in(self, frame: Rect) -> Rect:
        """Where its picture goes when it is stretched to `frame`."""
        x, y = frame.width / self.size.x, frame.height / self.size.y
        if self.tileset.get("fillmode") == "preserve-aspect-fit":
            x = y = min(x, y)
        size = Vec(self.size.x * x, self.size.y * y)
        return Rect(*(frame.centre - size / 2 + (self.offset.x * x, self.offset.y * y)), *size)

    def wall_pieces(
        self, gid: int, drawn: Rect, place: Callable[[Polygon], Polygon] = tuple
    ) -> list[Polygon]:
        """What it blocks if it is solid: its collision shapes, or else all of its picture."""

        def fit(point: Vec) -> Vec:
            x, y = point[::-1] if gid & FLIP_DIAGONAL else point
            x, y = 1 - x if gid & FLIP_X else x, 1 - y if gid & FLIP_Y else y
            return Vec(drawn.x + x * drawn.width, drawn.y + y * drawn.height)

        def cut(*shapes: Polygon) -> list[Polygon]:
            placed = (place(tuple(map(fit, shape))) for shape in shapes)
            return [piece for shape in placed for piece in convex_pieces(shape)]

        return cut(*self.shapes) or cut(box(0, 0, 1, 1))


class Tileset:
    """A sheet that is cut into tiles, or a collection with an image for each tile."""

    def __init__(self, node: Element, folder: Path, files: MapFiles, scale: MapScale) -> None:
        self._node, self._folder, self._files, self._scale = node, folder, files, scale
        self._described = {int(each.attrib["id"]): each for each in node.iterfind("tile")}

    def tile(self, index: int) -> Tile:
        node, scale = self._described.get(index, Element("tile")), self._scale
        still = self._frame(index)
        size = scale.units(*still.source[2:]) if still else scale.cell
        animation = [
            self._frame(int(step.attrib["tileid"]), max(0, int(step.attrib["duration"])))
            for step in node.iterfind("animation/frame")
        ]
        offset = self._node.find("tileoffset")
        with errors_in(f"tile {index}"):
            properties = properties_of(node)
            return Tile(
                frames=tuple(filter(None, animation)) or ((still,) if still else ()),
                kind=class_of(node),
                properties=properties,
                glow=colour(properties, "glow"),
                size=size,
                offset=ZERO if offset is None else scale.read(offset.attrib, "x", "y"),
                shapes=tuple(self._shapes(node, size)),
                tileset=self._node.attrib,
            )

    def _shapes(self, tile: Element, size: Vec) -> Iterator[Polygon]:
        for instance in tile.iterfind("objectgroup/object"):
            shape = self._files.with_template(instance, self._folder)
            placement = ObjectPlacement.of(shape, self._scale)
            for outline in outlines(shape, self._scale):
                yield tuple(Vec(x / size.x, y / size.y) for x, y in placement.place(outline))

    def _frame(self, index: int, milliseconds: int = 0) -> TileFrame | None:
        """A tile's own picture, or None if there is no such tile."""
        tile = self._described.get(index, Element("tile"))
        if (own := tile.find("image")) is not None:
            image = self._files.image(own, self._folder)
            sides = zip(Rect._fields, (0, 0, *image.size), strict=True)
            source = Rect(*(number(tile.attrib, name, whole, low=0) for name, whole in sides))
        elif (sheet := self._node.find("image")) is not None:
            image = self._files.image(sheet, self._folder)
            source = self._place_in_sheet(index, image.size[0])
        else:
            return None
        exists = min(source[2:]) > 0 and Rect(0, 0, *image.size).contains(source[:2])
        return TileFrame(image, source, milliseconds) if exists else None

    def _place_in_sheet(self, index: int, sheet_width: int) -> Rect:
        header = self._node.attrib
        width, height = (number(header, side, low=1) for side in ("tilewidth", "tileheight"))
        margin, spacing = number(header, "margin", low=0), number(header, "spacing", low=0)
        columns = number(header, "columns") or (sheet_width - margin + spacing) // (width + spacing)
        row, column = divmod(index, max(1, int(columns)))
        x, y = margin + column * (width + spacing), margin + row * (height + spacing)
        return Rect(x, y, width, height)


class Tilesets:
    """The tilesets of a map or of a template. Each is opened only when a tile of it is used."""

    def __init__(self, root: Element, folder: Path, files: MapFiles, scale: MapScale) -> None:
        self._folder, self._files, self._scale = folder, files, scale
        self._entries = {int(each.get("firstgid", 1)): each for each in root.iterfind("tileset")}
        self._open, self._tile = cache(self._read_tileset), cache(self._read_tile)
        self._of_template = cache(self._read_template)

    def tile(self, gid: int) -> Tile:
        return self._tile(gid & TILE_NUMBER)

    def tile_of(self, instance: Element) -> Tile | None:
        """The tile of a tile object. A gid from a template counts in the template's own tileset."""
        tilesets, shape = self, self._files.with_template(instance, self._folder)
        if not (gid := int(shape.get("gid", 0)) & TILE_NUMBER):
            return None
        if "gid" not in instance.attrib:
            tilesets = self._of_template(instance.attrib["template"])
        return tilesets.tile(gid)

    def _read_tile(self, wanted: int) -> Tile:
        first = max((first for first in self._entries if first <= wanted), default=None)
        if first is None:
            raise MapError(f"tile {wanted} is in none of the map's tilesets")
        entry = self._entries[first]
        place = f"tileset {entry.get('source', entry.get('name', ''))}".strip()
        with errors_in(place):
            tile = self._open(entry).tile(wanted - first)
        if not tile.frames:
            self._files.warnings.setdefault(place, f"has no tile {wanted - first}")
        return tile

    def _read_tileset(self, entry: Element) -> Tileset:
        if "source" not in entry.attrib:
            return Tileset(entry, self._folder, self._files, self._scale)
        path = self._files.locate(self._folder, entry.attrib["source"])
        return Tileset(self._files.tree(path, "tileset"), path.parent, self._files, self._scale)

    def _read_template(self, source: str) -> "Tilesets":
        path = self._files.locate(self._folder, source)
        return Tilesets(self._files.tree(path, "template"), path.parent, self._files, self._scale)
