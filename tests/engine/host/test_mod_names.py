"""A mod whose name clashes is refused. What release 2.0 stored as `base.NAME` is read as NAME."""

import shutil
import zlib

import pytest

from engine.common.errors import ModError
from engine.common.work import finish
from engine.record.files.capture_reader import read_capture
from tests.test_fixtures import FIXTURES


def write_mod(folder, module, call):
    folder.mkdir()
    source = f"from engine.api import *\ndef register_{module}(r):\n    r.{call}\n"
    (folder / "__init__.py").write_text(source)
    return folder


def cvar(name):
    return f"cvar(Cvar('{name}', '', CvarFlag.NONE, '', ''))"


def command(name):
    return f"command(command('{name}', '')(print))"


@pytest.mark.parametrize(
    ("module", "call", "name"),
    [
        ("game", "entity_type(EntityType('hill', 40, Nothing, Nothing))", "hill"),
        ("game", "event_type(EventType('rail', 40, Nothing))", "rail"),
        ("game", "stat(Stat('health', 200, int), len)", "health"),
        ("game", "map_object('Door', print)", "door"),
        ("cgame", "server_command('cp', print)", "cp"),
        ("ui", "menu('play', print)", "play"),
        ("game", cvar("hilllimit"), "hilllimit"),
        ("ui", cvar("fraglimit"), "fraglimit"),  # another module's
        ("game", cvar("RATE"), "rate"),  # the engine's
        ("cgame", cvar("r_vsync"), "r_vsync"),  # the frontend's
        ("game", command("addbot"), "addbot"),
        ("game", command("netprofile"), "netprofile"),
        ("game", command("rate"), "rate"),  # a cvar of ours
        ("game", cvar("screenshot"), "screenshot"),  # a command of ours
    ],
)
def test_a_name_of_ours_is_refused_with_the_mods_line(new_rig, tmp_path, module, call, name):
    mod = write_mod(tmp_path / "greedy", module, call)
    with pytest.raises(ModError, match=rf"greedy is refused: .* {name} clashes .*__init__.py:3\)"):
        new_rig(tmp_path / "home", mods=(mod,))


@pytest.mark.parametrize("call", [cvar("mana"), command("mana"), "map_object('mana', print)"])
def test_of_two_mods_with_one_name_the_second_is_refused(new_rig, tmp_path, call):
    mods = [write_mod(tmp_path / name, "game", call) for name in ("first", "second")]
    with pytest.raises(ModError, match=r"second is refused: .* mana clashes"):
        new_rig(tmp_path / "home", mods=mods)


def test_a_mods_sprite_replaces_ours(new_rig, tmp_path):
    (tmp_path / "sprites").mkdir()
    (tmp_path / "sprites" / "door.svg").write_text('<svg width="7" height="7"></svg>')
    rig = new_rig(tmp_path / "home", mods=(tmp_path,)).run("map atrium; wait 9")
    sprites = rig.engine.frontend.video.resources.sprites
    assert sprites.sizes[rig.view().media.image("door")] == (7, 7)
    assert not rig.err


def test_a_displaced_setting_of_release_2_gets_its_name_back(new_rig, tmp_path):
    (config := tmp_path / "config.cfg").write_text(
        '// Glass Arena config, format 2\nseta base.s_musicVolume "0.25"\nseta base.mine "3"\n'
        'seta s_musicVolume "the mod\'s"\n'
    )
    rig = new_rig(tmp_path)
    assert rig.shell.cvars.string("s_musicVolume") == "0.25"
    assert rig.shell.cvars.string("base.mine") == "3"
    assert not rig.err
    rig.run("s_musicVolume 0.5; writeconfig")
    saved = config.read_text()
    assert "base.s_musicVolume" not in saved
    assert saved.count("// a mod's, in release 2.0: seta s_musicVolume \"the mod's\"\n") == 1
    assert new_rig(tmp_path).shell.cvars.string("s_musicVolume") == "0.5"


def displace(path, *pairs):
    """Rewrite a demo or a capture as release 2.0 would have stored it, under a mod."""
    head, _, packed = path.read_bytes().partition(b"\n")
    text = zlib.decompress(packed).decode()
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    path.write_bytes(head + b"\n" + zlib.compress(text.encode()))


# The mod's `player` is the door here, and its `health` is the ammo.
DISPLACED = (
    ('"player', '"base.player'),
    ('"door update"', '"player update"'),
    ('"update","door"', '"update","player"'),
    ('"stat","health"', '"stat","base.health"'),
    ('"stat","ammo"', '"stat","health"'),
)


def test_a_demo_of_release_2_shows_our_displaced_types_and_not_the_mods(new_rig, tmp_path):
    shutil.copy(FIXTURES / "release2.demo", made(tmp_path / "demos"))

    def shown():
        seat = new_rig(tmp_path).run("playdemo release2; wait 30").report()["seats"][0]
        return {each["type"] for each in seat["entities"]}, seat["stats"]["health"]

    types, health = shown()
    assert {"player", "door"} <= types
    displace(tmp_path / "demos" / "release2.demo", *DISPLACED)
    assert shown() == (types - {"door"}, health)


def test_a_capture_of_release_2_has_our_displaced_cvars(new_rig, tmp_path):
    shutil.copy(FIXTURES / "format1.capture", made(tmp_path / "captures"))
    pair = '"cg_predict":', '"cg_predict":"mine","base.cg_predict":'
    displace(tmp_path / "captures" / "format1.capture", pair)
    rig = new_rig(tmp_path)
    schema = rig.session.modules.cgame.registry.schema
    path = tmp_path / "captures" / "format1.capture"
    track = finish(read_capture(path, schema, rig.session.client_maps, rig.shell.log)).tracks[0]
    assert track[track.last].cvars["cg_predict"] == "1"


def made(folder):
    folder.mkdir()
    return folder
