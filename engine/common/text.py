"""Colour codes, and making any text safe to show."""

import re
from collections.abc import Iterator

from engine.common.maps.level import Colour

# ^0 to ^7. ^7 goes back to the text's own colour.
PALETTE: tuple[Colour | None, ...] = (
    (120, 128, 140),
    (255, 96, 88),
    (110, 230, 130),
    (255, 214, 90),
    (100, 160, 255),
    (100, 228, 240),
    (236, 130, 255),
    None,
)
_CODE = re.compile(r"\^([0-7])")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def runs(text: str) -> Iterator[tuple[Colour | None, str]]:
    """Split text at its colour codes, into pairs of a colour (None for the default) and text."""
    first, *rest = _CODE.split(text)
    yield None, first
    for code, run in zip(rest[::2], rest[1::2], strict=True):
        yield PALETTE[int(code)], run


def uncoloured(text: str) -> str:
    """Remove the colour codes."""
    return _CODE.sub("", text)


def closed(text: str) -> str:
    """End coloured text with ^7, so that its colour does not run on into what follows it."""
    return f"{text}^7" if _CODE.search(text) else text


def one_line(text: str) -> str:
    """Turn line breaks and terminal controls into spaces."""
    return _CONTROL.sub(" ", text)


def hex_colour(colour: Colour) -> str:
    """As SVG and CSS write it."""
    return "#{:02x}{:02x}{:02x}".format(*colour)
