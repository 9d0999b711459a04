"""Fills in the templates in assets/web, and packs the data and the fonts that go with them."""

import io
import json
import zlib
from base64 import b64encode
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from engine.api import theme
from engine.api.canvas import Font
from engine.common.text import hex_colour, runs
from engine.common.version import __version__
from engine.common.work import Work, in_thread

FOLDER = "web"
# A browser takes any other character from a font of the reader's own.
CHARACTERS = (*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "–—‘’“”…→←−"))
FAMILIES = {Font.REGULAR: "Arena Sans", Font.BOLD: "Arena Sans", Font.MONO: "Arena Mono"}
NAMES, NOTICES = (1, 3, 4, 6), (0, 2, 13, 14)  # in a font's table of names
ITEMS_PER_SLICE = 60


class Templates:
    """It is slow to make, and touches nothing that the game does, so make it in a thread."""

    def __init__(self, assets: Path, fonts: Mapping[Font, Path]) -> None:
        import jinja2

        self._environment = jinja2.Environment(
            loader=jinja2.FileSystemLoader(assets / FOLDER),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._environment.filters |= {"colour": hex_colour, "runs": runs}
        self._environment.globals |= {
            "source": lambda name: (assets / FOLDER / name).read_text("utf-8"),
            "theme": theme,
            "version": __version__,
            "fonts": [_web_font(font, path) for font, path in fonts.items()],
        }

    def fill(self, template: str, **values: object) -> bytes:
        return self._environment.get_template(template).render(values).encode(errors="replace")


def pack(data: object) -> Work[str]:
    """JSON, deflated, in base 64. So no text in it can be taken for a part of the page."""
    pieces: list[str] = []
    yield from _dump(data, pieces)
    deflated = yield from in_thread(partial(zlib.compress, "".join(pieces).encode(), 9))
    return b64encode(deflated).decode()


def _dump(data: object, pieces: list[str]) -> Work[None]:
    """One call of `json.dumps` for all of it would hold up the game, even from a thread."""
    if isinstance(data, dict) and data:
        for index, (key, value) in enumerate(data.items()):
            pieces.append(f"{',' if index else '{'}{json.dumps(key)}:")
            yield from _dump(value, pieces)
        pieces.append("}")
    elif isinstance(data, list) and len(data) > ITEMS_PER_SLICE:
        for first in range(0, len(data), ITEMS_PER_SLICE):
            items = json.dumps(data[first : first + ITEMS_PER_SLICE], separators=(",", ":"))
            pieces.append(f"{',' if first else '['}{items[1:-1]}")
            yield 0
        pieces.append("]")
    elif isinstance(data, list) and data:
        for index, item in enumerate(data):
            pieces.append("," if index else "[")
            yield from _dump(item, pieces)
        pieces.append("]")
    else:
        pieces.append(json.dumps(data, separators=(",", ":")))


def _web_font(font: Font, path: Path) -> dict[str, object]:
    """A part of one of the game's fonts. Its licence asks that this have another name."""
    from fontTools import subset, ttLib  # type: ignore[import-untyped]

    options = subset.Options(hinting=False, layout_features=["kern"], name_IDs=[*NAMES, *NOTICES])
    options.drop_tables += ["fvar", "gvar", "avar", "HVAR", "STAT", "TTFA", "meta"]
    file = ttLib.TTFont(path, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=CHARACTERS)
    subsetter.subset(file)
    for record in file["name"].names:
        if record.nameID in NAMES:
            record.string = f"{FAMILIES[font]}-{font}".replace(" ", "")
    file.flavor = "woff"
    file.save(woff := io.BytesIO())
    return {
        "family": FAMILIES[font],
        "weight": 700 if font is Font.BOLD else 400,
        "data": b64encode(woff.getvalue()).decode(),
    }
