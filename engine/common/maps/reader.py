"""Opening a map's files, and smoothing out what Tiled writes but pytiled_parser trips on."""

import json
from collections.abc import Sequence
from copy import deepcopy
from itertools import takewhile
from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from engine.common.maps import json_tree
from engine.common.maps.blame import blame
from engine.common.maps.level import MapError

ENCODING = "utf-8-sig"


class Reader:
    """Reads the files of one map, each once, and remembers which they were."""

    def __init__(self, only: Sequence[Path] = ()) -> None:
        """With `only`, the map is a copy that must make do with those files."""
        self._only = only
        self._trees: dict[Path, Element] = {}

    @property
    def files(self) -> list[Path]:
        return list(self._trees)

    def locate(self, path: Path) -> Path:
        """In a copy, an absolute path means the file whose own path ends most like it."""
        path = path.resolve()
        if not self._only or path in self._only:
            return path

        def likeness(other: Path) -> int:
            pairs = zip(path.parts[::-1], other.parts[::-1], strict=False)
            return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))

        if not likeness(found := max(self._only, key=likeness)):
            raise MapError(f"needs {path.name}, which was not packed with it")
        return found

    def tree(self, path: Path, tag: str) -> Element:
        """A map, tileset or template, whichever of the two formats it was saved in."""
        if path not in self._trees:
            self._trees[path] = _parse(path, tag)
            _smooth(self._trees[path])
        if self._trees[path].tag != tag:
            raise MapError(f"is not a Tiled {tag}")
        return self._trees[path]

    def apply_templates(self, root: Element, folder: Path) -> None:
        """Give each instance of a template whatever it does not override."""
        first_gids = {
            self.locate(folder / entry.attrib["source"]): int(entry.attrib["firstgid"])
            for entry in root.iterfind("tileset[@source]")
        }
        for instance in root.findall(".//object[@template]"):
            source = instance.attrib.pop("template")
            with blame(f"object {instance.get('id')}: template {source}"):
                path = self.locate(folder / source)
                template = self.tree(path, "template")
                model = deepcopy(template.findall("object")[0])
                for entry in template.iterfind("tileset"):
                    tileset = self.locate(path.parent / entry.attrib["source"])
                    if tileset not in first_gids:
                        raise MapError(f"add its tileset {tileset.name} to the map")
                    shift = first_gids[tileset] - int(entry.attrib["firstgid"])
                    model.set("gid", str(int(model.attrib["gid"]) + shift))
                _inherit(instance, model)


def _parse(path: Path, tag: str) -> Element:
    try:
        text = path.read_text(encoding=ENCODING).lstrip()
        if not text.startswith("{"):
            return ElementTree.fromstring(text)
        source = json.loads(text)
    except OSError as error:
        raise MapError(f"cannot be opened ({error.strerror})") from error
    except UnicodeDecodeError as error:
        raise MapError("is not UTF-8 text; save it again in Tiled") from error
    except (ElementTree.ParseError, json.JSONDecodeError) as error:
        raise MapError(f"is cut short, or not a Tiled {tag} ({error})") from error
    return json_tree.element(source.get("type", tag), source)


def _smooth(root: Element) -> None:
    for holder in root.findall(".//properties"):
        # A colour that was never picked is saved as "". Nothing here reads nested properties.
        holder[:] = [
            entry
            for entry in holder
            if entry.get("value", entry.text) and entry.get("type") not in ("class", "list")
        ]
    for shape in root.iter("object"):
        if "width" in shape.attrib:  # Tiled leaves out a side that is 0
            shape.attrib.setdefault("height", "0")
    for tileset in root.iter("tileset"):
        tileset[:] = [part for part in tileset if part.tag in ("image", "tile")]
    for data in root.iter("data"):
        if "encoding" not in data.attrib:  # the oldest layer format: an element for each tile
            data.text = ",".join(tile.get("gid", "0") for tile in data)


def _inherit(instance: Element, model: Element) -> None:
    instance.attrib = model.attrib | instance.attrib
    properties = model.findall("properties/property") + instance.findall("properties/property")
    # The parser takes the first shape that it finds, and the last property of each name.
    instance[:] = [part for part in (*instance, *model) if part.tag != "properties"]
    SubElement(instance, "properties").extend(properties)
