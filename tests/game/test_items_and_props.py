"""Pick-ups, pads and props."""

import pytest

from engine.api import Vec
from game.match import Attack
from game.shared.movement import move
from tests.arenas import thing


def entities(rig, kind):
    return [each for each in rig.match.entities if each.type.name == kind]


@pytest.mark.slow
def test_health_waits_for_someone_hurt_and_comes_back(room):
    rig = room(thing("health", 300, 300)).place(1, 300, 300)
    assert not rig.events("event", type="pickup")
    rig.avatar().health = 60
    assert rig.step(1199).avatar().health == 85 and rig.step(3).avatar().health == 100


def test_armour_takes_two_thirds(room):
    avatar = room(thing("armor", 300, 300)).place(1, 300, 300).avatar()
    avatar.hurt(Attack(None, "barrel", 60), Vec(1, 0))
    assert (avatar.health, avatar.armor) == (80, 10)


def test_an_ammo_box_refills_weapons_but_gives_none(room):
    rig = room(thing("weapon", 300, 300, weapon="Nail"), thing("ammo", 400, 300)).place(1, 300, 300)
    assert rig.avatar().state.can_fire(2) and list(rig.avatar().state.ammo) == [15, 60]
    state = rig.place(1, 400, 300).avatar().state
    assert list(state.ammo[:2]) == [23, 90] and not state.can_fire(4)


@pytest.mark.slow
def test_one_of_two_gets_the_quad_which_triples_damage_for_30_s(room):
    rig = room(thing("quad", 300, 300), seats=2)
    rig.run(
        "give nail; setviewpos 280 300; seat 2 setviewpos 320 300; wait 2; weapon nail; wait 12"
    )
    assert [rig.avatar(seat).quad for seat in (1, 2)] == [True, False]
    assert len(rig.events("command", text='cp "Player 1 has the quad!"')) == 2
    assert rig.fire(0).step(9).avatar(2).health == 100 - 3 * 26
    assert rig.step(1770).avatar().quad and not rig.step(10).avatar().quad


def test_a_boost_pad_throws_a_player_and_a_teleporter_moves_one(room):
    pads = thing("boost", 300, 300, rotation=90), thing("teleporter", 600, 300, target="Out")
    rig = room(*pads, thing("destination", 900, 100, name="out", rotation=180))
    assert rig.place(1, 300, 290).step(10).avatar().origin - (300, 300) == pytest.approx(
        (0, 140), abs=20
    )
    assert rig.place(1, 600, 300).step(30).avatar().origin == pytest.approx((885, 100), abs=5)


@pytest.mark.slow
def test_a_crate_can_be_pushed_and_is_not_sent_while_at_rest(room):
    rig = (
        room(thing("crate", 300, 300))
        .place(1, 250, 300)
        .run("+moveright; wait 90; -moveright; wait 120")
    )
    (crate,) = entities(rig, "crate")
    assert crate.origin.x > 400 and rig.avatar().origin.x < crate.origin.x - 30
    sent = len(rig.events("update", type="crate"))
    assert (
        len(rig.step(200).events("update", type="crate")) == sent and not rig.match.physics.stepped
    )
    assert rig.view().replicated[crate.id].position(rig.view().now) == crate.origin


def test_a_crate_shelters_whoever_hides_behind_it(room):
    rig = room(thing("crate", 600, 300), seats=2).place(1, 300, 300).place(2, 640, 300)
    assert rig.fire(0).step(40).avatar(2).health == 100 and entities(rig, "crate")[0].origin.x > 600


@pytest.mark.slow
def test_barrels_go_off_in_a_chain_credit_the_shooter_and_come_back(room):
    barrels = [thing("barrel", x, 300) for x in (600, 700, 800)]
    rig = room(*barrels, seats=2).place(1, 200, 300).place(2, 830, 330)
    rig.avatar(2).health = 20
    rig.fire(0).step(90)
    bursts = [line["tick"] for line in rig.events("destroy", type="barrel")]
    assert len(set(bursts)) == 3 and len(rig.events("explosion", who=1)) == 4
    assert rig.events("command", text="obituary 1 0 barrel")
    assert len(entities(rig.step(1800), "barrel")) == 3


def test_a_new_round_puts_the_props_back(room):
    props = thing("crate", 600, 300), thing("barrel", 600, 500), thing("barrel", 300, 500)
    rig = room(*props).place(1, 900, 100)
    placed = sorted(each.obstacle for kind in ("crate", "barrel") for each in entities(rig, kind))
    (crate,), (dented, blown) = entities(rig, "crate"), entities(rig, "barrel")
    for prop, damage in ((crate, 100), (dented, 20), (blown, 30)):
        prop.hurt(Attack(None, "test", damage), Vec(1, 0))
    rig.step(20).match.mode.next_round(0.1)
    assert crate.origin.x > 620 and dented.origin.x > 605 and not blown.alive
    rig.step(60)
    props = [each for kind in ("crate", "barrel") for each in entities(rig, kind)]
    assert sorted(each.obstacle for each in props) == placed
    assert rig.view().replicated[crate.id].position(rig.view().now) == (600, 300)
    dented.hurt(Attack(None, "test", 20), Vec(1, 0))
    assert rig.step(30) and dented.alive


@pytest.mark.slow
def test_a_corpse_is_sent_once(room):
    rig = room(seats=2).place(1, 300, 300).place(2, 600, 300).fire(0).step(90)
    assert len(rig.events("update", who=1, type="corpse")) == 1
    assert not entities(rig.step(480), "corpse") and rig.events("remove", who=1, type="corpse")


def test_noclip_goes_through_walls_and_never_ends_inside_one(room):
    rig = room(thing("wall", 200, 0, 300, 640)).run(
        "noclip; +moveright; wait 30; -moveright; wait 20"
    )
    assert rig.match.collision.blocked(rig.avatar().origin)
    assert not rig.match.collision.blocked(rig.run("noclip; wait 2").avatar().origin, 14)


@pytest.mark.slow
@pytest.mark.parametrize("gap", range(52, 64, 3))
def test_a_player_who_is_thrown_at_a_crate_meets_it_as_prediction_would(room, gap):
    rig = room(thing("crate", 700, 300)).place(1, 700 - gap, 300)
    avatar, command = rig.avatar(), rig.player().command
    (crate,) = (each for each in rig.match.entities if each.type.name == "crate")
    avatar.state = avatar.state.pushed(Vec(2000, 0))
    foreseen = move(avatar.state, command, rig.match.move_world, [crate.obstacle]).state
    rig.match.client_move(avatar.player.slot, command)
    assert avatar.state == foreseen and foreseen.velocity.x < 1000
