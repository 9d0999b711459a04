"""Opens the files that make up a map: the map itself, tilesets, templates and images."""

import base64
import json
import math
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from engine.common.maps import json_tree
from engine.common.maps.elements import class_of, colour, errors_in, number
from engine.common.maps.images import MAX_PIXELS, read_bitmap, read_svg
from engine.common.maps.level import MapError, MapImage
from engine.common.maps.sources import MapSource

_BEFORE_TEXT = b"\xef\xbb\xbf\xfe\xff\0 \t\r\n"  # byte-order marks, UTF-16's zeros, white space


class MapFiles:
    """Reads each file of one map once, and remembers which files they were."""

    def __init__(self, source: MapSource) -> None:
        self._source, self.locate = source, source.locate
        self._trees: dict[Path, Element] = {}
        self._images: dict[object, MapImage] = {}
        self._pixels = 0
        self.paths: dict[Path, None] = {}  # all that were asked for, in order
        # Those that proved to be parts of a map. No others may be packed and given to strangers.
        self.used: dict[Path, bytes] = {}
        self.warnings: dict[str, str] = {}  # for each part that looks wrong, why

    def tree(self, path: Path, tag: str) -> Element:
        """A map, tileset or template as XML, whichever format it was saved in."""
        if path not in self._trees:
            data = self._read(path)
            self._trees[path], self.used[path] = _parse(data, tag), data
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
                path = self.locate(folder, name) if name else None
                data = self._read(path) if path else base64.b64decode(packed)
                transparent, room = colour(node.attrib, "trans"), MAX_PIXELS - self._pixels
                if name.lower().endswith(".svg"):
                    noted = int(number(node.attrib, "width")), int(number(node.attrib, "height"))
                    self._images[key] = read_svg(data, noted, transparent, room)
                else:
                    self._images[key] = read_bitmap(data, transparent, room)
            if path:
                self.used[path] = data
            self._pixels += math.prod(self._images[key].size)
        return self._images[key]

    def _read(self, path: Path) -> bytes:
        self.paths[path] = None
        return self._source.read(path)


def _parse(data: bytes, tag: str) -> Element:
    try:
        if not data.lstrip(_BEFORE_TEXT).startswith(b"{"):
            return ElementTree.fromstring(data.lstrip())
        source = json.loads(data)
    except (ElementTree.ParseError, ValueError) as error:
        raise MapError(f"is cut short, or not a Tiled {tag} in UTF-8 ({error})") from error
    return json_tree.element(source.get("type", tag), source)
