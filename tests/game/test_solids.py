"""Panes, doors and a mod's own solids, through the real engine."""

import math
from random import Random

import pytest

import main
from cgame.effects.debris import Debris
from cgame.entities.door import ClientDoorLeaf
from cgame.entities.pane import Panes
from cgame.entities.player import ClientPlayer
from cgame.entities.rail import RailTrail
from cgame.entities.rocket import ClientRocket
from cgame.solids import Solids
from engine.api import Scene, Vec, heading, ticks
from game.combat import blast
from game.entities.doors import DoorLeaf
from game.entities.monster import Monster
from game.entities.panes import BROKEN_TIME, MEND_AFTER, Pane
from game.entities.props import Barrel, Crate
from game.entities.solids import SolidEntity
from game.match import Attack
from game.shared.messages import CRATE
from game.shared.shapes import Box
from game.shared.solids import GROW_TIME
from game.weapons.grenade import Grenade
from tests.arenas import thing, write_map

# A wall from top to bottom at x = 600, with a gap of 96 round y = 320.
WALLS = thing("wall", 584, 0, 32, 272), thing("wall", 584, 368, 32, 272)
PANE = (*WALLS, thing("pane", 584, 272, 32, 96))
DOOR = (*WALLS, thing("door", 584, 272, 32, 96))


def all_of(rig, kind):
    return [each for each in rig.match.entities if isinstance(each, kind)]


def pane_of(rig):
    return all_of(rig, Pane)[0]


def shown(rig, seat=1):
    return rig.view(seat).part(Panes).all[0]


def shatter(rig):
    pane_of(rig).hurt(Attack(None, "test", 100), Vec(1, 0))


def armed(rig, weapon, seat=1):
    return rig.run(f"seat {seat} give {weapon}; wait 30; seat {seat} weapon {weapon}; wait 40")


def test_a_box_is_swept_exactly():
    random = Random(1)
    box, hits = Box(Vec(0, 0), Vec(90, 12), 25), 0
    for _ in range(300):
        start, end = (heading(random.uniform(0, 360), random.uniform(62, 90)) for _ in range(2))
        steps = [n / 200 for n in range(201)]
        inside = [at for at in steps if box.overlap(start.interpolate_to(end, at), 14)]
        if inside:
            hit, hits = box.trace(start, end, 14), hits + 1
            assert inside[0] - 0.005 <= hit.fraction <= inside[0]
            assert math.dist(box.nearest(hit.origin) + hit.normal * 14, hit.origin) < 1e-6
        else:
            assert not box.trace(start, end, 13.9)
    assert 50 < hits < 250


def test_a_pane_costs_nothing_until_it_is_hit_and_three_messages_from_then_on(room):
    rig = room(*PANE).place(1, 400, 320).step(30)
    assert not rig.events("update", type="pane") and rig.view().part(Panes).all
    rig.fire(0).step(30)
    assert len(rig.events("update", type="pane")) == 1 == len(rig.events("shatter"))
    pane_of(rig)._hit_tick -= BROKEN_TIME
    rig.step(GROW_TIME + 10)
    assert len(rig.events("update", type="pane")) == 2 and rig.events("remove", type="pane")
    assert pane_of(rig).box and not shown(rig).broken


def test_ones_own_rocket_waits_at_the_pane_for_its_removal(room):
    rig = room(*PANE, before="net_ping 300").place(1, 400, 320).step(40).fire(0)
    rocket = next(each for each in rig.view().entities if isinstance(each, ClientRocket))
    places = []
    while rocket in rig.step().view().entities:
        places.append(rocket.position(rig.view().now).x)
    assert max(places) == pytest.approx(595, abs=0.2) == places[-10] and shown(rig).broken


def test_a_long_pane_breaks_a_part_at_a_time(room):
    rig = armed(room(thing("pane", 595, 0, 10, 640)).place(1, 400, 320), "rail").fire(0).step(9)
    assert [each.box is None for each in all_of(rig, Pane)] == [False, False, True, False, False]


def test_nails_crack_it_and_cracks_mend(room):
    rig = armed(room(*PANE).place(1, 500, 320), "nail")
    assert [shown(rig.fire(0).step(20)).cracks for _ in range(2)] == [2, 3]
    pane_of(rig)._hit_tick -= MEND_AFTER
    assert shown(rig.step(10)).cracks == 0
    assert [shown(rig.fire(0).step(20)).broken for _ in range(3)] == [False, False, True]


@pytest.mark.slow
def test_a_rail_goes_through_and_a_grenade_bounces_off(room):
    rig = room(*PANE, seats=2).place(1, 520, 320).place(2, 700, 320)
    armed(rig, "grenade").fire(0).step(40)
    assert pane_of(rig).box and all_of(rig, Grenade)[0].origin.x < 560
    armed(rig, "rail").fire(0).step(4)
    assert not pane_of(rig).box and rig.avatar(2).health == 10


@pytest.mark.slow
def test_it_shelters_from_the_blast_that_breaks_it(room):
    rig = room(*PANE, seats=2).place(1, 500, 320).place(2, 625, 320)
    blast(rig.match, Vec(570, 320), 120, Attack(None, "test", 100), None)
    assert rig.avatar(1).health < 100
    assert not pane_of(rig).box and rig.avatar(2).health == 100


@pytest.mark.slow
@pytest.mark.parametrize("ping", [0, 200])
def test_running_into_it_and_along_it_is_predicted(room, ping):
    rig = room(thing("pane", 595, 0, 10, 640), before=f"net_ping {ping}").place(1, 560, 100)
    misses = rig.step(40).view().prediction.misses
    rig.run("+moveright; +back; wait 110; -back; wait 30")
    assert rig.avatar().origin.x == pytest.approx(581, abs=0.5) and rig.avatar().origin.y > 400
    assert rig.view().prediction.misses == misses


@pytest.mark.slow
@pytest.mark.parametrize("link", ["net_ping 0", "net_ping 250"])
def test_a_boost_throws_a_player_through_it_with_no_correction(room, link):
    rig = room(*PANE, thing("boost", 480, 320), before=link).place(1, 400, 320).step(40)
    misses = rig.view().prediction.misses
    rig.run("+moveright").until(lambda: rig.view().prediction.state.origin.x > 600)
    assert shown(rig).broken
    rig.run("wait 15; -moveright; wait 90")
    assert rig.avatar().origin.x > 700 and not pane_of(rig).box and shown(rig).broken
    assert rig.view().prediction.misses == misses and len(rig.events("shatter")) == 1


@pytest.mark.slow
@pytest.mark.parametrize("early", [-6, 0, 2, 4, 9])
def test_reaching_it_just_as_it_grows_back_is_predicted(room, early):
    rig = room(*PANE, before="net_ping 200").place(1, 480, 320).step(30)
    shatter(rig)
    pane_of(rig)._hit_tick -= BROKEN_TIME
    misses = rig.view().prediction.misses
    rig.step(GROW_TIME - 32 - early).run("+moveright; wait 70")
    assert pane_of(rig).box and not pane_of(rig).box.overlap(rig.avatar().origin, 14)
    assert rig.view().prediction.misses == misses


@pytest.mark.slow
def test_it_waits_for_whatever_is_in_its_way_and_then_stops_props(room):
    rig = room(*PANE, thing("crate", 520, 320)).place(1, 600, 320)
    shatter(rig)
    pane_of(rig)._hit_tick -= BROKEN_TIME
    assert not pane_of(rig.step(2 * GROW_TIME)).box
    rig.place(1, 460, 320).step(GROW_TIME + 2).run("+moveright; wait 90")
    assert pane_of(rig).box and all_of(rig, Crate)[0].origin.x == pytest.approx(577, abs=2)


def test_shards_fly_on_a_near_screen_and_are_only_scattered_on_a_far_one(room):
    rig = room(*PANE, seats=2, size=(2000, 640)).place(1, 400, 320).place(2, 1900, 320).step(5)
    shatter(rig)
    rig.step(15)
    near, far = (rig.view(seat).part(Debris)._bodies for seat in (1, 2))
    assert len(near) == 12 and not far
    rig.step(90)
    for seat in (1, 2):
        flown = [math.dist(it.sprite.origin, it.home) for it in shown(rig, seat)._shards._shards]
        assert 50 < sum(flown) / len(flown) < max(flown) < 150


def test_a_late_joiner_finds_it_broken_and_sees_no_shatter(room):
    rig = room(*PANE)
    shatter(rig)
    rig.step(70).run("cl_seats 2; wait 30")
    assert shown(rig, 2).broken and not rig.events("shatter", who=2)


@pytest.mark.slow
def test_under_loss_it_shatters_at_most_once_and_both_ends_agree(room):
    rig = room(*PANE, seats=2, before="net_ping 100; net_loss 30; net_duplicate 20").step(90)
    shatter(rig)
    assert all(shown(rig.step(40), seat).broken for seat in (1, 2))
    assert all(len(rig.events("shatter", who=seat)) <= 1 for seat in (1, 2))
    pane_of(rig).reset()
    assert not any(shown(rig.step(40), seat).broken for seat in (1, 2))


@pytest.mark.slow
@pytest.mark.parametrize("ping", [0, 250])
def test_a_door_opens_in_time_for_a_runner_and_shuts_behind_them(room, ping):
    rig = room(*DOOR, before=f"net_ping {ping}").place(1, 300, 320).step(40)
    misses = rig.view().prediction.misses
    rig.run("+moveright").until(lambda: rig.avatar().origin.x > 400)
    while rig.step().avatar().origin.x < 750:
        assert rig.avatar().state.velocity == (300, 0)
    assert rig.view().prediction.misses == misses
    assert all(leaf.box.size.x == 48 for leaf in all_of(rig.step(ticks(1.2)), DoorLeaf))
    assert len(rig.events("update", type="door")) == 2 * 3  # at first, opening and closing


@pytest.mark.slow
def test_a_shut_door_stops_shots_and_sight(room):
    rig = room(*DOOR, seats=2).place(1, 400, 320).place(2, 680, 320).step(20)
    enemy = next(each for each in rig.view().find(ClientPlayer) if each.slot == rig.player(2).slot)
    armed(rig.fire(0), "rail").fire(0).step(2)
    trail = next(each for each in rig.view().entities if isinstance(each, RailTrail))
    assert (
        rig.avatar(2).health == 100
        and enemy.visibility == 0
        and trail.end.x == pytest.approx(593, 0.001)
    )
    assert len(occluders(rig)) == 8
    rig.place(2, 630, 320).step(30)
    assert enemy.visibility == 1 and not occluders(rig)


def occluders(rig):
    view = rig.view()
    scene = Scene(view.world.level, Vec(600, 320), Vec(1000, 600), None)
    for leaf in view.find(ClientDoorLeaf):
        leaf.draw(scene, view.now)
    return scene.occluders


@pytest.mark.slow
def test_a_crate_props_a_door_open(room):
    rig = room(*DOOR, thing("crate", 560, 320)).place(1, 500, 320).run("+moveright")
    rig.until(lambda: all_of(rig, Crate)[0].origin.x > 575).run("-moveright").place(1, 200, 320)
    assert not any(leaf.box for leaf in all_of(rig.step(120), DoorLeaf))


@pytest.mark.slow
@pytest.mark.parametrize("compensated", [1, 0])
def test_a_rail_passes_a_door_that_its_shooter_still_saw_open(room, compensated):
    rig = room(*DOOR, seats=2, before=f"sv_lagComp {compensated}; seat 1 net_ping 300")
    armed(rig.step(60).place(1, 300, 300), "rail").place(2, 630, 300).step(30).place(2, 800, 300)
    rig.until(lambda: any(each.size.x > 10 for each in rig.view().part(Solids).shown))
    assert len(rig.fire(0).step(30).events("hit")) == compensated


@pytest.fixture
def with_piston(new_rig, tmp_path):
    def start(script, *things):
        write_map(tmp_path, *things)
        return new_rig(mods=(main.ROOT / "assets" / "mods" / "piston",)).run(
            f"{script}; devmap room"
        )

    return start


@pytest.mark.slow
def test_a_mods_moving_solid_pushes_a_player_as_predicted(with_piston):
    rig = with_piston("net_ping 200", thing("piston", 400, 260, 40, 120))
    rig.until(lambda: rig.tick == 200).place(1, 500, 320).step(30)
    misses = rig.view().prediction.misses
    rig.run("+moveleft; wait 125")
    assert rig.avatar().origin.x == pytest.approx(400 + 40 + 160 + 14, abs=3)
    assert rig.view().prediction.misses == misses and len(rig.events("update", type="piston")) == 1


@pytest.mark.slow
def test_routes_go_round_a_mods_solid_while_it_is_still(with_piston):
    rig = with_piston("g_gametype 4", thing("piston", 500, 100, 40, 540))
    navigator, ends = rig.match.navigator, (Vec(100, 540), Vec(1180, 540))
    assert rig.step(60) and navigator.distance(*ends) < 1200
    piston = all_of(rig.place(1, 300, 320).fire(0).step(90), SolidEntity)[0]
    assert navigator.distance(*ends) > 1300
    piston.destroy()
    assert rig.step(31) and navigator.distance(*ends) < 1200


@pytest.mark.slow
def test_one_shot_sets_off_all_of_powders_gallery(rig):
    rig.run("devmap powder; god").place(1, 236, 288).fire(0).step(100)
    assert not [each for each in all_of(rig, Barrel) if 7 * 32 < each.origin.y < 11 * 32]
    assert not any(each.box for each in all_of(rig, Pane))


def test_a_monster_that_is_thrown_through_a_pane_breaks_it(room):
    class Thrown(Monster):
        type = CRATE

        def send(self, viewer):
            return None

        def think(self):
            self.walk(Vec(0, 0))

    rig = room(*PANE)
    monster = Thrown(rig.match, Vec(560, 320), 10)
    monster.spawn()
    monster.push(Vec(700, 0))
    assert not pane_of(rig.step(20)).box and monster.origin.x > 620
