"""A map's layers as one flat list, each with what it inherits from the groups around it."""

import base64
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element

import numpy as np
import pytiled_parser as tiled
from numpy.typing import NDArray
from pytiled_parser.parsers.tmx import layer as layer_parser
from pytiled_parser.parsers.tmx import properties as properties_parser

from engine.common.geometry import ZERO, Vec
from engine.common.maps.blame import blame
from engine.common.maps.level import MapError
from engine.common.maps.properties import as_text, class_name
from engine.common.maps.reader import ENCODING


@dataclass(frozen=True)
class Setting:
    offset: Vec = ZERO
    opacity: float = 1.0
    visible: bool = True
    kind: str = ""  # the class of whatever in the layer has none of its own

    def within(self, node: Element) -> "Setting":
        # Before Tiled 1.9 a layer has no class, so a property of that name stands in.
        kind = node.get("class") or properties_of(node).get("class")
        return Setting(
            self.offset + Vec(float(node.get("offsetx", 0)), float(node.get("offsety", 0))),
            self.opacity * float(node.get("opacity", 1)),
            self.visible and node.get("visible") != "0",
            class_name(kind) or self.kind,
        )


def properties_of(node: Element) -> dict[str, str]:
    holder = node.find("properties")
    return {} if holder is None else as_text(properties_parser.parse(holder))


def flatten(parent: Element, around: Setting) -> Iterator[tuple[tiled.Layer, Setting]]:
    """The tile and object layers, lowest first."""
    for node in parent:
        if node.tag == "group":
            yield from flatten(node, around.within(node))
        elif node.tag in ("layer", "objectgroup"):
            yield _parse(node), around.within(node)


def tile_grid(layer: tiled.TileLayer, columns: int, rows: int) -> NDArray[np.uint32]:
    data = layer.data or []
    if [len(row) for row in data] != [columns] * rows:
        found = sum(map(len, data))
        raise MapError(f"has {found} tiles, which do not fill a map of {columns}x{rows}")
    return np.array(data, dtype=np.uint32)


def _parse(node: Element) -> tiled.Layer:
    with blame(f'layer "{node.get("name", "")}"'):
        _unpack_zstandard(node)
        return layer_parser.parse(node, ENCODING)


def _unpack_zstandard(layer: Element) -> None:
    """pytiled_parser needs the package `zstd` for this, which is installed only before 3.14."""
    if sys.version_info >= (3, 14):
        for data in layer.iterfind("data[@compression='zstd']"):
            from compression import zstd  # a build of Python may be without it

            data.text = base64.b64encode(
                zstd.decompress(base64.b64decode(data.text or ""))
            ).decode()
            del data.attrib["compression"]
