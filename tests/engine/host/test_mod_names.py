"""A mod that was written for an earlier release keeps any name that the game has taken up since."""

import pytest

import main
from engine.api import Stat, UserError
from engine.common.mod_names import read_reserved
from engine.host.mods import load_mods
from tests.arenas import thing, write_map

RESERVED = read_reserved(main.RESERVED_NAMES.read_text("utf-8"))

GREEDY = """
from dataclasses import dataclass
from cgame.mod import ClientEntity
from engine.api import *
from game.mod import GameEntity
from ui.mod import Page

@dataclass(frozen=True)
class Flavour:
    name: String

CVARS = [Cvar(name, "mine", CvarFlag.NONE, "mod", "") for name in {cvar}]
TYPES = {{
    name: EntityType(name, 32 + index, Flavour, Nothing, no_cull=True)
    for index, name in enumerate({entity})
}}

def answer(match, call):
    values = {{match.cvars[each].string for each in CVARS}}
    values |= {{match.cvars.read(each.name) for each in CVARS}}
    call.reply(f"{{call.args[0]}} is the mod's, and {{values}}")

class Thing(GameEntity):
    type = TYPES["hill"]
    def send(self, viewer):
        return Flavour("mint")

class ClientThing(ClientEntity):
    def update(self, message, new, tick):
        self.view.host.print(f"tastes of {{message.name}}")

def register_game(registry):
    registry.cvar(*CVARS)
    registry.command(*(command(name, "", Kind.PLAYER)(answer) for name in {command}))
    registry.system(lambda match: type("Spawner", (), {{"think": lambda self: (
        match.tick == 5 and Thing(match, Vec(64, 64)).spawn())}})())
    for each in TYPES.values():
        registry.entity_type(each)
    for name in {map_object}:
        registry.map_object(name, lambda match, at: match.host.print(f"my {{at.kind}}"))

def register_cgame(registry):
    for each in TYPES.values():
        registry.entity_type(each, ClientThing)

def register_ui(registry):
    for name in {menu}:
        registry.menu(name, type("Mine", (Page,), {{"title": "Mine"}}))
"""


@pytest.fixture
def newer(new_rig):
    """Every name that the game has and release 1.0 did not, by kind."""
    rig = new_rig()
    game, ui = rig.session.modules.game.registry, rig.session.modules.ui.registry
    names = {
        "cvar": {each.name for each in rig.shell.cvars},
        "command": set(rig.shell.commands.by_name),
        "entity": {each.name for each in game.schema.entities.values()},
        "map_object": set(game.map_classes),
        "menu": set(ui.menus),
    }
    rig.close()
    return {
        kind: sorted(each for each in ours if each.lower() not in RESERVED[kind])
        for kind, ours in names.items()
    }


@pytest.fixture
def greedy(new_rig, tmp_path, newer):
    """An engine with a mod that has chosen all of those names."""
    (folder := tmp_path / "greedy").mkdir()
    (folder / "__init__.py").write_text(GREEDY.format(**newer))
    return new_rig(tmp_path / "home", mods=(folder,), size=(320, 180))


def test_the_mod_keeps_its_cvars_commands_and_menus_and_ours_are_under_base(greedy, newer):
    rig = greedy.run("g_gametype 5; base.g_mutators instagib; base.hilllimit 7; map foundry")
    for name in newer["command"]:
        assert f"{name} is the mod's, and {{'mine'}}" in rig.run(f"{name}; wait 2").out
        assert rig.shell.commands.find(f"base.{name}")
    assert rig.avatar().weapon.name == "rail" and rig.match.mode.limit == 7
    for name in newer["menu"]:
        assert rig.run(f"ui_open {name}").engine.frontend.ui.stack[-1].title == "Mine"
    rig.engine.frontend.ui.open("play")  # as the main menu does
    assert rig.engine.frontend.ui.stack[-1].title != "Mine" and not rig.run("screenshot").err


def test_a_cvar_displaces_our_command_and_a_command_our_cvar(new_rig, tmp_path, newer):
    swapped = newer | {
        "cvar": [name for name in newer["command"] if name not in RESERVED["cvar"]],
        "command": newer["cvar"],
    }
    (tmp_path / "__init__.py").write_text(GREEDY.format(**swapped))
    rig = new_rig(tmp_path / "home", mods=(tmp_path,)).run("g_gametype 0; map foundry")
    assert "rate is the mod's" in rig.run("rate; wait 2").out and rig.shell.cvars.find("base.rate")
    assert "capture is the mod's" not in rig.run("capture all; wait 2").out
    assert rig.shell.cvars.find("capture").string == "all" and not rig.err


def test_a_mods_stat_and_sprite_may_have_names_of_ours(new_rig, tmp_path):
    (tmp_path / "__init__.py").write_text(
        "from engine.api import *\nMANA = Stat('mana', 128, int)\n"
        "def register_game(r): r.stat(MANA, lambda player: 77)\n"
        "def register_cgame(r): r.stat(MANA)"
    )
    (tmp_path / "sprites").mkdir()
    (tmp_path / "sprites" / "door.svg").write_text('<svg width="7" height="7"></svg>')
    modules, later = main.load_modules(), Stat("mana", 127, int)  # as a later release might add
    modules.game.registry.stat(later, lambda player: 5)
    modules.cgame.registry.stat(later)
    for module in modules:
        module.registry.mod_names.reserved = RESERVED
    load_mods([tmp_path], modules, main.ROOT / "assets")
    rig = new_rig(tmp_path / "home", mods=(tmp_path,), modules=modules).run("map atrium; wait 9")
    assert (rig.report()["seats"][0]["stats"]["mana"], rig.view().host.stat(later)) == (77, 5)
    sprites = rig.engine.frontend.video.resources.sprites
    assert sprites.sizes[rig.view().media.image("door")] == (7, 7) and not rig.err


def test_both_types_of_one_name_are_sent_and_recorded(greedy):
    rig = greedy.run("g_gametype 5; map foundry; record both; wait 20; stoprecord; disconnect")
    assert rig.out.count("tastes of mint") == 1
    rig.run("playdemo both; wait 15")
    kinds = {type(each).__name__ for each in rig.view().replicated.values()}
    assert {"ClientHill", "ClientThing"} <= kinds and not rig.err


def test_the_mods_map_classes_are_its_own_except_on_our_maps(greedy):
    write_map(greedy.home, thing("door", 300, 200, 16, 96), thing("pane", 500, 200, 16, 96))

    def panes_and_doors(rig):
        shown = sum(type(each).__name__ == "ClientPane" for each in rig.view().entities)
        return shown, sum(each.type.name in ("pane", "door") for each in rig.match.entities)

    rig = greedy.run("g_gametype 0; map room")
    assert "my door" in rig.out and "my pane" in rig.out and panes_and_doors(rig) == (0, 0)
    rig.forget()
    assert all(panes_and_doors(rig.run("map atrium"))) and "my " not in rig.out


@pytest.mark.parametrize(
    ("call", "mods"),
    [
        ("entity_type(EntityType('rocket', 40, Nothing, Nothing))", 1),
        ("map_object('Crate', print)", 1),
        ("cvar(Cvar('fraglimit', '', CvarFlag.NONE, '', ''))", 1),
        ("command(command('addbot', '')(print))", 1),
        ("entity_type(EntityType('hill', 40 + len(r.schema.entities), Nothing, Nothing))", 2),
        ("map_object('door', print)", 2),
        ("cvar(Cvar('hilllimit', '', CvarFlag.NONE, '', ''))", 2),
        ("command(command('netprofile', '')(lambda *_: None))", 2),
    ],
)
def test_a_name_of_release_1_or_of_another_mod_is_refused(new_rig, tmp_path, call, mods):
    folders = [tmp_path / name for name in ("first", "second")[:mods]]
    for folder in folders:
        folder.mkdir()
        (folder / "__init__.py").write_text(
            f"from engine.api import *\ndef register_game(r): r.{call}"
        )
    with pytest.raises(UserError, match=r"clashes|twice"):
        new_rig(mods=folders)
