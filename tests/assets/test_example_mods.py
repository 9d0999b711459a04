"""Each example in assets/mods does what its words say, and imports only what a mod may."""

import ast
import math
from pathlib import Path

import pytest

import main
from cgame.mod import ClientPlayer
from engine.api import Vec
from game.mod import GRENADES, Grenade, Item, Rocket, SolidEntity
from tests import reference
from tests.arenas import write_map
from tests.ui.devices import Desk

EXAMPLES = sorted((main.ROOT / "assets" / "mods").glob("[!_]*"))
BAD_LINK = "net_ping 150; net_loss 10"
pytestmark = pytest.mark.slow


@pytest.fixture
def play(new_rig, tmp_path):
    def start(mod, before=""):
        write_map(tmp_path)
        rig = new_rig(mods=(Path(mod),), size=(640, 360))
        rig.run(f"cl_seats 2; g_gametype 0; g_mutators {mod}; {before}; devmap room")
        return rig.place(1, 300, 300).place(2, 800, 300).run("aim 0; seat 2 aim 180; wait 30")

    return start


def living(rig, kind):
    return [each for each in rig.match.entities if isinstance(each, kind)]


def seen(rig, slot, seat=1):
    return next((each for each in rig.view(seat).find(ClientPlayer) if each.slot == slot), None)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda each: each.name)
def test_it_imports_only_what_is_promised(example):
    for node in ast.walk(ast.parse((example / "__init__.py").read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] in reference.OURS:
            names = {each.name for each in node.names} - {"api"}
            assert names <= set(reference.promised().get(node.module, ()))


def test_the_hook_has_no_more_misses_than_running_on_a_bad_link(play):
    def misses(button):
        rig = play("grapple", BAD_LINK).run("seat 2 team spectator; wait 30")
        before, fastest = rig.view().prediction.misses, 0
        for turn in range(24):
            way = ("forward", "moveleft", "back", "moveright")[turn % 4]
            rig.run(f"aim {turn * 77}; +{way}; +{button}; wait 25")
            fastest = max(fastest, rig.avatar().velocity.length)
            rig.run(f"-{button}; wait 15; -{way}")
        return rig.view().prediction.misses - before, fastest

    running, hooking = misses("strafe"), misses("use")
    assert hooking[0] <= running[0] == 0
    assert running[1] < 301 < 600 < hooking[1]


def test_the_rope_is_seen_by_all_and_a_bot_hooks_towards_its_enemy(play):
    rig = play("grapple").run("aim -90; +use; wait 5; screenshot")
    assert seen(rig, 0, seat=2).pull.point == (300, 0)
    assert rig.run("wait 40").avatar().origin.y < 16
    assert not seen(rig.run("-use; wait 5"), 0, seat=2).pull
    bot = rig.place(1, 1130, 300).run("cl_seats 1; wait 5; god; addbot Bo 5").match.players[1]
    bot.avatar.warp(Vec(720, 300))
    rig.until(lambda: bot.avatar.state.pull, limit=90)
    assert not rig.err


def test_a_cloak_hides_from_afar_is_faint_near_by_and_ends_with_a_shot(play):
    rig = play("cloak")
    assert seen(rig, 1).opacity == 1
    rig.run("wait 160; screenshot")
    assert (seen(rig, 1), seen(rig, 0).opacity) == (None, 0.45)
    rig.place(2, 400, 300)
    for _ in range(20):
        assert seen(rig.step(), 1).opacity == 0.16
    assert seen(rig.place(2, 800, 300).fire(90, seat=2).step(5), 1).opacity == 1
    assert not rig.err


def test_each_weapon_has_another_use(play):
    rig = play("altfire").run("give all; aim 90; +alt; -alt; wait 2")
    assert len(living(rig, Rocket)) == 3
    rig.run("wait 80; weapon nail; wait 12; +alt; -alt; wait 2")
    assert len(living(rig, Rocket)) == 6
    assert living(rig.run("wait 50; weapon grenade; wait 12").fire(90).step(20), Grenade)
    assert not living(rig.run("+alt; -alt; wait 2"), Grenade)
    rig.place(2, 480, 330).run("wait 40; aim 0; weapon rail; wait 12; +alt; -alt; wait 3")
    assert [each["damage"] for each in rig.events("hit", weapon="rail")] == [55]
    for seat in (1, 2):
        assert [type(each).__name__ for each in rig.view(seat).entities].count("Wave") == 1
    assert not rig.run("screenshot").err


def test_the_class_menu_pops_up_once_and_a_choice_applies_until_the_first_shot(play):
    rig = play("classes", "seat 2 classes_pick scout")
    ui = rig.engine.frontend.ui
    assert [row.label for row in ui.stack[-1].rows()] == ["Player 1", "Player 2", "Fight"]
    Desk(rig.run("screenshot")).tap("RIGHTARROW").choose("Fight")
    avatar = rig.run("wait 5; +moveright; wait 30").avatar()
    assert (avatar.weapon.name, avatar.health, avatar.velocity.x) == ("grenade", 130, 240)
    assert rig.view(2).player(0).column("Class") == "Heavy"
    assert rig.fire(180).run("wait 2; classes_pick scout; wait 5").avatar().weapon.name == "grenade"
    assert rig.run("map_restart; wait 5").avatar().weapon.name == "nail"
    assert not ui.stack
    assert rig.run("ui_open classes; wait 5").session.paused
    assert not rig.run("wait 600").session.paused
    assert not rig.run("+scores; screenshot").err


def test_a_rocket_is_shot_down_by_an_enemy_alone_and_the_blast_is_theirs(play):
    rig = play("intercept").run("give all; wait 2; weapon rail; wait 20")
    rig.fire(180, seat=2).step(6).fire(0).run("wait 4; screenshot")
    assert not living(rig, Rocket)
    assert [(each["attacker"], each["victim"]) for each in rig.events("hit")] == [(0, 1)]
    assert [rig.view().player(slot).column("Downed") for slot in (0, 1)] == ["1", "0"]
    rig.place(2, 800, 100).run("wait 90; weapon rocket; wait 12").fire(0)
    assert len(living(rig.run("weapon rail; wait 50").fire(0).step(2), Rocket)) == 1
    assert not rig.err


def test_a_grenade_bursts_into_five_that_do_not_burst_again(play):
    rig = play("cluster").run("god; weapon grenade; wait 12").fire(90)
    rig.until(lambda: len(living(rig, Grenade)) == 5).run("wait 6; screenshot; wait 60")
    assert (len(rig.events("spawn", type="grenade")), living(rig, Grenade)) == (6, [])
    assert rig.avatar().ammo(GRENADES) == GRENADES.ammo - 1
    assert not rig.err


def test_haste_lasts_twelve_seconds(play):
    rig = play("haste")
    item, _ = living(rig, Item)
    rig.place(1, *item.origin).run("+moveright; wait 30; screenshot")
    assert rig.avatar().velocity.x == pytest.approx(420)
    rig.run("-moveright; wait 700; +moveleft; wait 30")
    assert rig.avatar().velocity.x == -300
    assert not rig.err


def test_everybody_starts_with_seekers(play):
    rig = play("homing").fire(40).run("wait 20; screenshot")
    assert rig.step(120).events("hit", weapon="seeker", victim=1)


def test_pistons_find_room_on_our_maps_and_go_on_after_a_jam(new_rig):
    rig = new_rig(mods=(Path("piston"),), size=(640, 360))
    rig.run("g_gametype 0; g_mutators piston; map foundry; wait 60")
    piston = next(each for each in living(rig, SolidEntity) if each.type.name == "piston")
    piston.hurt(None, None)
    jammed = piston.box.origin
    rig.run("wait 200; screenshot")
    assert piston.box.origin == jammed
    rig.step(42)
    assert 0 < math.dist(piston.box.origin, jammed) < 10
    assert not rig.err
