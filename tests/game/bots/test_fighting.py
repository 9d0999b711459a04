"""What a bot knows, and how it shoots, dodges and looks after itself."""

from itertools import pairwise

import pytest

from engine.api import TICK, Vec, ticks, turn
from game.bots.aiming import best_weapon, is_safe
from game.bots.senses import Senses
from game.bots.skills import SKILLS
from game.shared.weapons import GRENADES, NAILS, RAILGUN, ROCKETS
from tests.arenas import thing, write_map


@pytest.fixture
def duel(new_rig, tmp_path):
    """A bot, and a dummy: a seat that does only what the test makes it."""

    def start(skill, bot_at, dummy_at, *things, seed=1):
        write_map(tmp_path, *things)
        rig = new_rig(seed=seed).run(f"g_gametype 0; map room; addbot Tin {skill}")
        dummy, bot = rig.match.avatars()
        bot.warp(Vec(*bot_at))
        dummy.warp(Vec(*dummy_at))
        return rig, bot, dummy

    return start


def shots(rig):
    return rig.events("spawn", type="rocket")


def senses_after(rig, bot, seconds):
    """What a bot would know if nobody moved."""
    senses = Senses(bot, SKILLS[5])
    senses.look()
    rig.match.tick += ticks(seconds)
    senses.look()
    return senses


@pytest.mark.parametrize(
    ("dummy_at", "between", "shoots", "knows"),
    [
        ((600, 320), [], True, True),
        ((600, 320), [thing("glass", 450, 0, 12, 640)], False, True),
        ((600, 320), [thing("wall", 450, 0, 12, 640)], False, False),
        ((1000, 320), [], False, False),
    ],
)
def test_it_knows_only_of_those_in_its_view(duel, dummy_at, between, shoots, knows):
    rig, bot, _ = duel(5, (300, 320), dummy_at, *between)
    senses = senses_after(rig, bot, 0.5)
    assert (bool(senses.enemy), bool(senses.last_known)) == (shoots, knows)


@pytest.mark.parametrize(("x", "heard"), [(600, True), (1200, False)])
def test_it_hears_shots_nearby(duel, x, heard):
    rig, bot, _ = duel(5, (300, 320), (x, 320), thing("wall", 450, 0, 12, 640))
    senses = Senses(bot, SKILLS[5])
    rig.fire(180).until(lambda: shots(rig))
    senses.look()
    assert bool(senses.last_known) == heard


@pytest.mark.slow
@pytest.mark.parametrize("skill", SKILLS)
def test_it_takes_time_to_react_and_to_turn(duel, skill):
    rig, bot, dummy = duel(skill, (600, 320), (500, 320))
    dummy.god, began, aims = True, rig.tick, []
    rig.until(lambda: aims.append(bot.player.command.degrees) or shots(rig), ticks(15))
    assert (rig.tick - began) * TICK >= SKILLS[skill].reaction
    assert max(abs(turn(*pair)) for pair in pairwise(aims)) < SKILLS[skill].turn_rate * TICK + 0.1


@pytest.mark.slow
def test_it_aims_ahead_of_a_running_enemy(duel):
    kills = 0
    for seed in range(6):
        rig, _, dummy = duel(5, (300, 320), (600, 50), seed=seed)
        rig.run("+back").step(ticks(1.1))  # time for one rocket, and no wall to splash on
        kills += not dummy.alive
    assert kills >= 4


@pytest.mark.slow
def test_a_good_bot_dodges_and_a_poor_one_does_not(duel):
    def survives(skill, seed):
        """It runs for the quad, straight at a rocket from someone too far off to see or hear."""
        rig, bot, dummy = duel(skill, (1200, 384), (200, 384), thing("quad", 384, 384), seed=seed)
        rig.fire(0).until(lambda: shots(rig))
        dummy.warp(Vec(30, 30))
        return rig.step(ticks(1)) and bot.alive

    assert [sum(survives(skill, seed) for seed in range(4)) for skill in (1, 5)] == [0, 4]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ahead", "safe"),
    [
        (thing("wall", 380, 200, 32, 240), False),
        (thing("glass", 380, 200, 12, 240), False),
        (thing("crate", 380, 320), False),
        (thing("barrel", 455, 320), False),
        (thing("wall", 560, 200, 32, 240), True),
        (thing("barrel", 560, 320), True),
    ],
)
def test_it_does_not_fire_a_rocket_that_would_hurt_it(duel, ahead, safe):
    _, bot, _ = duel(3, (300, 320), (1200, 600), ahead)
    assert is_safe(bot, 0) == safe


def test_it_chooses_a_weapon_by_range(duel):
    rig, bot, dummy = duel(5, (300, 320), (800, 320))
    assert best_weapon(bot, 600) is ROCKETS
    for weapon in (NAILS, GRENADES, RAILGUN):
        bot.give_weapon(weapon)
    assert [best_weapon(bot, each) for each in (160, 270, 500)] == [GRENADES, NAILS, RAILGUN]
    rig.until(lambda: dummy.health < 100)
    assert bot.state.rounds(RAILGUN.number) < RAILGUN.ammo


def test_it_fetches_what_it_needs_most_first(server):
    things = thing("health", 340, 320), thing("armor", 920, 320)
    for health, first in ((20, "health"), (100, "armor")):
        rig = server("g_gametype 0; map room; addbot", *things)
        bot = rig.match.players[0].avatar
        bot.warp(Vec(640, 320))
        bot.health = health
        rig.until(lambda bot=bot, health=health: bot.health > health or bot.armor, ticks(4))
        assert ("armor" if bot.armor else "health") == first


@pytest.mark.slow
def test_the_best_skill_takes_four_frags_in_five_from_the_worst(server):
    rig = server("g_gametype 0; map conduit; addbot Best 5; addbot Worst 1").step(ticks(90))
    best, worst = (each.score.frags for each in rig.match.players)
    assert best >= 5 and best >= 4 * worst


@pytest.mark.slow
def test_one_seed_gives_one_match(server):
    first, again, other = (
        server("bot_minplayers 6; map template", seed=seed).step(ticks(10)).trace
        for seed in (1, 1, 2)
    )
    assert first == again != other
