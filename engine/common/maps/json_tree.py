"""Tiled's JSON as the XML that it mirrors, so that the rest of the loader knows one format."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

Json = dict[str, Any]

_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}
_SINGLES = ("tileset", "object", "objectgroup")
_MARKS = ("ellipse", "point", "text")


def element(tag: str, source: Json) -> Element:
    node = Element(tag)
    for key, value in source.items():
        if key == "layers":
            node.extend([element(layer["type"].removeprefix("tile"), layer) for layer in value])
        elif key in _LISTS:
            node.extend([element(_LISTS[key], child) for child in value])
        elif key in _SINGLES:
            node.append(element(key, value))
        elif key in _MARKS and value:
            SubElement(node, key)
        elif key in ("polygon", "polyline"):
            points = (f"{_text(point['x'])},{_text(point['y'])}" for point in value)
            SubElement(node, key, points=" ".join(points))
        elif key == "properties":
            SubElement(node, key).extend([_property(entry) for entry in value])
        elif key == "image":
            size = {side: _text(source.get(f"image{side}", 0)) for side in ("width", "height")}
            SubElement(node, key, size, source=value)
        elif key == "data":
            node.append(_data(source))
        elif isinstance(value, str | int | float):
            node.set(key, _text(value))
    return node


def _text(value: str | float) -> str:
    if isinstance(value, str):
        return value
    # Fractions get the six digits that a .tmx keeps, so that both formats give one checksum.
    return f"{value:g}" if value % 1 else str(int(value))


def _property(entry: Json) -> Element:
    value = entry["value"]
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return Element("property", name=entry["name"], type=entry.get("type", "string"), value=text)


def _data(layer: Json) -> Element:
    encoding = layer.get("encoding", "csv")
    data = Element("data", encoding=encoding, compression=layer.get("compression", ""))
    data.text = ",".join(map(_text, layer["data"])) if encoding == "csv" else layer["data"]
    return data
