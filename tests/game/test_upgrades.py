"""What each upgrade does, how they combine, and a mod's own."""

import pytest

import main
from engine.api import UserError, Vec
from game.mod import Attack, Nail, Rocket
from game.modes.survival.attacks import Bolt
from game.modes.survival.drones import Knight, Mite, Ram, Spitter
from game.modes.survival.upgrades.effects import Patch, SmallRocket
from tests.cgame.observe import texts
from tests.game.test_survival import EAST, build, clear_wave, lone_drone, offers, spawned

pytestmark = pytest.mark.slow

DASH = "+dash; wait 2; -dash; wait 12"


@pytest.fixture
def having(room):
    """A player at (300, 300), who faces east and has these upgrades. No waves come."""

    def start(*names, **keys):
        rig = room(before="g_gametype 7", **keys).place(1, 300, 300).run("aim 0")
        rig.match.mode.think = lambda: None
        return rig.run("".join(f"giveupgrade {name}; " for name in names) + "wait 3")

    return start


def dummy(rig, x, y, kind=Ram, health=1000):
    """A drone that stays where it is."""
    drone = lone_drone(rig, kind, x, y)
    drone.act = lambda: None
    drone.knockback = 0
    drone.health = drone.full_health = health
    return drone


def lost(*dummies):
    return [round(each.full_health - each.health) for each in dummies]


def nail(rig, degrees=0):
    return rig.run("weapon nail; wait 12").fire(degrees).step(40)


def hit(rig, damage, **keys):
    avatar = rig.avatar()
    before = avatar.health
    avatar.hurt(Attack(None, "test", damage, **keys), Vec(0, 0))
    return before - avatar.health


def kill(rig, x=600, y=300):
    dummy(rig, x, y, Mite, 1).hurt(Attack(rig.player(), "test", 1), EAST)
    return rig.step(2)


def shots_in_a_second(rig):
    before = rig.run("weapon nail; wait 12").player().shots
    return rig.run("+attack; wait 60; -attack; wait 2").player().shots - before


def test_every_upgrade_has_an_icon_and_all_of_them_play_together(having):
    rig = having()
    names = [name for name, kind in rig.match.upgrades.items() for _ in range(kind.most)]
    assert len(set(names)) == 24
    assert all((main.ROOT / f"assets/sprites/upgrade_{name}.svg").exists() for name in names)
    rig.run("".join(f"giveupgrade {name}; " for name in names))
    crowd = [dummy(rig, 500 + 40 * (it % 5), 220 + 40 * (it // 5), health=300) for it in range(20)]
    rig.run(f"+attack; wait 30; screenshot; weapon nail; {DASH}; wait 90; screenshot")
    assert not any(each.alive for each in crowd)
    assert not rig.err
    assert "cannot be taken again" in rig.run("giveupgrade split; wait 3").out + rig.err
    assert rig.match.mode.offers.draw(rig.player()) == []


def test_an_upgrade_is_its_takers_alone_and_outlasts_a_death(having):
    rig = having("cannon", "blades", seats=2)
    target = dummy(rig, 900, 300)
    rig.avatar().hurt(Attack(None, "test", 999), EAST)
    rig.until(lambda: rig.avatar())
    for seat in (1, 2):
        target.hurt(Attack(rig.player(seat), "test", 100), EAST)
    assert lost(target) == [250]
    assert hit(rig, 20) == 25
    assert sum(each.type.name == "satellite" for each in rig.match.entities) == 2


def test_split_rockets_split_once(having):
    rig = having("split")
    first, behind = dummy(rig, 500, 300), dummy(rig, 800, 300)
    rig.fire(0).until(lambda: spawned(rig, SmallRocket))
    assert len(spawned(rig, Rocket)) == 3
    assert lost(first, behind, *spawned(rig.step(90), Rocket)) == [100, 40]


def test_seekers_hit_what_they_were_not_aimed_at(having):
    rig = having("seekers")
    target = dummy(rig, 800, 460)
    rig.fire(0).step(60)
    assert lost(target) == [150]


def test_napalm_burns_drones_and_goes_out(having):
    rig = having("napalm")
    target = dummy(rig, 600, 300)
    rig.fire(0).until(lambda: spawned(rig, Patch)).place(1, 560, 300)
    rig.until(lambda: not spawned(rig, Patch))
    assert lost(target)[0] > 170
    assert rig.avatar().health == 100


def test_a_pod_adds_a_rocket_to_every_sixth_nail_and_that_splits_too(having):
    rig = having("pod", "split").run("weapon nail; wait 12; +attack")
    rig.until(lambda: spawned(rig, SmallRocket)).run("-attack")
    assert rig.player().shots == 6
    rig.until(lambda: len(spawned(rig, SmallRocket)) == 3)


def test_a_blast_suit_stops_blasts_and_widens_ones_own(having):
    rig = having("suit")
    _, far = dummy(rig, 350, 300), dummy(rig, 350, 460)
    rig.fire(0).step(10)
    assert (rig.avatar().health, lost(far), hit(rig, 10)) == (100, [25], 10)


def test_spread_and_pierce_combine(having):
    rig = having("spread", "pierce")
    row = dummy(rig, 500, 300), dummy(rig, 580, 300), dummy(rig, 500, 332)
    assert lost(*row, *spawned(nail(rig), Nail)) == [22, 16, 11]


def test_a_nail_ricochets_at_a_drone(having):
    rig = having("ricochet")
    first, second = dummy(rig, 450, 100), dummy(rig, 650, 100)
    nail(rig.place(1, 300, 200), -90)
    assert lost(first, second) == [13, 9]


def test_a_nail_that_pierces_and_ricochets_does_not_go_on_for_ever(having):
    rig = having("ricochet", "pierce").place(1, 1000, 100)
    pair = dummy(rig, 1100, 100), dummy(rig, 1180, 60)
    assert not spawned(nail(rig).step(30), Nail)
    assert 40 < sum(lost(*pair)) < 100


def test_frost_slows_a_drone_for_a_while(having):
    rig = having("frost")
    ram = lone_drone(rig, Ram, 1200, 300)
    speed = rig.step(90) and ram.velocity.length
    ram.hurt(Attack(rig.player(), "test", 1), Vec(0, 0))
    assert rig.step(20) and ram.velocity.length == pytest.approx(speed / 2, 0.05)
    assert rig.step(130) and ram.velocity.length == pytest.approx(speed, 0.05)


def test_lightning_leaps_through_three_drones_and_their_shields(having):
    rig = having("arc")
    chain = [dummy(rig, 500 + 150 * index, 300, Knight if index else Ram) for index in range(5)]
    chain[0].hurt(Attack(rig.player(), "test", 110), EAST)
    assert lost(*chain) == [132, 22, 22, 22, 0]


@pytest.mark.parametrize(
    ("name", "place"), [("glass", (370, 335)), ("shock", (560, 300)), ("volley", (300, 600))]
)
def test_a_dash_hurts_drones(having, name, place):
    rig = having(name)
    target = dummy(rig, *place)
    assert rig.step(30) and lost(target) == [0]
    assert rig.run(DASH).step(40) and lost(target)[0] >= 70


def test_a_parry_heals(having):
    rig = having("mend")
    spitter = dummy(rig, 700, 300, Spitter)
    rig.avatar().health = 50
    Bolt(spitter, Vec(-340, 0), spitter.attack(15)).spawn()
    rig.step(50).run(DASH).step(30)
    assert (rig.avatar().health, lost(spitter)) == (75, [200])


def test_phase_covers_a_dash(having):
    rig = having("phase").run(DASH)
    assert (hit(rig, 10), hit(rig.step(30), 10)) == (0, 10)


def test_shrapnel_and_a_chain_reaction_follow_a_kill(having):
    rig = having("shrapnel", "volatile")
    chain = [dummy(rig, 600 + 70 * index, 500, Mite, 24) for index in (1, 2, 3)]
    kill(rig, 600, 500)
    assert not any(each.alive for each in chain)
    assert len(spawned(rig, Nail)) == 4 * 6


def test_leech_heals_up_to_150(having):
    rig = having("leech")
    rig.avatar().health = 147
    assert [kill(rig).avatar().health for _ in range(2)] == [149, 150]


def test_frenzy_lasts_three_seconds_and_multiplies_with_a_heavy_gun(having):
    rig = having("frenzy", "anchor")
    assert (shots_in_a_second(kill(rig)), shots_in_a_second(rig.step(120))) == (20, 15)


@pytest.mark.parametrize(("name", "place"), [("blades", (360, 300)), ("sentry", (300, 550))])
def test_what_goes_round_a_player_fights_for_them(having, name, place):
    rig = having(name)
    near, far = dummy(rig, *place), dummy(rig, 900, 300)
    rig.step(120)
    assert lost(near)[0] >= 90
    assert lost(far) == [0]


def test_a_barrier_takes_one_hit_and_grows_back(having):
    rig = having("barrier")
    assert [hit(rig, 10), hit(rig.step(2), 10), hit(rig.step(600), 10)] == [0, 10, 0]


MOD = """
from game.mod import Upgrade

class Tough(Upgrade):
    name, title, help = {declared}

    def spawned(self, avatar):
        if self.owns(avatar):
            avatar.armor = 77

def register_game(registry):
    registry.upgrade(Tough)
"""


def with_mod(new_rig, tmp_path, declared):
    (folder := tmp_path / "tough").mkdir()
    (folder / "__init__.py").write_text(MOD.format(declared=declared))
    return new_rig(mods=(folder,))


def test_a_mod_adds_an_upgrade_with_no_client_half(new_rig, tmp_path, monkeypatch):
    rig = with_mod(new_rig, tmp_path, '"tough", "Tough", "You start with armour."')
    rig.run("g_gametype 7; g_survivalSeed 16; devmap atrium")
    place = offers(clear_wave(rig)).index("tough") + 1
    assert "You start with armour." in texts(rig, monkeypatch)
    assert build(rig.run(f"upgrade {place}; wait 3; screenshot")) == ["tough"]
    assert (rig.avatar().armor, rig.err) == (77, "")


@pytest.mark.parametrize(
    ("declared", "error"),
    [
        ('"split", "Tough", ""', "the upgrade split clashes"),
        ('"Two words", "Tough", ""', "needs a name of"),
        ('"tough", "Tough", "One; two"', "needs a help of up to 90"),
    ],
)
def test_a_mods_upgrade_that_could_not_be_shown_is_refused(new_rig, tmp_path, declared, error):
    with pytest.raises(UserError, match=error):
        with_mod(new_rig, tmp_path, declared)
