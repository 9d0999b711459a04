import math

import pytest

import main
from engine.api import Vec, ticks
from game.mod import RAILGUN, Attack, Item
from game.modes.survival.drones import Ram
from game.mutators.weapons import DEAL_INTERVAL
from tests.arenas import thing, write_map
from tests.game.test_survival import lone_drone

EAST = Vec(1, 0)
ITEMS = thing("health", 600, 500), thing("ammo", 660, 500), thing("armor", 720, 500)


@pytest.fixture
def duel(room):
    def start(mutators, *things):
        rig = room(*ITEMS, *things, seats=2, before=f'g_gametype 0; g_mutators "{mutators}"')
        return rig.place(1, 300, 300).place(2, 700, 300)

    return start


def items(rig):
    return [each.kind.name for each in rig.match.entities if isinstance(each, Item)]


def hit(rig, attacker, victim, damage):
    rig.avatar(victim).hurt(Attack(rig.player(attacker), "test", damage), Vec(0, 1))


@pytest.mark.slow
def test_instagib(duel):
    rig = duel("instagib").step(10)
    rig.avatar(2).armor = 100
    rig.fire(0).step(3)
    assert rig.events("hit", weapon="rail", fatal=True) and not items(rig)
    assert rig.step(130).avatar(2).state.owned == 1 << RAILGUN.number
    assert rig.avatar(1).ammo(RAILGUN) == RAILGUN.max_ammo


@pytest.mark.slow
def test_random_weapons(duel):
    rig = duel("randomweapons")
    first = rig.avatar().weapon
    second = rig.step(DEAL_INTERVAL).avatar().weapon
    assert first != second and rig.avatar().state.owned == 1 << second.number
    assert items(rig) == ["health", "armor"]


def test_a_vampire_is_healed_by_the_damage_that_it_really_does_to_an_enemy(duel):
    rig = duel("vampire")
    hit(rig, 1, 1, 100)
    assert rig.avatar().health == 60 and "health" not in items(rig)
    hit(rig, 1, 2, 500)
    assert rig.avatar().health == 110


def test_a_handicap_works_both_ways_and_only_with_its_mutator(duel):
    rig = duel("handicap").run("handicap 50; wait 5")
    hit(rig, 1, 2, 20)
    hit(rig, 2, 1, 20)
    assert (rig.avatar(1).health, rig.avatar(2).health) == (60, 90)
    hit(rig.run('g_mutators ""; map_restart; wait 5'), 1, 2, 20)
    assert rig.avatar(2).health == 80


@pytest.mark.slow
@pytest.mark.parametrize("weapon", ["rocket", "nail", "rail"])
def test_a_ricochet_hits_round_a_corner(duel, weapon):
    rig = duel("ricochet", thing("wall", 480, 200, 32, 200))
    rig.run(f"give all; wait 2; weapon {weapon}; wait 15")
    rig.fire(math.degrees(math.atan2(-300, 200))).step(ticks(1))
    assert rig.events("hit", weapon=weapon, victim=1)


def test_a_ricochet_is_still_two_messages_and_the_client_flies_the_bounce(duel):
    rig = duel("ricochet").fire(-90).step(35)
    (rocket,) = (each for each in rig.match.entities if each.type.name == "rocket")
    shown = rig.view(2).replicated[rocket.id].position(rig.view(2).now)
    assert rocket.velocity.y > 0 and shown.y > 200 and math.dist(shown, rocket.origin) < 60
    assert len(rig.step(60).events("update", who=2, type="rocket")) == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ("vampire instagib", "instagib does not go with vampire: health"),
        ("fog", 'no mutator "fog"'),
    ],
)
def test_a_bad_list_is_refused_with_the_reason(duel, value, cause):
    rig = duel("Ricochet,  RICOCHET").run(f'g_mutators "{value}"; map_restart')
    assert cause in rig.err and rig.match.weapons[1].bounces == 1


def test_mutators_wait_for_the_next_map(duel):
    rig = duel("").run("g_mutators instagib; kill; wait 130")
    assert rig.avatar().weapon.name == "rocket"
    assert rig.run("map_restart; wait 2").avatar().weapon.name == "rail"


@pytest.mark.slow
@pytest.mark.parametrize(
    "mutators", ["instagib ricochet", "randomweapons vampire ricochet handicap"]
)
@pytest.mark.parametrize("mode", "0134567")
def test_bots_fight_in_every_mode_with_as_many_mutators_as_go_together(
    new_rig, tmp_path, mode, mutators
):
    write_map(tmp_path, *ITEMS)
    rig = new_rig(dedicated=True)
    rig.run(f'g_gametype {mode}; g_mutators "{mutators}"; bot_skill 5; bot_minplayers 4; map room')
    rig.until(lambda: any(each.score.frags for each in rig.match.players), ticks(30))
    assert not rig.err


def test_a_vampire_with_200_health_loses_none_by_a_hit(room):
    rig = room(seats=2, before="g_gametype 6; g_mutators vampire").step(5)
    rig.place(1, 400, 300).place(2, 700, 300).fire(0).step(40)
    assert rig.events("hit", victim=1)
    assert rig.avatar().health == 200


@pytest.mark.parametrize("gift", ["health", "all"])
def test_a_gift_takes_no_health_from_a_player_who_has_more(room, gift):
    assert room(before="g_gametype 6").run(f"give {gift}; wait 2").avatar().health == 200


def test_a_rail_that_has_bounced_is_a_long_shot_by_its_whole_way(duel):
    rig = duel("ricochet").run("give rail; wait 2; weapon rail").place(2, 700, 100).step(15)
    rig.fire(math.degrees(math.atan2(-400, 400))).step(3)
    assert rig.events("hit", weapon="rail")[0]["damage"] == 108


CATALOGUE = main.load_modules(()).game.registry.catalogue


@pytest.mark.slow
@pytest.mark.parametrize("mutator", CATALOGUE.mutators)
@pytest.mark.parametrize("mode", CATALOGUE.gametypes)
def test_each_mutator_does_what_its_words_say_in_each_mode(room, mode, mutator):
    rig = room(*ITEMS, seats=2, before=f"g_gametype {mode}; g_mutators {mutator}; handicap 50")
    me = rig.step(5).avatar()
    enemy = lone_drone(rig, Ram, 700, 300) if rig.match.gametype.coop else rig.avatar(2)
    enemy.armor = 0
    mine, theirs = me.health, enemy.health
    attack = me.attack(me.weapon) if mutator == "instagib" else Attack(me.player, "", 40)
    enemy.hurt(attack, EAST)
    weapons = [each for each in rig.match.weapons.values() if me.has_weapon(each)]
    got, promised = {
        "instagib": ((weapons, items(rig), enemy.alive), ([rig.match.tuned(RAILGUN)], [], False)),
        "randomweapons": (weapons, [me.weapon]),
        "vampire": (me.health, max(mine, min(150, mine + 20))),
        "ricochet": ([each.bounces for each in rig.match.weapons.values()], [1, 2, 0, 2]),
        "handicap": (theirs - enemy.health, 20),
    }[mutator]
    assert got == promised
