"""A map's layers as one flat list, each with what it inherits from the groups around it."""

import base64
import sys
import zlib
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
from engine.common.maps.level import MAX_TILES, MapError
from engine.common.maps.properties import as_text, class_name
from engine.common.maps.reader import ENCODING

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MAX_LAYER = 4 * MAX_TILES**2  # bytes
ZLIB_OR_GZIP = 32 + zlib.MAX_WBITS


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
        for data in node.iterfind("data[@compression]"):
            _unpack(data)
        return layer_parser.parse(node, ENCODING)


def _unpack(data: Element) -> None:
    """pytiled_parser would unpack a small file to any size."""
    if not (kind := data.attrib.pop("compression")):
        return
    unpacker = zstd.ZstdDecompressor() if kind == "zstd" else zlib.decompressobj(ZLIB_OR_GZIP)
    tiles = unpacker.decompress(base64.b64decode(data.text or ""), MAX_LAYER + 1)
    if len(tiles) > MAX_LAYER:
        raise MapError(f"has more than {MAX_TILES}x{MAX_TILES} tiles")
    if not unpacker.eof:
        raise MapError("is cut short")
    data.text = base64.b64encode(tiles).decode()
