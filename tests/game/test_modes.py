"""King of the hill, last one standing, and the end of winner stays on."""

import math

import pytest

import main
from engine.api import Vec, ticks
from game.mod import Attack, Stage, open_places
from game.modes.king_of_the_hill import STAY
from game.shared import configstrings as cs
from game.shared import stats
from game.shared.configstrings import read_summary
from tests.arenas import thing
from tests.game.test_match import frag

pytestmark = pytest.mark.slow

SHIPPED = sorted(path.stem for path in (main.ROOT / "maps").glob("*.tmx"))


def figures(rig):
    return cs.read_figures(rig.view().host.configstring)


def outcome(rig):
    match = rig.until(lambda: rig.view().match.stage is Stage.INTERMISSION).view().match
    return match.result, match.winners


def slay(rig, seat):
    rig.until(lambda: rig.avatar(seat)).avatar(seat).hurt(Attack(None, "test", 999), Vec(1, 0))
    return rig.step(2)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_map_has_open_floor_for_a_hill(new_rig, name):
    match = new_rig(dedicated=True).run(f"g_gametype 5; map {name}").match
    places = open_places(match.world, 84)
    assert len(places) >= 12 and not any(match.collision.blocked(each, 30) for each in places)
    assert max(math.dist(each, match.mode.hill.origin) for each in places) > 250


def test_open_floor_leaves_out_a_sealed_room_and_makes_do_in_a_cramped_one(room):
    world = room(
        thing("wall", 0, 240, 1280, 32), furniture=[thing("spawn", 100, 100)], before="g_gametype 0"
    ).match.world
    assert all(each.y < 240 for each in open_places(world, 60))
    assert len(open_places(world, 500)) >= 12


def test_only_a_player_alone_on_the_hill_scores(room):
    rig = room(seats=2, before="g_gametype 5; hilllimit 2")
    x, y = rig.match.mode.hill.origin
    rig.place(1, x - 30, y).step(70).place(2, x + 30, y).step(130)
    assert [rig.player(seat).score.points for seat in (1, 2)] == [1, 0]
    frag(rig, 2, 1)
    assert rig.player(2).score.points == 0 and outcome(rig) == ("Player 2 wins", (1,))


def test_a_bot_takes_the_hill_and_follows_it_when_it_moves(new_rig):
    rig = new_rig(dedicated=True).run("g_gametype 5; hilllimit 0; map foundry; addbot")
    hill, bot = rig.match.mode.hill, rig.match.players[0]
    first, held = hill.origin, rig.step(STAY - 10).match.players[0].score.points
    rig.step(ticks(10))
    assert held >= 10 and math.dist(first, hill.origin) > 300 and bot.score.points >= held + 3


def test_the_dead_and_the_late_watch_until_the_next_round(room):
    rig = room(seats=3, before="g_gametype 6; roundlimit 2").step(200)
    slay(rig.run("cl_seats 4; wait 10"), 1)
    assert rig.view().host.stat(stats.RESPAWNS) == stats.OUT
    rig.run("team spectator; wait 2; team free; wait 130; screenshot")
    assert not (rig.avatar(1) or rig.avatar(4)) and {rig.view(n).viewed_slot for n in (1, 4)} <= {
        1,
        2,
    }
    assert figures(rig) == {"round": 1, "alive": 2}
    slay(rig, 2).until(lambda: len(rig.match.avatars()) == 4).step(3)
    assert figures(rig) == {"round": 2, "alive": 4} and rig.view().viewed_slot == 0
    for seat in (1, 2, 4):
        slay(rig, seat)
    assert outcome(rig) == ("Player 3 wins", (2,))


def test_the_circle_ends_a_round_in_which_nobody_moves(room):
    rig = room(seats=2, before="g_gametype 6; roundlimit 1")
    rig.until(lambda: rig.match.referee.over, ticks(35))
    assert len(outcome(rig)[1]) == 1 and {each["weapon"] for each in rig.events("hit")} == {"zone"}
    assert len(rig.events("update", who=1, type="safe_zone")) == 1


def test_one_player_alone_respawns_and_wins_no_rounds(room):
    rig = slay(room(before="g_gametype 6"), 1).step(130)
    assert rig.avatar() and rig.match.scoring and rig.player().score.points == 0


def test_a_round_in_which_both_die_is_drawn(room):
    rig = room(seats=2, before="g_gametype 6").step(5)
    for avatar in rig.match.avatars():
        avatar.hurt(Attack(None, "test", 999), Vec(1, 0))
    rig.step(ticks(3) + 5)
    assert "Nobody survives" in rig.out and figures(rig)["alive"] == 2
    assert not any(each.score.points for each in rig.match.players)


def test_winner_stays_on_ends_with_a_champion(room):
    rig = room(seats=3, before="g_gametype 1; fraglimit 1; duellimit 2").step(3)
    frag(rig, 1, 2).until(lambda: rig.match.scoring)
    assert outcome(frag(rig, 1, 3)) == ("Player 1 is the champion", (0,))
    (table,) = rig.step(2).engine.frontend.ui.find("results").tables.pages[0]
    assert [list(line.figures) for line in table.lines] == [[2, 0], [0, 1], [0, 1]]


def test_the_timelimit_of_winner_stays_on_runs_across_duels_and_a_tie_plays_on(room):
    rig = room(seats=2, before="g_gametype 1; fraglimit 1; timelimit 0.11; g_intermission 1")
    frag(rig.step(3), 1, 2).until(lambda: rig.view().match.stage is Stage.SUDDEN_DEATH)
    frag(rig, 2, 1).until(lambda: rig.match.scoring)
    assert outcome(frag(rig, 2, 1)) == ("Player 2 is the champion", (1,))
    match = rig.match
    rig.until(lambda: rig.match is not match)


def test_the_hill_does_not_reach_through_a_wall(room):
    walls = (thing("wall", 64 * (row % 2 == 0), 64 + 96 * row, 576, 32) for row in range(4))
    spawns = thing("spawn", 32, 32), thing("spawn", 608, 416)
    rig = room(*walls, furniture=spawns, size=(640, 448), before="g_gametype 5")
    assert rig.match.mode.hill.origin == (320, 224)
    assert rig.place(1, 320, 144).step(200).player().score.points == 0
    assert rig.place(1, 390, 224).step(60).player().score.points == 1


def test_a_champion_who_died_in_an_earlier_duel_is_not_flawless(room):
    rig = room(seats=2, before="g_gametype 1; fraglimit 3; duellimit 2").step(3)
    frag(rig, 2, 1)
    for _ in range(6):
        frag(rig.until(lambda: rig.match.scoring), 1, 2)
    assert outcome(rig)[1] == (0,)
    awards = read_summary(rig.step(2).view().host.configstring).awards
    assert "flawless" not in [each.kind for each in awards]
