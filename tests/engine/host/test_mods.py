import io
import math
import runpy
from unittest.mock import patch

import pytest
from PIL import Image

import main
from engine.api import UserError
from engine.common.mod_numbers import MOD_NUMBERS
from engine.launch import launch as launch_program
from modtest import HeadlessGame
from tests.arenas import thing, write_map
from tests.ui.devices import Desk

HOMING = main.ROOT / "assets" / "mods" / "homing"


@pytest.mark.slow
def test_the_homing_rocket_on_a_bad_link(new_rig, tmp_path):
    write_map(tmp_path)
    rig = new_rig(mods=(HOMING,), size=(640, 360)).run(
        "cl_seats 2; devmap room; give seeker; xray 1"
    )
    rig.place(1, 200, 200).place(2, 800, 500).run("weapon seeker; seat 2 god; wait 20")
    rig.run('seat 2 "net_ping 200; net_loss 20"; wait 30').fire(0)
    rig.until(lambda: rig.report()["seats"][1]["stats"]["locked"]).run("screenshot")
    packets = rig.engine.frontend.xray.probe.packets(2)
    seekers = [it.fields(each) for it in packets for each in it.segments if each.name == "seeker"]
    assert ("quarry", "1", 1) in seekers[-1]
    rig.step(200)
    (impact,) = rig.events("destroy", type="seeker")
    assert math.dist(impact["origin"], (800, 500)) < 18
    for seat in (1, 2):
        assert [line["origin"] for line in rig.events("explosion", who=seat)] == [impact["origin"]]
    assert len(rig.events("update", who=2, type="seeker")) > 3 and not rig.err
    assert rig.report()["seats"][1]["stats"]["locked"] == 0


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("entity_type(EntityType('dart', 2, Nothing, Nothing))", "dart (2) clashes with rocket"),
        ("event_type(EventType('bang', 2, Nothing))", "bang (2) clashes with rail"),
        ("stat(Stat('mana', 44, int), len)", "mana (44) clashes with killer"),
        ("configstring('weather', 40)", "weather (40) clashes with the players"),
        ("weapon(Weapon('bow', 1, 'Bow', 9, 9, 9, 9), len)", "bow (1) clashes with rocket"),
        ("cvar(1 / 0)", "ZeroDivisionError"),
    ],
)
def test_a_clash_is_refused_at_load_by_name_and_line(tmp_path, call, cause):
    source = f"from engine.api import *\nfrom game.mod import *\ndef register_game(r): r.{call}"
    (tmp_path / "__init__.py").write_text(source)
    with pytest.raises(UserError) as refusal:
        main.load_modules([tmp_path])
    assert cause in str(refusal.value) and "__init__.py:3" in str(refusal.value)


A_BIT_OF_EVERYTHING = """
from engine.api import *
from ui.mod import Button, Page

WEATHER = Cvar("g_weather", "dry", CvarFlag.ARCHIVE, "weather", "The weather.")

@command("rain", "Make it rain.", Kind.PLAYER)
def rain(match, call):
    match.host.set_configstring(800, match.cvars[WEATHER].string)
    match.host.send_command(call.slot, "wet", "through")

class Sky(Page):
    title = "Sky"
    def rows(self):
        return [Button("Rain", lambda: self.host.run("rain", seat=self.seat))]

def register_game(registry):
    registry.cvar(WEATHER)
    registry.configstring("weather", 800)
    registry.command(rain)

def register_cgame(registry):
    registry.server_command("wet", lambda view, args: view.host.print(f"wet {args[0]}"))

def register_ui(registry):
    registry.menu("sky", Sky)
    registry.pause_menu_item("Sky", "ui_open sky")
"""


@pytest.mark.slow
def test_a_mod_adds_a_menu_commands_a_cvar_and_a_configstring(new_rig, tmp_path):
    (tmp_path / "__init__.py").write_text(A_BIT_OF_EVERYTHING)
    rig = new_rig(mods=(tmp_path,)).run("g_weather stormy; map foundry; ui_open sky; screenshot")
    Desk(rig).tap("ENTER")
    assert rig.seat().configstrings[800] == "stormy" and "wet through" in rig.out and not rig.err
    rig.close()
    assert new_rig().cvar("g_weather") == "stormy"  # kept by a run without the mod


def write_mod(folder, source="", **files):
    """`files` are named as `sprites__gem__png`."""
    folder.mkdir(parents=True, exist_ok=True)
    head = "from dataclasses import *; from engine.api import *\n"
    head += "from game.mod import *; from cgame.mod import *\n"
    if source:
        (folder / "__init__.py").write_text(head + source)
    for key, content in files.items():
        subfolder, name, suffix = key.split("__")
        (folder / subfolder).mkdir(exist_ok=True)
        (folder / subfolder / f"{name}.{suffix}").write_bytes(content)
    return folder


def launch(capsys, tmp_path, *args):
    """The exit status and the errors of a headless run."""
    argv = ["--headless", "--home", str(tmp_path), "--size", "320x180", *map(str, args), "+quit"]
    with patch("signal.signal"):
        status = launch_program(argv, main.ROOT, main.load_modules)
    return status, capsys.readouterr().err


def png(colour, side=16):
    Image.new("RGBA", (side, side), colour).save(file := io.BytesIO(), "png")
    return file.getvalue()


BEEP = (main.ROOT / "assets" / "sounds" / "hit.wav").read_bytes()
BOW = """
BOW = Weapon("bow", 5, "Bow", 9, 9, 9, 9)
def register_game(r): r.weapon(BOW, print)
def register_cgame(r): r.weapon(BOW)
"""
BOW_FILES = {"sprites__weapon_bow__png": png("red"), "sounds__fire_bow__wav": BEEP}


@pytest.mark.parametrize(
    ("source", "files", "causes"),
    [
        ("def register_game(r:\n", {}, ["SyntaxError", "__init__.py:3"]),
        (BOW, {}, ["sprites/weapon_bow.svg", "__init__.py:6"]),
        (BOW, {"sprites__weapon_bow__png": png("red")}, ["sounds/fire_bow.wav"]),
        (BOW.replace("9)", "9, speed=5000)"), BOW_FILES, ["speed", "__init__.py:5"]),
        ("def register_game(r): r.item(ItemKind('gem', 300, '', '', 1), print)", {}, ["to 255"]),
        ("", {"sprites__gem__png": png("red")[:45]}, ["gem.png"]),
        ("", {"sprites__gem__png": png("red", 2049)}, ["gem.png", "2048"]),
        ("", {"sprites__gem__svg": b"hello"}, ["gem.svg"]),
        ("", {"sounds__hum__ogg": b"hello"}, ["hum.ogg"]),
        (
            "def register_game(r): r.stat(Stat('mana', 128, int), id)\nregister_cgame = id",
            {},
            ["do not declare these alike: stat mana"],
        ),
        (
            "def register_game(r):\n r.stat(Stat('mana', AUTO, int), id)",
            {},
            ["do not declare these alike: stat mana", "__init__.py:4"],
        ),
        (
            "class M(Mode):\n def check(s, level): pass\n"
            "def register_game(r): r.mode(Gametype(AUTO, 'M', ''), M)",
            {},
            ["M.check needs @classmethod", "__init__.py:5"],
        ),
        (
            "def register_game(r):\n for n in range(13): r.weapon(NAILS._replace("
            "name=f'w{n}', number=AUTO), id)",
            {},
            ["no number left for the weapon w9", "__init__.py:4"],
        ),
        ("raise SystemExit", {}, ["SystemExit", "__init__.py:3"]),
        ("pass", {}, ["register_game"]),
    ],
)
def test_a_broken_mod_is_refused_at_load_with_status_1(capsys, tmp_path, source, files, causes):
    status, err = launch(capsys, tmp_path, "--mod", write_mod(tmp_path / "mod", source, **files))
    assert status == 1 and all(each in err for each in causes) and len(err.splitlines()) == 1


FAULTS = {
    "think": "class H(Hooks):\n def think(s): s.match.retune(ROCKETS, reload=0)\n"
    "def register_game(r): r.hooks(H)",
    "stat": "S = Stat('mana', AUTO, int)\ndef mana(player): return 'lots'\n"
    "def register_game(r): r.stat(S, mana)\ndef register_cgame(r): r.stat(S)",
    "damage": "class H(Hooks):\n def damage(s, victim, attack): pass\n"
    " def spawned(s, it): it.hurt(Attack(None, '', 5), ZERO)\ndef register_game(r): r.hooks(H)",
    "may_see": "class H(Hooks):\n def may_see(s, viewer, avatar): pass\n"
    " def think(s): s.match.hooks.may_see(None, None)\ndef register_game(r): r.hooks(H)",
    "movement": "\ndef rule(state, command, world): pass\n"
    "def register_game(r): r.movement(rule)\nregister_cgame = register_game",
    "bot": "\ndef think(view): return ATTACK\nclass H(Hooks):\n"
    " def stage_changed(s, stage): s.match.host.queue('addbot b', When.NOW)\n"
    "def register_game(r): r.bot('b', think); r.hooks(H)",
    "cvar": "class H(Hooks):\n def think(s): s.match.cvars[Cvar('c', '', CvarFlag.NONE, '', '')]\n"
    "def register_game(r): r.hooks(H)",
    "start": "def register_game(r):\n r.system(lambda match: match.system(int))",
    "sound": "class P(Part):\n def think(s): s.view.play('kazoo')\n"
    "def register_cgame(r): r.part(P)",
    "sprite": "class P(Part):\n def draw_hud(s, *_): s.view.media.image('gem')\n"
    "def register_cgame(r): r.part(P)",
    "message": "from engine.api import Byte\n@dataclass\nclass M: n: Byte\n"
    "E = EventType('e', 40, M, 9999)\nclass H(Hooks):\n"
    " def think(s): s.match.host.entities.emit(E, M(300), Vec(100, 100))\n"
    "def register_game(r): r.event_type(E); r.hooks(H)\n"
    "def register_cgame(r): r.event_type(E, print)",
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_in_play_names_the_mods_line_and_exits_with_1(capsys, tmp_path, fault):
    write_map(tmp_path)
    mod = write_mod(tmp_path / "mod", FAULTS[fault])
    script = "+r_norefresh 1; map room; wait 5; screenshot"
    status, err = launch(capsys, tmp_path, "--mod", mod, script)
    assert status == 1 and f"{mod / '__init__.py'}:4" in err


def test_a_mod_is_refused_our_numbers_and_we_keep_off_the_mods(new_rig, tmp_path):
    source = "def register_game(r): r.configstring('weather', 768); r.item(GEM, print)\n"
    mod = write_mod(tmp_path / "mod", source + "GEM = ItemKind('gem', 50, '', '', 1)")
    with pytest.raises(UserError, match=r"gem \(50\) needs a number from 64 to 127 .*py:3"):
        new_rig(mods=(mod,))
    ours = main.load_modules().game.registry
    taken = {
        "entity type": ours.schema.entities,
        "event": ours.schema.events,
        "stat": [index for each in ours.stats for index in each.indexes],
        "configstring": ours._configstrings,
        "weapon": ours.weapons,
        "item": [each.number for each in ours.items],
        "mode": [each.number for each in ours.modes],
    }
    assert not [kind for kind, numbers in MOD_NUMBERS.items() if set(numbers) & set(taken[kind])]


def test_folders_of_any_name_and_a_folder_of_maps_alone(new_rig, tmp_path):
    source = "from .word import WORD\ndef register_game(r): r.cvar(Cvar(WORD, '1', *REST))\n"
    source += "REST = CvarFlag.NONE, '', ''\n"
    first = write_mod(tmp_path / "a" / "mod-1.2", source + "MOD_NAME, MOD_VERSION = 'Ant', '3.1'")
    second = write_mod(tmp_path / "b" / "mod-1.2", source)
    (first / "word.py").write_text("WORD = 'ant'")
    (second / "word.py").write_text("WORD = 'bee'")
    write_map(tmp_path / "pack", name="yard")
    rig = new_rig(mods=(first, second, tmp_path / "pack")).run("modlist; map yard")
    assert rig.cvar("ant") == rig.cvar("bee") == "1" and rig.avatar() and not rig.err
    titles = [line[:24].strip() for line in rig.out.splitlines()[:3]]
    assert titles == ["Ant 3.1", "mod-1.2", "pack"]


def test_a_client_is_told_which_mod_to_load_or_to_leave_out(lan, tmp_path):
    def bow(folder, version):
        name = f"MOD_NAME, MOD_VERSION = 'Archery', '{version}'"
        return write_mod(tmp_path / folder, BOW + name, **BOW_FILES)

    referee = write_mod(tmp_path / "referee", "def register_game(r): r.hooks(Hooks)")
    clock = write_mod(tmp_path / "clock", "def register_cgame(r): r.part(Part)")
    net = lan(mods=(bow("bow", "2"), referee))
    lacking = net.join()
    assert "needs the mod Archery 2, which" in lacking.err and not lacking.session.seats.taken
    older = net.join(mods=(bow("old", "1"),))
    assert "needs the mod Archery 2" in older.err and "turn off Archery 1" in older.err
    assert "turn off Homing rocket" in lan().join(mods=(HOMING,)).err
    welcome = net.join(mods=(clock, bow("renamed", "2")))
    assert welcome.seat().playing and not welcome.err


BADGE = """
def paint(sheet, media): sheet.image(media.image("gem"), (30, 30), 60, paint=(0, 255, 0))
class Badge(Part):
    def draw_hud(self, canvas, moment): canvas.kept(paint, self.view.media)
    def draw_world(self, scene, moment):
        gem = self.view.media.image("gem")
        scene.glows.append(Sprite(gem, scene.centre, 0, 3, 1, (0, 255, 0)))
def register_cgame(r): r.part(Badge)
"""


@pytest.mark.slow
@pytest.mark.parametrize("renderer", ["software", "gl"])
def test_a_png_is_painted_and_map_restart_reads_it_again(new_rig, tmp_path, renderer):
    write_map(tmp_path, furniture=[thing("spawn", 640, 320)])
    mod = write_mod(tmp_path / "mod", BADGE, sprites__gem__png=png("#ff00ff"))
    file = mod / "sprites" / "gem.png"
    rig = new_rig(mods=(mod,), size=(640, 400)).run(
        f"r_renderer {renderer}; g_gametype 0; map room"
    )
    if rig.report()["renderer"] != renderer:
        pytest.skip("no OpenGL")

    def shown(commands):
        surface = rig.run(f"{commands}; wait 5; screenshot").engine.frontend.surface
        hud, arena = surface.get_at((10, 10))[:3], surface.get_at((320, 200))[:3]
        assert arena[hud.index(255)] == 255
        return hud

    assert shown("") == (0, 255, 0)
    file.write_bytes(png("blue"))
    assert shown("map_restart") == (0, 255, 0)
    assert shown("developer 1; map_restart") == (0, 0, 255) and not rig.err
    file.write_bytes(b"half saved")
    assert shown("map_restart") == (0, 0, 255) and "gem.png" in rig.err


IN_PLACE = """
@dataclass
class Count:
    command: String
    x: Coord
COUNTER = EntityType("counter", 40, Count, Nothing, no_cull=True)
class Counter(GameEntity):
    type, count = COUNTER, None
    def think(self):
        self.count = self.count or Count("", 3)
        self.count.command, self.count.x = str(self.match.tick), self.count.x - 1
        self.changed()
        if self.match.tick % 7 == 0:
            self.destroy()
            Counter(self.match, self.origin).spawn()
    def send(self, viewer): return self.count
class Shown(ClientEntity):
    def update(self, message, new, tick): self.view.host.print(f"{message.command} x={message.x}")
class First(Part):
    def __init__(self, view): self.other = view.part(Second)
class Second(Part): pass
def register_game(r):
    r.entity_type(COUNTER)
    r.map_object("Counter", lambda match, at: Counter(match, at.origin).spawn())
def register_cgame(r): r.entity_type(COUNTER, Shown); r.part(First); r.part(Second)
"""


@pytest.mark.slow
@pytest.mark.parametrize("model", ["csqc", "delta"])
def test_ordinary_python_in_messages_and_parts_just_works(new_rig, tmp_path, model):
    """A message changed in place, a field called `command`, a negative Coord, a part's look-up."""
    write_map(tmp_path, thing("Counter", 600, 300))
    rig = new_rig(mods=(write_mod(tmp_path / "mod", IN_PLACE),))
    rig.run(f"net_model {model}; snaps 60; map room; net_ping 200; wait 30").fire(0).step(30)
    assert all(f"x={x}.0" in rig.out for x in (2, 1, 0)) and not rig.err
    first, second = list(rig.view().parts())[-2:]
    assert first.other is second


@pytest.mark.slow
def test_the_template_passes_its_own_tests_and_is_never_written_over(capsys, tmp_path):
    mod = tmp_path / "my_mod"
    assert launch(capsys, tmp_path, "--new-mod", mod) == (0, "")
    tests = runpy.run_path(str(mod / "tests" / "test_mod.py"))
    game = HeadlessGame(tmp_path, [mod]).run("modlist")
    tests["test_a_frag_heals_the_killer_and_earns_a_star"](game)
    assert game.match.system(game.package.Streaks).frags == {game.player(): 1}
    game.close()
    assert game.out.startswith("my_mod 0.1") and not game.err
    (mod / "__init__.py").write_text("mine")
    assert "pyproject.toml exists already" in launch(capsys, tmp_path, "--new-mod", mod)[1]
    (mod / "pyproject.toml").unlink()
    assert launch(capsys, tmp_path, "--new-mod", mod)[0] == 0
    assert (mod / "pyproject.toml").exists() and (mod / "__init__.py").read_text() == "mine"
