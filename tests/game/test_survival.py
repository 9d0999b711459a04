"""Survival: its lives and waves, its offers, its drones and its bosses."""

import math
import shutil
from collections import Counter

import pytest

from engine.api import Vec, ticks
from game.mod import Attack, Rocket
from game.modes.survival import waves
from game.modes.survival.attacks import Bolt, Hazard, Laser, Shell
from game.modes.survival.bosses import BOSSES, Queen
from game.modes.survival.drones import (
    KINDS,
    Bomber,
    Guardian,
    Knight,
    Mite,
    Mortar,
    Ram,
    Sniper,
    Spitter,
)
from game.modes.survival.run import BREAK, CHOOSING_TIME
from game.shared.modes.survival import read_build
from tests.arenas import thing
from tests.game.test_modes import figures, outcome, slay
from tests.test_fixtures import FIXTURES

pytestmark = pytest.mark.slow

EAST, WEST = Vec(1, 0), Vec(-1, 0)


def drones(rig):
    return list(rig.match.mode.horde.drones)


def spawned(rig, kind):
    return [each for each in rig.match.entities if isinstance(each, kind)]


def lone_drone(rig, kind, x, y):
    rig.match.mode.think = lambda: None  # so no waves come
    return rig.match.mode.horde.add(kind, Vec(x, y))


def offers(rig, seat=1):
    return rig.report()["seats"][seat - 1]["stats"]["offers"].split()


def build(rig, seat=1):
    return read_build(rig.view().host.configstring, rig.player(seat).slot)


def clear_wave(rig):
    """Wait for the next wave, do away with it, and wait for what is offered after it."""
    mode = rig.match.mode
    rig.until(lambda: mode._fight)
    mode._fight._waiting.clear()
    for drone in drones(rig):
        drone.destroy()
    return rig.until(lambda: mode.offers.open or rig.match.referee.over).step(3)


@pytest.fixture
def arena(room):
    return lambda *things, before="", **keys: room(
        *things, before=f"g_gametype 7; {before}", **keys
    )


# Lives and waves


def test_survivors_share_their_lives_and_lose_together(arena):
    rig = arena(seats=2)
    rig.avatar(2).hurt(Attack(rig.player(1), "rocket", 100), EAST)
    assert rig.avatar(2).health == 100
    rig.until(lambda: drones(rig))
    rig.match.mode.lives = 1
    slay(slay(rig, 1), 2).until(lambda: rig.avatar(1))
    assert figures(rig)["lives"] == 0
    assert not rig.step(10).avatar(2)
    assert outcome(slay(rig, 1)) == ("Overrun in wave 1", ())
    assert figures(rig.run("screenshot")) == {"wave": 1, "score": 0}


def test_clearing_a_wave_scores_brings_back_the_fallen_and_can_win(arena):
    rig = arena(seats=2, before="wavelimit 2").run("god")
    rig.until(lambda: drones(rig)).step(2).match.mode.lives = 0
    size = figures(rig)["drones"]
    slay(rig, 2)

    def cleared():
        for drone in drones(rig):
            drone.hurt(Attack(rig.player(1), "rocket", 100), EAST)
        return figures(rig)["drones"] == 0

    rig.until(cleared, 1200).until(lambda: rig.avatar(2))
    assert rig.player(1).score.frags == size
    assert figures(rig)["score"] == size * 10 + 50
    rig.until(lambda: offers(rig, 2)).run("upgrade 1; seat 2 upgrade 1")
    assert outcome(clear_wave(rig)) == ("Wave 2 cleared: you win", (0, 1))


def test_a_death_just_before_a_wave_is_free_even_with_no_lives_left(arena):
    rig = arena().step(120)
    rig.match.mode.lives = 0
    slay(rig, 1).until(lambda: rig.avatar() or rig.match.referee.over)
    assert rig.match.mode.wave == 1
    assert rig.avatar()


def test_a_seed_decides_the_waves_and_the_offers_whatever_else_differs(new_rig):
    def run(seed, engines_seed):
        rig = new_rig(seed=engines_seed).run(f"g_gametype 7; g_survivalSeed {seed}; devmap atrium")
        mode = rig.match.mode
        packs = waves.Wave(mode.horde, 12, mode.state.seed, [])._waiting
        return packs, offers(clear_wave(rig))

    first, again, other = run("Pear", 1), run("pear", 2), run("plum", 1)
    assert first == again
    assert first[0] != other[0]
    assert first[1] != other[1]


def test_a_seed_that_cannot_be_shared_is_refused(rig):
    assert "a seed is up to 16 letters" in rig.run('g_survivalSeed "two words"').err
    assert (
        rig.run("g_survivalSeed daily; g_gametype 7; map atrium").match.mode.state.seed
        == "2026-12-31"
    )


def test_something_new_comes_at_least_every_second_wave_and_a_boss_every_fifth(arena):
    horde = arena().match.mode.horde
    new = {number: waves.Wave(horde, number, "", []).newcomer for number in range(1, 16)}
    assert [new[5], new[10], new[15]] == list(BOSSES)
    assert set(new.values()) == {*KINDS, *BOSSES, None}
    assert all(new[number] or new[number + 1] for number in range(1, 15))


def at_the_end(arena, **keys):
    rig = arena(**keys).run("setwave 15")
    for player in rig.match.players:  # or they would be offered the upgrades that they have missed
        for name in list(rig.match.upgrades)[:14]:
            rig.match.mode.offers.give(player, name)
    return clear_wave(rig)


@pytest.mark.parametrize("choice", ["upgrade 1", ""])
def test_wave_15_wins(arena, monkeypatch, choice):
    monkeypatch.setattr("game.modes.survival.run.CHOOSING_TIME", 9999 if choice else 30)
    rig = at_the_end(arena)
    assert offers(rig) == ["finish", "play_on"]
    assert outcome(rig.run(choice)) == ("Wave 15 cleared: you win", (0,))


def test_one_player_can_have_a_won_run_go_on_and_the_win_stands(arena):
    rig = at_the_end(arena, seats=2).run("upgrade 1; wait 30; seat 2 upgrade 2; wait 5")
    assert len(offers(rig, 1)) == len(offers(rig, 2)) == 3
    rig.run("upgrade 1; seat 2 upgrade 1").until(lambda: drones(rig)).match.mode.lives = 0
    for avatar in rig.match.avatars():
        avatar.destroy()
    assert outcome(rig) == ("Won, and reached wave 16", (0, 1))


# Offers


def test_a_player_takes_one_of_three_and_then_the_next_wave_comes(arena):
    rig = arena()
    assert "no upgrade is on offer" in rig.run("upgrade 1; wait 3").out
    names = offers(clear_wave(rig))
    assert len(set(names)) == 3
    assert set(names) <= set(rig.match.upgrades)
    assert "from 1 to 3" in rig.run("upgrade 4; wait 3").err + rig.out
    assert build(rig.run("upgrade 2; upgrade 1; wait 3")) == [names[1]]
    assert offers(rig) == []
    assert figures(rig.step(BREAK + 5))["wave"] == 2


def test_outside_survival_there_is_nothing_on_offer(room):
    rig = room().run("upgrade 1; wait 3")
    assert "no upgrade is on offer" in rig.out
    assert (offers(rig), rig.err) == ([], "")


def test_a_player_who_never_chooses_neither_stops_nor_stalls_the_others(arena):
    rig = clear_wave(arena(seats=2).place(2, 600, 300))
    began, first = rig.tick, offers(rig)[0]
    rig.run("seat 2 upgrade 1; wait 5; seat 2 +moveleft; wait 30")
    assert rig.avatar(2).origin.x < 520
    rig.run("wait 600; team spectator; wait 5; team free")  # which gains no time
    rig.until(lambda: drones(rig), CHOOSING_TIME)
    assert rig.tick - began <= CHOOSING_TIME + BREAK
    assert build(rig) == [first]


def test_a_guest_chooses_on_a_bad_link_catches_up_and_keeps_their_upgrades(lan):
    net = lan("g_gametype 7")
    net.server.run("setwave 3")
    guest = net.join("net_ping 150; net_loss 10")
    mode = net.server.match.mode
    for taken in (1, 2):
        net.until(lambda: offers(guest) and mode.offers.open)
        net.run(guest, "upgrade 3")
        net.until(lambda: len(read_build(guest.view().host.configstring, 0)) == taken)  # noqa: B023
    (player,) = net.server.match.players
    names, hooks = list(mode.offers.build(player)), len(net.server.match.hooks.members)
    net.run(guest, "reconnect")
    net.step(60).until(lambda: player.avatar)
    assert read_build(guest.view().host.configstring, player.slot) == names
    assert len(net.server.match.hooks.members) == hooks


def test_bots_alone_clear_a_wave_and_choose(new_rig):
    script = "g_gametype 7; bot_skill 4; bot_minplayers 2; map atrium"
    match = (rig := new_rig(dedicated=True).run(script)).match
    rig.until(lambda: match.mode.wave == 2, ticks(60))
    assert [len(match.mode.offers.build(each)) for each in match.players] == [1, 1]


# Drones


@pytest.mark.parametrize("kind", [*KINDS, *BOSSES])
def test_each_kind_of_drone_gets_round_a_wall_warns_and_hurts_a_player(arena, kind):
    rig = arena(thing("wall", 400, 200, 32, 240)).place(1, 300, 320)
    drone = lone_drone(rig, kind, 520, 320)
    rig.until(lambda: drone.winding_up or spawned(rig, Hazard), 900).step(5).run("screenshot")
    assert not rig.events("hit")
    rig.until(lambda: rig.events("hit"), 900).run("screenshot")
    assert rig.events("hit")[0]["weapon"] == kind.__name__.lower()
    assert not rig.err


@pytest.mark.parametrize("barrier", ["pane", "door"])
def test_a_drone_gets_through(arena, barrier):
    walls = thing("wall", 400, 0, 32, 270), thing("wall", 400, 370, 32, 270)
    rig = arena(*walls, thing(barrier, 410, 270, 12, 100)).place(1, 200, 320)
    lone_drone(rig, Mite, 560, 320)
    rig.until(lambda: rig.events("hit", weapon="mite"))


def test_a_rail_goes_through_drones_and_a_shot_bomber_takes_others_with_it(arena):
    rig = arena().run("give rail; wait 2; weapon rail; wait 15").place(1, 200, 300)
    places = (Mite, 400, 300), (Bomber, 700, 300), (Mite, 700, 350), (Mite, 700, 560)
    pack = [lone_drone(rig, *each) for each in places]
    rig.step(10).fire(0).step(3)
    assert [each.alive for each in pack] == [False, False, False, True]


def test_a_dash_into_a_bolt_sends_a_rocket_back(arena):
    rig = arena().place(1, 300, 300)
    spitter = lone_drone(rig, Spitter, 590, 300)
    rig.until(lambda: any(each.origin.x < 400 for each in spawned(rig, Bolt)))
    rig.run("aim 0; +dash; wait 2; -dash").until(lambda: spawned(rig, Rocket), 20)
    rig.until(lambda: not spitter.alive, 30)
    assert (rig.player().parries, rig.events("hit", weapon="spitter")) == (1, [])


def test_a_knight_is_hurt_from_behind_or_once_it_has_fired(arena):
    rig = arena().place(1, 300, 300).run("god")
    knight, blow = lone_drone(rig, Knight, 440, 300), Attack(rig.player(), "nail", 10)
    knight.angle = 180

    def lost(direction):
        before = knight.health
        knight.hurt(blow, direction)
        return before - knight.health

    assert (lost(EAST), lost(WEST)) == (0, 10)
    rig.until(lambda: spawned(rig, Bolt)).step(2)
    assert lost(EAST) == 10


def test_a_guardian_protects_three_drones_until_it_dies(arena):
    rig = arena().place(1, 100, 300).run("god")
    guardian = lone_drone(rig, Guardian, 1000, 300)
    rams = [lone_drone(rig, Ram, 900, 240 + 40 * index) for index in range(4)]
    rig.step(60)
    for each in (*rams, guardian):
        each.hurt(Attack(rig.player(), "rail", 999), EAST)
    assert sum(each.alive for each in rams) == 3
    for each in rams:
        each.hurt(Attack(rig.player(), "rail", 999), EAST)
    assert drones(rig) == []


@pytest.mark.parametrize(("reaction", "hits"), [("", 1), ("-back; +forward", 0)])
def test_a_sniper_hits_a_player_who_runs_straight_on(arena, reaction, hits):
    rig = arena().place(1, 300, 60)
    sniper = lone_drone(rig, Sniper, 700, 200)
    rig.until(lambda: sniper.winding_up).step(20).run("+back").until(lambda: spawned(rig, Laser))
    rig.step(15).run(reaction).until(lambda: not spawned(rig, Laser))
    assert len(rig.events("hit")) == hits


def test_a_mortar_hits_over_a_wall_but_not_a_player_who_moves(arena):
    rig = arena(thing("wall", 400, 0, 32, 640)).place(1, 300, 300)
    lone_drone(rig, Mortar, 600, 300)
    rig.until(lambda: spawned(rig, Shell)).run("+back; wait 20; -back; wait 60")
    assert not rig.events("hit")
    rig.until(lambda: rig.events("hit", weapon="mortar"))


@pytest.mark.parametrize(("kind", "seeds"), [(Ram, (1, 2, 3, 4)), (Mortar, (1,))])
def test_a_bot_that_minds_the_warnings_is_hurt_far_less(new_rig, kind, seeds):
    def damage(seed, minding):
        rig = new_rig(dedicated=True, seed=seed)
        (avatar,) = rig.run("g_gametype 7; map atrium; addbot Bot 5; wait 2").match.avatars()
        avatar.health = 9000
        for weapon in rig.match.weapons.values():
            avatar.take_weapon(weapon)
        rig.match.hooks.may_take = lambda *_: False
        if not minding:
            rig.match.mode.dangers = tuple
        for y in (200, 288, 376):
            lone_drone(rig, kind, 250, y).hurt = lambda *_: None
        rig.step(ticks(30))
        return sum(each["damage"] for each in rig.events("hit", weapon=kind.__name__.lower()))

    careful, careless = (sum(damage(seed, it) for seed in seeds) for it in (True, False))
    assert careful < careless * 0.6


# Bosses


def test_no_damage_kills_a_boss_before_its_third_rest_and_its_brood_goes_with_it(arena):
    rig = arena().run("god; setwave 10")
    mode = rig.match.mode
    mode._offer_to = lambda player: None
    (boss,) = drones(rig.until(lambda: drones(rig)))
    rests, resting = 0, False
    while boss.alive:
        rests += boss.exposed and not resting
        resting = boss.exposed
        boss.hurt(Attack(rig.player(), "rail", boss.full_health / 50), EAST)
        rig.step()
    assert rests == 3
    assert (drones(rig.step(2)), spawned(rig, Hazard), mode.lives) == ([], [], 4)


def test_a_boss_grows_when_somebody_joins_and_its_size_is_predicted(arena):
    rig = arena(seats=2).run("seat 2 team spectator; god; setwave 5")
    rig.match.mode._offer_to = lambda player: None
    (boss,) = drones(rig.until(lambda: drones(rig)))
    alone = boss.health
    assert isinstance(boss, Queen)
    rig.place(1, *boss.origin - (100, 0)).step(10)
    misses = rig.view().prediction.misses
    rig.run("seat 2 team free; +moveright; wait 30")
    assert math.dist(rig.avatar().origin, boss.origin) > 45
    assert rig.view().prediction.misses == misses
    assert boss.health == pytest.approx(alone * 1.6)


# Recordings


def test_a_demo_and_a_capture_from_before_upgrades_show_their_drones(new_rig, tmp_path):
    for folder, suffix in (("demos", "demo"), ("captures", "capture")):
        (tmp_path / folder).mkdir()
        shutil.copy(FIXTURES / f"before-upgrades.{suffix}", tmp_path / folder)
    rig = new_rig(size=(320, 180)).run("playdemo before-upgrades; wait 30; screenshot")

    def kinds(view):
        return Counter(it.kind.name for it in view.entities if hasattr(it, "health_left"))

    recorded = {"MITE": 2, "SPITTER": 2, "BOMBER": 3, "RAM": 2}
    assert kinds(rig.demo.state.cgame) == recorded
    rig.until(lambda: not rig.demo).run("playcapture before-upgrades; xray_seek 8.8; screenshot")
    assert kinds(rig.engine.frontend.xray.probe.cgame(1)) == recorded
    assert not rig.err
