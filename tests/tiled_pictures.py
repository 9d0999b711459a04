"""Small maps that use each way of drawing that Tiled has, and Tiled's own pictures of them.

`python -m tests.tiled_pictures` draws the pictures in fixtures/tiled again. It needs
`tmxrasterizer`, from Debian's package `tiled`. The tests only read them.
"""

import base64
import os
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import numpy as np
from PIL import Image

from engine.common.maps.level import FLIP_DIAGONAL, FLIP_X, FLIP_Y

PICTURES = Path(__file__).parent / "fixtures" / "tiled"
FLIPS = [x | y | z for x in (0, FLIP_X) for y in (0, FLIP_Y) for z in (0, FLIP_DIAGONAL)]
SQUARES = "".join(
    f'<rect x="{x * 8}" y="{y * 8}" width="8" height="8" fill="rgb({x * 80},{y * 80},200)"/>'
    for x in range(4)
    for y in range(4)
)


def write_images(folder):
    """No two blocks of 2x2 pixels in the sheet are alike, so any slip shows."""
    y, x = np.mgrid[:48, :48] // 2
    pixels = np.dstack([x * 11, y * 11, (x + y) % 2 * 200]).astype(np.uint8)
    pixels[4:10, 4:12] = 255, 0, 255
    sheet = Image.fromarray(pixels)
    sheet.save(folder / "sheet.png")
    sheet.crop((0, 0, 20, 28)).save(folder / "tall.png")
    sheet.crop((10, 20, 22, 26)).quantize().save(folder / "small.gif")
    Image.fromarray((x * 2700).astype(np.uint16)).save(folder / "deep.png")
    for unit, side in (("mm", 9.04), ("pt", 32), ("%", 100)):
        size = f'width="{side}{unit}" height="{side}{unit}" viewBox="0 0 32 32"'
        text = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{SQUARES}</svg>'
        (folder / f"in-{unit.replace('%', 'percent')}.svg").write_text(text)


def tileset(inside="", image='source="sheet.png"', size=(16, 16), header="", first=1):
    sheet = f"<image {image}/>" if image else ""
    return (
        f'<tileset firstgid="{first}" name="t{first}" tilewidth="{size[0]}" tileheight="{size[1]}"'
        f" {header}>{inside}{sheet}</tileset>"
    )


def layer(gids, header=""):
    data = ",".join(map(str, [*gids, *[0] * (16 - len(gids))]))
    return f'<layer width="4" height="4" {header}><data encoding="csv">{data}</data></layer>'


def objects(*placed, header=""):
    listed = "".join(f'<object id="{id}" {each}/>' for id, each in enumerate(placed, 1))
    return f"<objectgroup {header}>{listed}</objectgroup>"


def image_layer(header, image='source="tall.png"'):
    return f"<imagelayer {header}><image {image}/></imagelayer>"


def tmx(*parts, tile=(16, 16), header=""):
    size = f'width="4" height="4" tilewidth="{tile[0]}" tileheight="{tile[1]}"'
    return f'<map orientation="orthogonal" {size} {header}>{"".join(parts)}</map>'


FLOOR = layer([5] * 16)
FOUR = layer([1, 2, 0, 0, 3, 4])
COLLECTION = tileset(
    '<tile id="0"><image source="tall.png"/></tile><tile id="7"><image source="small.gif"/></tile>',
    image="",
    first=20,
)
ANIMATION = tileset(
    '<tile id="0"><animation><frame tileid="3" duration="100"/><frame tileid="8" duration="300"/>'
    "</animation></tile>"
)
_DOT = b"GIF87a\1\0\1\0\x80\0\0\xff\x80\0\0\0\0,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"
EMBEDDED = f'<image format="gif"><data encoding="base64">{base64.b64encode(_DOT).decode()}</data>'

MAPS = {
    "flips": tmx(tileset(), layer([2 | flips for flips in FLIPS])),
    "margin": tmx(tileset(size=(12, 12), header='margin="3" spacing="2"'), FOUR, tile=(12, 12)),
    "oblong": tmx(tileset(size=(24, 16)), FOUR, tile=(24, 16)),
    "transparent": tmx(tileset(image='source="sheet.png" trans="ff00ff"'), FLOOR, FOUR),
    "offset": tmx(tileset('<tileoffset x="5" y="-3"/>'), layer([0, 1, 2 | FLIP_X, 0, 3, 0, 0, 4])),
    "collection": tmx(
        COLLECTION, layer([27, 0, 0, 0, 20, 0, 20 | FLIP_DIAGONAL, 0, 0, 0, 0, 0, 27 | FLIP_Y, 20])
    ),
    **{
        order: tmx(
            COLLECTION, layer([0] * 5 + [20, 20, 0, 0, 20, 20]), header=f'renderorder="{order}"'
        )
        for order in ("right-down", "left-up")
    },
    "tint": tmx(
        tileset(),
        FLOOR,
        '<group tintcolor="#ff8080" opacity="0.8">',
        layer([1, 2, 3], 'tintcolor="#40ffc0"'),  # no alpha, by which Tiled 1.8 wrongly darkens
        objects('gid="4" x="0" y="48"'),
        image_layer('x="30" y="30"'),
        "</group>",
    ),
    "image-layers": tmx(
        image_layer('repeatx="1" repeaty="1" x="5" y="3"', 'source="small.gif"'),
        image_layer('x="30" y="9"', 'source="tall.png" trans="ff00ff"'),
        image_layer('visible="0"'),
    ),
    "objects": tmx(
        tileset(),
        COLLECTION,
        objects('gid="20" x="6" y="40"', 'gid="2" x="0" y="30"', 'gid="3" y="64" visible="0"'),
        objects(
            'gid="20" x="36" y="40"',
            f'gid="{2 | FLIP_X}" x="30" y="30"',
            header='draworder="index"',
        ),
        objects('gid="1" x="20" y="64" width="32" height="16"', 'gid="27" y="44" rotation="90"'),
    ),
    "aligned": tmx(
        tileset('<tileoffset x="2" y="4"/>', header='objectalignment="center"'),
        objects(f'gid="{1 | FLIP_Y}" x="30" y="28" width="32" height="48" rotation="-90"'),
    ),
    "turned": tmx(tileset(), objects('gid="1" x="2" y="36" width="48" height="32" rotation="30"')),
    "animated": tmx(ANIMATION, FOUR, objects('gid="1" x="30" y="60"')),
    "sixteen-bits": tmx(tileset(image='source="deep.png"'), FOUR),
    "embedded": tmx(
        tileset(f'<tile id="0">{EMBEDDED}</image></tile>', image=""),
        objects('gid="1" x="8" y="30" width="10" height="20"'),
    ),
    **{
        f"svg-{unit}": tmx(tileset(image=f'source="in-{unit}.svg"'), FOUR)
        for unit in ("mm", "pt", "percent")
    },
}


def main():
    PICTURES.mkdir(exist_ok=True)
    with TemporaryDirectory() as name:
        write_images(folder := Path(name))
        for case, text in MAPS.items():
            (folder / "map.tmx").write_text(text)
            command = ["tmxrasterizer", "--no-smoothing", folder / "map.tmx", folder / "map.png"]
            subprocess.run(command, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"}, check=True)
            header = ElementTree.fromstring(text).attrib
            size = 4 * int(header["tilewidth"]), 4 * int(header["tileheight"])
            picture = Image.open(folder / "map.png").crop((0, 0, *size))  # offsets add a margin
            picture.save(PICTURES / f"{case}.png", optimize=True)


if __name__ == "__main__":
    main()
