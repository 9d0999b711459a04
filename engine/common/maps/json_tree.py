"""Converts Tiled's JSON to the XML that it mirrors, so that the loader deals with one format."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

Json = dict[str, Any]

_LISTS = {"tilesets": "tileset", "tiles": "tile", "objects": "object"}
_SINGLES = ("tileset", "tileoffset", "object", "objectgroup")
_MARKS = ("ellipse", "capsule", "point", "text")


def element(tag: str, source: Json) -> Element:
    node = Element(tag)
    for key, value in _modernised(source).items():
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
        elif key == "animation":
            SubElement(node, key).extend([element("frame", frame) for frame in value])
        elif key == "image":
            size = {side: _text(source.get(f"image{side}", 0)) for side in ("width", "height")}
            SubElement(node, key, size, source=value, trans=source.get("transparentcolor", ""))
        elif key in ("data", "chunks") and tag == "layer":
            node.append(_data(source))
        elif isinstance(value, str | int | float):
            node.set(key, _text(value))
    return node


def _modernised(source: Json) -> Json:
    """Before Tiled 1.2, properties were keyed by name and tiles by id, in place of lists."""
    source = dict(source)
    if isinstance(named := source.get("properties"), dict):
        types = source.get("propertytypes", {})
        source["properties"] = [
            {"name": name, "type": types.get(name, "string"), "value": value}
            for name, value in named.items()
        ]
    tiles, properties = source.get("tiles", {}), source.get("tileproperties", {})
    if isinstance(tiles, dict) and (tiles or properties):
        source["tiles"] = [
            tiles.get(key, {}) | {"id": key, "properties": properties.get(key, {})}
            for key in tiles | properties
        ]
    return source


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
    def tiles(holder: Json) -> str:
        listed = holder.get("data", "")
        return listed if isinstance(listed, str) else ",".join(map(_text, listed))

    data = Element("data", encoding=layer.get("encoding", "csv"))
    data.set("compression", layer.get("compression", ""))
    data.text = tiles(layer)
    for chunk in layer.get("chunks", []):
        place = {key: _text(chunk[key]) for key in ("x", "y", "width", "height")}
        SubElement(data, "chunk", place).text = tiles(chunk)
    return data
