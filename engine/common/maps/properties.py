"""Tiled's custom properties: kept as text, and read as numbers or colours where that is needed."""

import math
import re
from collections.abc import Mapping
from pathlib import Path

from pytiled_parser import Color, Properties, Property

from engine.common.maps.level import Colour, MapError

_COLOUR = re.compile(r"#?(?:[0-9a-f]{2})?([0-9a-f]{6})", re.IGNORECASE)  # alpha comes first


def as_text(properties: Properties | None) -> dict[str, str]:
    return {name.strip().lower(): _text(value) for name, value in (properties or {}).items()}


def class_name(name: str | None) -> str:
    return (name or "").strip().lower()


def number(properties: Mapping[str, str], name: str, default: float) -> float:
    try:
        value = float(properties.get(name, default))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise MapError(f'{name} is "{properties.get(name, default)}", which is not a number')
    return value


def colour(properties: Mapping[str, str], name: str) -> Colour | None:
    if name not in properties:
        return None
    match = _COLOUR.fullmatch(properties[name])
    if not match:
        raise MapError(f'{name} is "{properties[name]}", which is not a colour like #ff8040')
    red, green, blue = bytes.fromhex(match[1])
    return red, green, blue


def _text(value: Property) -> str:
    if isinstance(value, Color):
        return "#" + bytes(value[:3]).hex()
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    if isinstance(value, Path):
        return value.as_posix()
    return str(value).strip()
