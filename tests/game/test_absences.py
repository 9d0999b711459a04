"""Changing team, watching, leaving and coming back gain a player nothing.

test_random_absences.py checks the same of random play in every mode.
"""

import pytest

from engine.api import Vec
from game.entities.player import RESPAWN_DELAY
from game.entities.props import Barrel
from game.mod import ROCKETS, Attack, Team
from game.shared import configstrings as cs
from game.shared.configstrings import read_summary
from tests.arenas import thing
from tests.game.test_match import frag, standings
from tests.game.test_modes import figures, outcome
from tests.game.test_survival import drones

pytestmark = pytest.mark.slow

EAST = Vec(1, 0)
# Seat 2 goes, and comes back.
WATCH = "seat 2 team spectator; wait 2; seat 2 team blue; wait 2"
LEAVE = "cl_seats 1; wait 5; cl_seats 2; wait 2"
RENAME = "cl_seats 1; wait 5; seat 2 name Stranger; cl_seats 2; wait 2"
trips = pytest.mark.parametrize("trip", [WATCH, LEAVE, RENAME], ids=["watch", "leave", "rename"])


def hurt(rig, seat, damage, by=None):
    rig.avatar(seat).hurt(Attack(by and rig.player(by), "rocket", damage), EAST)
    return rig


# Lives.


def test_watching_in_a_wave_costs_a_life_and_heals_nobody(room):
    rig = room(before="g_gametype 7")
    rig.until(lambda: rig.avatar().health < 100).run("team spectator; wait 2; team free; wait 5")
    assert figures(rig)["lives"] == 2
    assert not rig.avatar()
    assert rig.step(RESPAWN_DELAY).avatar()


@trips
def test_a_life_goes_on_as_it_was_left(room, trip):
    rig = room(seats=2, before="g_gametype 0; g_spawnShield 9").place(2, 700, 300).fire(90, seat=2)
    back = hurt(rig, 2, 100, by=2).step(20).run(trip).avatar(2)
    assert (back.health, back.ammo(ROCKETS), back.shielded) == (60, 14, False)
    assert back.state.cooldown
    assert back.origin.x > 700, "it was not taken to a spawn"
    assert rig.player(2).score == cs.Score()
    assert rig.run("seat 2 kill; wait 130").avatar(2).health == 100


@trips
@pytest.mark.parametrize("mode", [0, 3])
def test_a_life_that_is_left_under_fire_is_the_attackers_frag(room, trip, mode):
    rig = hurt(room(seats=2, before=f"g_gametype {mode}"), 2, 30, by=1).step(60).run(trip)
    assert (rig.player(1).score.frags, rig.player(2).score.deaths) == (1, 1)
    assert not rig.avatar(2)


@pytest.mark.parametrize(("aim", "frags"), [(0, 1), (40, 0)])
def test_a_rocket_cannot_be_dodged_by_watching(room, aim, frags):
    rig = room(seats=2, before="g_gametype 0").place(1, 200, 300).place(2, 900, 300)
    assert rig.fire(aim).step(10).run(WATCH).player(1).score.frags == frags


def test_a_drone_cannot_be_dodged_by_watching(room):
    rig = room(before="g_gametype 7")
    rig.until(lambda: any((it.origin - rig.avatar().origin).length < 200 for it in drones(rig)))
    assert rig.avatar().health == 100
    assert figures(rig.run("team spectator; wait 3"))["lives"] == 2


@trips
def test_a_wait_and_a_negative_score_are_kept(room, trip):
    rig = room(seats=2, before="g_gametype 0").run("seat 2 kill; wait 2")
    due = rig.player(2).respawn_tick
    assert rig.run(trip).until(lambda: rig.avatar(2)).tick == due
    assert rig.view(2).player(1).score == cs.Score(points=-1, deaths=1)


def test_a_guest_who_reconnects_keeps_a_negative_score(lan):
    net = lan("g_gametype 0")
    guest = net.run(net.join(), "kill; wait 10; disconnect; wait 10; reconnect; wait 10")
    assert guest.view().player(0).score == cs.Score(points=-1, deaths=1)


@trips
def test_nobody_gets_a_second_life_in_a_round(room, trip):
    rig = room(seats=4, before="g_gametype 6").step(5)
    trip = trip.replace("cl_seats 1", "seat 2 cl_vacant 1").replace(
        "cl_seats 2", "seat 2 cl_vacant 0"
    )
    assert not hurt(rig, 2, 999).run(trip).step(RESPAWN_DELAY + 10).avatar(2)


@trips
def test_no_other_random_weapon_is_drawn(room, trip):
    rig = room(seats=2, before="g_gametype 0; g_mutators randomweapons")
    assert len({rig.run(trip).avatar(2).weapon for _ in range(6)}) == 1


def test_a_wave_is_no_weaker_for_a_player_who_watched_it_start(room):
    rig = room(seats=2, before="g_gametype 7").run("seat 2 team spectator")
    alone = figures(rig.until(lambda: drones(rig)).step(2))["drones"]
    assert (alone, figures(rig.run("seat 2 team free; wait 3"))["drones"]) == (40, 64)


# Shots.


@pytest.mark.parametrize("way", ["team blue", "team spectator", "cl_vacant 1"])
@pytest.mark.parametrize("weapon", ["rocket", "nail", "grenade"])
def test_a_shot_does_not_outlive_its_shooters_team(room, way, weapon):
    rig = room(seats=2, before="g_gametype 3").run("seat 2 team red; wait 5; give all; wait 2")
    rig.run(f"weapon {weapon}; wait 15").place(1, 200, 400).place(2, 560, 400)
    rig.fire(0).step(3).run(f"{way}; wait 180")
    assert rig.events("spawn", type=weapon)
    assert not rig.events("hit")
    assert rig.seat(2).configstrings[cs.CS_TEAM_SCORES] == "0 0"


def test_nor_does_a_barrel_that_they_have_lit(room):
    rig = room(thing("barrel", 600, 400), seats=2, before="g_gametype 3").run("seat 2 team red")
    rig.step(2).place(2, 640, 400)
    (barrel,) = (each for each in rig.match.entities if isinstance(each, Barrel))
    barrel.hurt(Attack(rig.player(1), "rail", 30), -EAST)
    assert not rig.run("team blue; wait 30").events("hit")


# Wins.


@pytest.mark.parametrize(
    ("script", "winners"),
    [
        ("team blue; wait 600", (1,)),
        ("team spectator; wait 2; team blue; wait 600", (1,)),
        ("seat 2 team spectator; wait 300; seat 2 team blue; wait 2", ()),
        (WATCH, (1,)),
        ("cl_seats 3; wait 5; seat 3 team blue; wait 30", (1,)),
    ],
)
def test_a_teams_win_is_for_those_who_played_for_it(room, script, winners):
    rig = frag(room(seats=2, before="g_gametype 3; fraglimit 2").step(60), 2, 1).run(script)
    rig.match.mode.award_team(Team.BLUE, 1)
    assert outcome(rig) == ("Blue wins", winners)


def test_a_late_arrival_shares_the_win_of_the_side_that_they_are_given(room):
    rig = room(seats=2, before="g_gametype 3; fraglimit 1").run("wait 300; cl_seats 3; wait 10")
    assert outcome(frag(rig, 1, 2)) == ("Red wins", (0, 2))


def test_a_leader_cannot_watch_the_time_run_out(room):
    rig = frag(room(seats=2, before="g_gametype 0; timelimit 0.05"), 1, 2)
    rig.run("team spectator; wait 160; team free; wait 60")
    assert rig.match.referee.state.stage is cs.Stage.SUDDEN_DEATH


def test_the_waves_cannot_be_outlasted_by_watching(room):
    rig = room(before="g_gametype 7; timelimit 0.1").step(185)
    rig.run("team spectator; wait 150; team free")
    assert outcome(rig) == ("Time is up in wave 1", ())


@pytest.mark.parametrize("way", ["seat 2 team spectator", "seat 2 cl_vacant 1"])
@pytest.mark.parametrize(("seats", "roster"), [(2, ""), (3, ""), (2, "Ann, Bo, Cy")])
def test_walking_out_of_a_duel_while_behind_loses_it(room, way, seats, roster):
    rig = frag(room(seats=seats, before=f'g_gametype 1; g_roster "{roster}"').step(3), 1, 2)
    rig.run(f"{way}; wait 5; seat 2 cl_vacant 0; wait 5; seat 2 team free; wait 5")
    records = [each[1:] for each in standings(rig)]
    assert (records[0], records[-1]) == ((1, 0), (0, 1))
    assert len(rig.until(lambda: rig.match.scoring).match.avatars()) == 2


def test_whoever_gets_a_winners_slot_at_the_results_gets_no_win_or_award(room):
    rig = room(seats=2, before="g_gametype 0; fraglimit 3; g_intermission 60")
    for _ in range(3):
        frag(rig, 2, 1)
    assert read_summary(rig.view().host.configstring).awards
    rig.run(RENAME)
    assert rig.view().match.winners == ()
    assert not read_summary(rig.view().host.configstring).awards


def test_a_guest_who_reconnects_gets_their_side_back_and_shares_its_win(lan):
    net = lan("g_gametype 3; fraglimit 2")
    for name in ("Ann", "Bo"):
        net.join(f"name {name}")
    cy, match = net.join("name Cy"), net.server.match
    match.mode.award_team(Team.RED, 1)
    net.run(cy, "wait 60; reconnect; wait 10")
    match.mode.award_team(Team.RED, 1)
    assert net.step(2).server.match.referee.state.winners == (0, 2)


@pytest.mark.parametrize(("wait", "winners"), [(10, (0, 2)), (700, (0,))])
def test_a_late_arrival_may_choose_a_side_at_first(room, wait, winners):
    rig = frag(room(seats=2, before="g_gametype 3; fraglimit 2").step(60), 1, 2)
    rig.run(f"cl_seats 3; wait {wait}; seat 3 team red; wait 800")
    assert outcome(frag(rig, 1, 2)) == ("Red wins", winners)


def test_a_friend_at_another_seat_neither_gets_nor_clears_a_players_record(room):
    rig = room(seats=2, before="g_gametype 0").run("seat 2 kill; wait 2; seat 2 cl_vacant 1")
    assert rig.run("wait 5; cl_seats 3; wait 5").player(3).score == cs.Score()
    assert rig.run("seat 2 cl_vacant 0; wait 5").player(2).score.points == -1


def test_a_friend_who_takes_over_a_seat_gets_none_of_its_duels(room):
    rig = frag(room(seats=2, before="g_gametype 1; fraglimit 1").step(3), 2, 1)
    assert standings(rig)[0][1] == 1
    assert [wins for _, wins, _ in standings(rig.run(RENAME).step(5))] == [0, 0]


def test_a_champion_cannot_watch_the_time_run_out(room):
    rig = room(seats=2, before="g_gametype 1; fraglimit 1; duellimit 0; timelimit 0.3").step(3)
    for _ in range(2):
        frag(rig.until(lambda: rig.match.scoring), 1, 2)
    rig.run("team spectator; wait 1100; team free; wait 5").until(lambda: rig.match.scoring)
    assert outcome(frag(rig, 2, 1)) == ("Player 2 is the champion", (1,))


@pytest.mark.parametrize(("mode", "team"), [(6, "free"), (3, "red")])
def test_nor_can_a_leader_between_rounds_or_the_whole_of_a_leading_team(room, mode, team):
    rig = room(seats=2, before=f"g_gametype {mode}; roundlimit 0; timelimit 0.2").step(5)
    frag(rig, 1, 2).run(f"wait {30 if mode == 6 else 400}; team spectator")
    rig.until(lambda: rig.tick == 700, 1000).run(f"team {team}; wait 300")
    assert not rig.match.referee.over


def test_a_team_keeps_its_lead_while_any_of_it_plays(room):
    rig = frag(room(seats=3, before="g_gametype 3; timelimit 5").step(5), 1, 2)
    assert rig.run("team spectator; wait 5").match.mode.scores[Team.RED] == 1
