import base64
import gzip
import json
import struct
import zlib

import pytest

from engine.common.maps.level import FLIP_X, MapError
from engine.common.maps.tile_layers import zstd
from engine.common.maps.tiled import load_level

TILES = [0, 97, FLIP_X | 98, 1]
PACKED = struct.pack("<4I", *TILES)
PACKERS = {"zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd.compress}


def base64_data(compression, packed):
    text = base64.b64encode(packed).decode()
    return f'<data encoding="base64" compression="{compression}">\n  {text}\n</data>'


def load_data(workshop, data):
    level = workshop.load(f'<layer width="2" height="2">{data}</layer>', width=2, height=2)
    (layer,) = level.layers
    return [layer.pictures[index] for index in layer.which], layer.boxes.tolist()


@pytest.mark.parametrize(
    "data",
    [
        base64_data("", PACKED),
        *(base64_data(kind, pack(PACKED)) for kind, pack in PACKERS.items()),
        f'<data><tile/><tile gid="97"/><tile gid="{TILES[2]}"/><tile gid="1"/></data>',
    ],
    ids=["base64", *PACKERS, "xml"],
)
def test_each_layer_format_gives_the_same_tiles(workshop, data):
    pictures, boxes = load_data(workshop, data)
    assert [(each.frames[0].source[:2], each.flips) for each in pictures] == [
        ((0, 192), 0),
        ((32, 192), FLIP_X),
        ((0, 0), 0),
    ]
    assert boxes == [[32, 0, 64, 32], [0, 32, 32, 64], [32, 32, 64, 64]]


@pytest.mark.parametrize("kind", PACKERS)
def test_a_layer_that_unpacks_past_its_size_is_refused(workshop, kind):
    with pytest.raises(MapError, match="has more tiles than its width and height allow"):
        load_data(workshop, base64_data(kind, PACKERS[kind](bytes(1 << 22))))


def test_a_byte_order_mark_and_crlf_change_nothing(workshop):
    path = workshop.write(workshop.layer({(1, 1): 98}))
    clean = load_level(path)
    for file in (path, workshop.folder / "arena.tsx"):
        file.write_text(file.read_text(encoding="utf-8"), encoding="utf-8-sig", newline="\r\n")
    assert load_level(path).checksum == clean.checksum


def test_tmx_and_tmj_have_one_checksum_on_every_system(workshop):
    tmx = workshop.load(
        '<layer width="2" height="2"><data encoding="csv">0,97,2147483746,1</data></layer>'
        '<objectgroup><object id="1" type="glass" x="12.3516" y="3" rotation="17">'
        '<polygon points="0,0 30,0 10,10 0,30"/></object><object id="2" type="boost" x="5" y="6">'
        '<properties><property name="speed" type="float" value="700"/>'
        '<property name="on" type="bool" value="true"/></properties><point/></object>'
        "</objectgroup>",
        width=2,
        height=2,
    )
    polygon = [{"x": x, "y": y} for x, y in [(0, 0), (30, 0), (10, 10), (0, 30)]]
    properties = [
        {"name": "on", "type": "bool", "value": True},
        {"name": "speed", "type": "float", "value": 700},
        {"name": "nested", "type": "class", "value": {"depth": 1}},
    ]
    objects = [
        {"id": 1, "class": "glass", "x": 12.35156, "y": 3, "rotation": 17, "polygon": polygon},
        {"id": 2, "type": "boost", "x": 5, "y": 6, "point": True, "properties": properties},
    ]
    size = {"width": 2, "height": 2}
    source = size | {
        "type": "map",
        "orientation": "orthogonal",
        "infinite": False,
        "tilewidth": 32,
        "tileheight": 32,
        "tilesets": [{"firstgid": 1, "source": "arena.tsx"}],
        "layers": [
            size | {"type": "tilelayer", "data": TILES, "visible": True},
            {"type": "group", "layers": [{"type": "objectgroup", "objects": objects}]},
        ],
    }
    path = workshop.folder / "test.tmj"
    path.write_text(json.dumps(source))
    assert load_level(path).checksum == tmx.checksum == 2165181841


def test_the_checksum_follows_play_and_not_looks(workshop):
    def checksum(cells):
        return workshop.load(workshop.layer(cells)).checksum

    assert checksum({(1, 1): 97}) == checksum({(1, 1): 99, (2, 2): 1}) != checksum({(1, 2): 97})
