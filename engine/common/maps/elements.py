"""Reads numbers, colours and custom properties from Tiled's XML, and names what is wrong."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from engine.common.maps.level import Colour, MapError

MAX_NUMBER = 1_000_000  # either way from 0: far beyond any map, yet safe to compute with

_COLOUR = re.compile(r"#?([0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)  # alpha comes first

Values = Mapping[str, str]  # an element's attributes, or its custom properties


@contextmanager
def errors_in(place: str) -> Iterator[None]:
    """Turn any failure into a MapError that starts with `place`. Nested uses spell out a path."""
    try:
        yield
    except MapError as error:
        raise MapError(" ".join(f"{place}: {error}".splitlines())) from error
    except KeyError as error:
        raise MapError(f"{place}: has no {error}; save it again in Tiled") from error
    except Exception as error:  # the decoders and decompressors have no common error type
        raise MapError(f"{place}: cannot be read ({error})") from error


def number(
    values: Values,
    name: str,
    default: float = 0,
    low: float = -MAX_NUMBER,
    high: float = MAX_NUMBER,
) -> float:
    try:
        value = float(values.get(name, default))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise MapError(f'{name} is "{values.get(name)}", which is not a number')
    if not low <= value <= high:
        raise MapError(f"{name} is {value:g}; it must be from {low:,} to {high:,}")
    return value


def colour_and_alpha(values: Values, name: str) -> tuple[Colour, float]:
    """Opaque white if there is no such value."""
    match = _COLOUR.fullmatch(values.get(name) or "#ffffff")
    if not match:
        raise MapError(f'{name} is "{values[name]}", which is not a colour like #ff8040')
    alpha, red, green, blue = bytes.fromhex((match[1] or "ff") + match[2])
    return (red, green, blue), alpha / 255


def colour(values: Values, name: str) -> Colour | None:
    return colour_and_alpha(values, name)[0] if values.get(name) else None


def class_of(node: Element) -> str:
    """The class of an object or a tile. Only Tiled 1.9 saves it as `class`."""
    return node.get("class", node.get("type", "")).strip().lower()


def properties_of(node: Element, inherited: Values | None = None) -> dict[str, str]:
    """Custom properties as text, by their names in lower case. One left blank counts as unset."""
    found = dict(inherited or {})
    for entry in node.iterfind("properties/property"):
        found[entry.attrib["name"].strip().lower()] = _property_text(entry)
    return {name: text for name, text in found.items() if text}


def _property_text(entry: Element) -> str:
    """One spelling for each value, so that a map has one checksum in both of Tiled's formats."""
    text = entry.get("value", entry.text or "").strip()
    with suppress(ValueError, OverflowError):  # whoever reads a bad value will name it
        match entry.get("type"):
            case "class" | "list":
                return ""  # nothing reads nested properties
            case "int":
                return str(round(float(text)))
            case "float":
                return str(float(text)).removesuffix(".0")
            case "color" if rgb := _COLOUR.fullmatch(text):
                return f"#{rgb[2].lower()}"
            case "file" if text:
                return PurePosixPath(text).as_posix()
    return text
