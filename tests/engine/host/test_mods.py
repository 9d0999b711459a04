import math

import pytest

import main
from engine.api import UserError
from tests.arenas import write_map
from tests.ui.devices import Desk

HOMING = main.ROOT / "docs" / "mods" / "homing"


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


def test_a_mod_adds_a_menu_commands_a_cvar_and_a_configstring(new_rig, tmp_path):
    (tmp_path / "__init__.py").write_text(A_BIT_OF_EVERYTHING)
    rig = new_rig(mods=(tmp_path,)).run("g_weather stormy; map foundry; ui_open sky; screenshot")
    Desk(rig).tap("ENTER")
    assert rig.seat().configstrings[800] == "stormy" and "wet through" in rig.out and not rig.err
    rig.close()
    assert new_rig().cvar("g_weather") == "stormy"  # kept by a run without the mod
