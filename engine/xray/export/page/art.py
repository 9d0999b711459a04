"""The sprites, and the parts of maps, that some recordings show."""

from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import NamedTuple, Protocol

from engine.api.canvas import Font, Sheet
from engine.api.scene import Image
from engine.common.geometry import Rect
from engine.common.maps.level import TILE, Colour, Level
from engine.common.work import Work

CELL = 2 * TILE  # units: what has been seen of a map is noted in squares of this side


class MapPictures(NamedTuple):
    """Three image files. The light is at half strength, with a pixel for each node."""

    area: Rect  # of the map, that `picture` covers
    picture: bytes  # WebP, at full brightness
    floor_light: bytes  # PNG, as is the next
    top_light: bytes


class ArtSource(Protocol):
    """What a page needs from the renderer."""

    @property
    def ruler(self) -> Sheet:
        """For measuring text."""

    @property
    def fonts(self) -> Mapping[Font, Path]: ...
    @property
    def lighting(self) -> Mapping[str, object]:
        """The numbers that a scene is lit by."""

    def size(self, image: Image) -> tuple[int, int]: ...

    def sprite(self, image: Image, paint: Colour) -> bytes:
        """An SVG or a PNG."""

    def map(self, level: Level, seen: list[Rect], tile: int) -> Work[MapPictures]:
        """A tile is `tile` pixels wide, unless the picture would then be too large."""


class Art:
    """Numbers each sprite and map as it is first used."""

    def __init__(self, source: ArtSource, tile: int) -> None:
        self.source = source
        self._tile = tile
        self._sprites: dict[tuple[Image, Colour], int] = {}
        self._levels: dict[tuple[str, int], Level] = {}  # each session has a copy of its own
        self._seen = defaultdict[int, set[tuple[int, int, int, int]]](set)  # cells, by the map

    @property
    def title(self) -> str:
        """Of the maps that have been shown."""
        return ", ".join(each.title for each in self._levels.values())

    def sprite(self, image: Image, paint: Colour) -> int:
        return self._sprites.setdefault((image, paint), len(self._sprites))

    def map(self, level: Level, seen: Rect) -> int:
        self._levels.setdefault(key := (level.name, level.checksum), level)
        number = list(self._levels).index(key)
        left, top, right, bottom = (int(it // CELL) for it in (*seen[:2], seen.right, seen.bottom))
        self._seen[number].add((left, top, right + 1, bottom + 1))
        return number

    def packed(self) -> Work[dict[str, object]]:
        """As `PackedArt` in assets/web/data.js describes."""
        sprites = []
        for (image, paint), number in sorted(self._sprites.items()):  # alike ones deflate well
            file, (width, height) = self.source.sprite(image, paint), self.source.size(image)
            png = file.startswith(b"\x89PNG")
            content = {"png": _text(file)} if png else {"svg": file.decode(errors="replace")}
            sprites.append({"number": number, "width": width, "height": height, **content})
            yield 0
        maps = []
        for number, level in enumerate(self._levels.values()):
            pictures = yield from self.source.map(level, self._cells(number), self._tile)
            maps.append(
                {
                    "size": level.size,
                    "area": pictures.area,
                    "picture": _text(pictures.picture),
                    "floorLight": _text(pictures.floor_light),
                    "topLight": _text(pictures.top_light),
                    "edges": level.wall_edges.round(1).tolist(),
                }
            )
        return {"sprites": sprites, "maps": maps, "lighting": self.source.lighting}

    def _cells(self, number: int) -> list[Rect]:
        spans = (product(range(a, c), range(b, d)) for a, b, c, d in self._seen[number])
        cells = sorted({cell for each in spans for cell in each})
        return [Rect(x * CELL, y * CELL, CELL, CELL) for x, y in cells]


def _text(file: bytes) -> str:
    return b64encode(file).decode()
