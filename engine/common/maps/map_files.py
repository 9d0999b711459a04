"""Opens the files that make up a map: the map itself, tilesets, templates and images."""

import base64
import json
import math
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.common.maps import json_tree
from engine.common.maps.elements import class_of, colour, errors_in, number
from engine.common.maps.images import MAX_PIXELS, read_bitmap, read_svg
from engine.common.maps.level import MapError, MapImage

_BEFORE_TEXT = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # byte-order marks, UTF-16's zeros, white space


class MapFiles:
    """Reads each file of one map once, and remembers which files they were."""

    def __init__(self, only: Sequence[Path] = ()) -> None:
        """`only` is for a map unpacked from a demo, which may read no files but these."""
        self._only = only
        self._trees: dict[Path, Element] = {}
        self._images: dict[object, MapImage] = {}
        self._pixels = 0
        self.paths: dict[Path, None] = {}  # in the order that they were read
        self.warnings: dict[str, str] = {}  # for each part that cannot be drawn, why not

    def locate(self, folder: Path, name: str) -> Path:
        """The file that a map names. In a demo it is the one whose path ends most like it."""
        path = (folder / name.replace("\\", "/")).resolve()
        if not self._only or path in self._only:
            return path

        def likeness(other: Path) -> int:
            pairs = zip(path.parts[::-1], other.parts[::-1], strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        if not likeness(found := max(self._only, key=likeness)):
            raise MapError(f"needs {path.name}, which was not packed with it")
        return found

    def tree(self, path: Path, tag: str) -> Element:
        """A map, tileset or template as XML, whichever format it was saved in."""
        if path not in self._trees:
            self._trees[path] = _parse(self._read(path), tag)
        if self._trees[path].tag != tag:
            raise MapError(f"is not a Tiled {tag}")
        return self._trees[path]

    def with_template(self, instance: Element, folder: Path) -> Element:
        """An object, given whatever its template has that it does not override."""
        if not (source := instance.get("template")):
            return instance
        with errors_in(f"template {source}"):
            model = self.tree(self.locate(folder, source), "template").findall("object")[0]
        merged = Element("object", model.attrib | instance.attrib)
        merged.set("class", class_of(instance) or class_of(model))
        # Of two shapes the first is read, and of two properties with one name the last.
        merged.extend([part for part in (*instance, *model) if part.tag != "properties"])
        merged.extend(model.findall("properties") + instance.findall("properties"))
        return merged

    def image(self, node: Element, folder: Path) -> MapImage:
        """What an <image> element names, or holds."""
        name, packed = node.get("source", ""), node.findtext("data", "")
        key = folder, name, packed, node.get("trans")
        if key not in self._images:
            with errors_in(f"image {name}".strip()):
                data = self._read(self.locate(folder, name)) if name else base64.b64decode(packed)
                transparent, room = colour(node.attrib, "trans"), MAX_PIXELS - self._pixels
                if name.lower().endswith(".svg"):
                    noted = int(number(node.attrib, "width")), int(number(node.attrib, "height"))
                    self._images[key] = read_svg(data, noted, transparent, room)
                else:
                    self._images[key] = read_bitmap(data, transparent, room)
            self._pixels += math.prod(self._images[key].size)
        return self._images[key]

    def _read(self, path: Path) -> bytes:
        if not path.is_file():
            raise MapError(f"is missing; it should be at {path}")
        try:
            data = path.read_bytes()
        except OSError as error:
            raise MapError(f"cannot be opened ({error.strerror})") from error
        self.paths[path] = None
        return data


def _parse(data: bytes, tag: str) -> Element:
    try:
        if not data.lstrip(_BEFORE_TEXT).startswith(b"{"):
            return ElementTree.fromstring(data.lstrip())
        source = json.loads(data)
    except (ElementTree.ParseError, ValueError) as error:
        raise MapError(f"is cut short, or not a Tiled {tag} in UTF-8 ({error})") from error
    return json_tree.element(source.get("type", tag), source)
