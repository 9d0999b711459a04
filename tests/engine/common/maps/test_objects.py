import pytest

from engine.common.maps.level import Lamp


def properties(*entries):
    rows = (f'<property name="{n}" type="{kind}" value="{value}"/>' for n, kind, value in entries)
    return f"<properties>{''.join(rows)}</properties>"


@pytest.mark.parametrize("spelling", ['type="spawn"', 'class="spawn"', 'class=" Spawn"'])
def test_type_and_class_are_the_same(workshop, spelling):
    level = workshop.objects(f'<object id="3" {spelling} x="10" y="20"><point/></object>')
    assert [(each.id, each.origin, each.size) for each in level.find("spawn")] == [
        (3, (10, 20), (0, 0))
    ]


def test_the_origin_is_the_centre_of_the_turned_shape(workshop):
    level = workshop.objects(
        '<object id="1" type="boost" x="100" y="100" width="40" height="20" rotation="-90"/>'
    )
    (boost,) = level.objects
    assert (boost.origin, boost.angle, boost.size) == ((110, 80), 270, (40, 20))


def test_an_angle_property_wins_over_rotation(workshop):
    angle = properties(("Angle", "int", 135))
    level = workshop.objects(
        f'<object id="1" type="spawn" x="0" y="0" rotation="10">{angle}</object>'
    )
    assert level.objects[0].angle == 135


def test_unknown_classes_and_properties_are_kept_as_text(workshop):
    odd = properties(
        ("Target", "object", 7),
        ("tint", "color", "#80ff8000"),
        ("unpicked", "color", ""),
        ("nested", "class", ""),
        ("speed", "float", 900),
        ("on", "bool", "true"),
        ("note", "string", "Привет"),
    )
    level = workshop.objects(f'<object id="1" type="jukebox" x="0" y="0" width="9">{odd}</object>')
    assert level.find("jukebox")[0].properties == {
        "target": "7",
        "tint": "#ff8000",
        "speed": "900",
        "on": "true",
        "note": "Привет",
    }


def test_notes_and_empty_image_layers_are_ignored(workshop):
    level = workshop.load(
        '<imagelayer name="sketch"/><objectgroup class="wall">'
        '<object id="1" x="0" y="0" width="50" height="20"><text>to do</text></object>'
        "</objectgroup>"
    )
    assert level.solids == level.objects == level.layers == ()


def test_lights_become_lamps(workshop):
    lamp = properties(("color", "color", "#ff102030"), ("radius", "int", 300))
    level = workshop.objects(
        f'<object id="1" type="light" x="5" y="6">{lamp}</object>'
        '<object id="2" type="light" x="0" y="0" width="200" height="200"><ellipse/></object>'
    )
    assert level.lamps[0] == Lamp((5, 6), 300, (16, 32, 48))
    assert (level.lamps[1].origin, level.lamps[1].radius) == ((100, 100), 100)
    assert level.objects == ()


def test_the_map_names_its_title_and_ambient_light(workshop):
    level = workshop.load(properties(("title", "string", "Café"), ("ambient", "string", "#102030")))
    assert (level.title, level.ambient) == ("Café", (16, 32, 48))
    assert workshop.load().title == "test"


def test_a_tile_object_inherits_from_its_tile_in_an_embedded_tileset(workshop):
    tile = properties(("weapon", "string", "rail"), ("glow", "color", "#ff00ff00"))
    tileset = (
        '<tileset firstgid="5" name="own" tilewidth="32" tileheight="32" tilecount="4" columns="2"'
        ' margin="1" spacing="2"><image source="arena.svg" width="68" height="68"/>'
        f'<tile id="3" type="weapon">{tile}</tile></tileset>'
    )
    placed = '<objectgroup><object id="1" gid="8" x="0" y="64"/></objectgroup>'
    level = workshop.load(workshop.layer({(0, 0): 8}) + placed, tileset=tileset)
    (weapon,) = level.find("weapon")
    assert (weapon.origin, weapon.properties["weapon"]) == ((16, 48), "rail")
    (picture,) = level.layers[0].pictures
    assert (picture.frames[0].source, picture.glow) == ((35, 35, 32, 32), (0, 255, 0))


def test_an_instance_overrides_its_template(workshop):
    model = properties(("team", "string", "red"), ("angle", "int", 90))
    (workshop.folder / "spawn.tx").write_text(
        f'<template><object type="spawn">{model}<point/></object></template>'
    )
    blue = properties(("team", "string", "blue"))
    level = workshop.objects(
        f'<object id="1" template="spawn.tx" x="1" y="2">{blue}</object>'
        '<object id="2" template="spawn.tx" x="3" y="4"/>'
    )
    assert [(each.properties["team"], each.angle) for each in level.find("spawn")] == [
        ("blue", 90),
        ("red", 90),
    ]
    assert {path.name for path in level.files} == {"test.tmx", "spawn.tx"}


def test_a_tile_template_finds_its_tileset_among_the_maps(workshop):
    (workshop.folder / "block.tx").write_text(
        '<template><tileset firstgid="1" source="arena.tsx"/>'
        '<object gid="97" width="32" height="32"/></template>'
    )
    level = workshop.load(
        '<objectgroup><object id="1" template="block.tx" x="0" y="32"/></objectgroup>',
        tileset='<tileset firstgid="500" source="arena.tsx"/>',
    )
    assert len(level.solids) == 1
