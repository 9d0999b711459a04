import pytest

from engine.common.maps.level import MapError
from engine.common.maps.tiled import load_level


def refusal(path):
    with pytest.raises(MapError) as caught:
        load_level(path)
    (line,) = str(caught.value).splitlines()
    assert line.startswith(f"{path.name}: ")
    return line


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"orientation": "isometric"}, "set its Orientation to Orthogonal"),
        ({"tilewidth": 0}, "tilewidth is 0"),
        ({"width": 256}, "is 256x8 tiles"),
        ({"height": 0}, "is 8x0 tiles"),
    ],
)
def test_a_wrong_header_is_refused_before_any_layer_is_read(workshop, header, cause):
    assert cause in refusal(workshop.write("<layer><data>junk</data></layer>", **header))


@pytest.mark.parametrize("name", ["test.tmx", "arena.tsx", "arena.svg"])
def test_a_missing_file_is_named(workshop, name):
    path = workshop.write(workshop.layer({(0, 0): 1}))
    (workshop.folder / name).unlink()
    assert name in refusal(path)


@pytest.mark.parametrize("name", ["test.tmx", "arena.tsx"])
@pytest.mark.parametrize("kept", [0, 0.5, 0.95])
def test_a_file_cut_short_is_named(workshop, name, kept):
    path, file = workshop.write(workshop.layer({(0, 0): 1})), workshop.folder / name
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    assert f"{name}: is cut short" in refusal(path)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b'{"type": "map", "width": 8', "is cut short"),
        (b"{}", "has no 'orientation'"),
        (b"<html/>", "is not a Tiled map"),
        (b"\x89PNG", "not a Tiled map in UTF-8"),
    ],
)
def test_a_file_that_is_no_map(tmp_path, content, cause):
    path = tmp_path / "other.tmj"
    path.write_bytes(content)
    assert cause in refusal(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ('<data encoding="csv">1,1,1</data>', "has 3 tiles"),
        ('<data encoding="base64" compression="zlib">AAAA</data>', "cannot be read"),
    ],
)
def test_a_bad_layer_is_named(workshop, data, cause):
    layer = f'<layer name="floor" width="2" height="2">{data}</layer>'
    line = refusal(workshop.write(layer, width=2, height=2))
    assert 'layer "floor"' in line
    assert cause in line


@pytest.mark.parametrize(
    ("kind", "inside", "cause"),
    [
        ("wall", "<point/>", "has no area"),
        ("wall", '<polygon points="0,0 9,9 9,0 0,9"/>', "crosses itself"),
        ("light", '<properties><property name="color" value="warm"/></properties>', '"warm"'),
        ("light", '<properties><property name="radius" value="-1"/></properties>', "radius is -1"),
        ("spawn", '<properties><property name="angle" value="nan"/></properties>', "not a number"),
    ],
)
def test_a_bad_object_is_named(workshop, kind, inside, cause):
    body = f'<objectgroup><object id="7" type="{kind}" x="0" y="0">{inside}</object></objectgroup>'
    line = refusal(workshop.write(body))
    assert "object 7" in line
    assert cause in line
