"""A cup's arc: its variants and who chooses them, match point, the tally and the podium."""

from random import Random

import pygame
import pytest

import main
from game.match import Attack, Hooks
from game.shared.catalogue import Mutator
from game.shared.modes import FREE_FOR_ALL, KING_OF_THE_HILL
from tests.bench.cup import REPLAY_TIME
from tests.cgame.observe import lettering, texts
from tests.ui.devices import Desk
from tests.ui.test_evening import open_cup_menu, until_choice, until_play
from ui.couch.cup import Cup

pytestmark = pytest.mark.slow


def start(desk, new_pad, players=3, settings=""):
    desk.rig.run(settings)
    open_cup_menu(desk, pads := [new_pad() for _ in range(players)])
    until_play(desk)
    return pads


def end_round(desk, *seats):
    """Declare the winners, and wait until the screen after the tally takes input."""
    rig = desk.rig
    rig.match.referee.finish("Over", [rig.player(seat).slot for seat in seats])
    rig.until(lambda: desk.menu).step(40)
    return desk.ui.stack[-1]


def win_round(desk, pads, *seats):
    pads[end_round(desk, *seats).seat - 1].tap("A")
    desk.rig.step(3)
    until_play(desk)


def default_cup(desk, seed=1):
    desk.ui.open("cup")
    return Cup(desk.ui.stack[-1].rules(), desk.ui.catalogue, Random(seed))


def test_last_place_alone_chooses_the_next_round_from_three(rig, desk, new_pad):
    one, two, three = pads = start(desk, new_pad)
    assert (rig.cvar("g_gametype"), rig.cvar("g_mutators")) == ("0", "")
    win_round(desk, pads, 3)
    choice = end_round(desk, 1)
    assert (choice.chooser.name, len(set(choice.offers))) == ("Player 2", 3)
    one.tap("LEFT", "A", "B")
    three.fire()
    assert (desk.menu, choice.focus) == ("NextRoundMenu", 1)
    two.tap("RIGHT").fire()
    until_play(desk)
    map, mode, mutator = choice.offers[2]
    played = [rig.cvar(each) for each in ("mapname", "g_gametype", "g_mutators")]
    assert played == [map, str(mode.number), mutator.name if mutator else ""]


def test_the_second_player_on_a_keyboard_chooses_with_their_own_keys(rig, desk):
    desk.choose("Couch").tap("SPACE", ".", "SPACE", ".")
    until_play(desk)
    choice = end_round(desk, 1)
    desk.tap("d", "SPACE", "ENTER", "LEFTARROW", ".")
    assert desk.evening.cup.round == choice.offers[0]


def test_the_choice_makes_itself_in_time_but_waits_for_the_pause_menu(rig, desk, new_pad):
    one, _ = start(desk, new_pad, 2)
    choice = end_round(desk, 1)
    one.tap("START")
    assert rig.step(700) and desk.choose("Resume").menu == "NextRoundMenu"
    assert 9 < until_play(desk) < 12
    assert desk.evening.cup.rounds[1:] == [choice.offers[1]]


def test_a_bot_that_is_last_chooses_by_itself(rig, desk, new_pad):
    start(desk, new_pad, 1)
    assert end_round(desk, 1).chooser.skill
    assert until_play(desk) < 5


def test_the_offers_differ_and_no_mode_comes_twice_running(desk):
    cup = default_cup(desk)
    for _ in range(30):
        offers = cup.offers()
        assert len({each.mode for each in offers} - {cup.round.mode}) == 3
        assert len({each.mutator for each in offers}) == 3
        assert all(each.mode.suits(cup.rules.maps[each.map]) for each in offers)
        cup.rounds.append(cup.random.choice(offers))
    assert {each.mode for each in cup.rounds} == set(cup.rules.modes)


def test_match_point_is_played_without_teams(desk):
    cup = default_cup(desk)
    assert any(each.mode.teams for _ in range(9) for each in cup.offers())
    cup.wins.add(["Ada"] * (cup.rules.goal - 1))
    assert not any(each.mode.teams for _ in range(9) for each in cup.offers())


@pytest.mark.parametrize(
    ("setting", "bots", "goal"), [("0", 1, 5), ("0", 2, 4), ("0", 3, 4), ("3", 1, 3)]
)
def test_two_players_need_a_round_more_unless_the_goal_is_set(rig, desk, setting, bots, goal):
    rig.run(f"ui_cupGoal {setting}; ui_open cup")
    desk.row("Bots").choose(bots)
    assert desk.ui.stack[-1].rules().goal == goal


def test_the_rounds_of_a_long_cup_are_shorter(desk):
    cup, minutes = default_cup(desk), []
    for _ in range(9):
        minutes.append(float(cup.match_rules().cvars["timelimit"]))
        cup.rounds.append(cup.offers()[0])
    assert minutes == [1] * 7 + [0.5] * 2


def test_a_mods_mutator_is_offered_but_not_with_a_mode_that_it_excludes(new_rig):
    fog = Mutator("fog", "Fog", "It is foggy.", {KING_OF_THE_HILL.number: "no hill shows"})
    modules = main.load_modules()
    modules.game.registry.mutator(fog, Hooks)
    cup = default_cup(Desk(new_rig(modules=modules)))
    cup.rounds[0] = cup.round._replace(mode=cup.rules.modes[1])
    modes = {each.mode for _ in range(60) for each in cup.offers() if each.mutator is fog}
    assert FREE_FOR_ALL in modes
    assert KING_OF_THE_HILL not in modes


def test_match_point_is_announced_and_stays_on_the_screen(rig, desk, new_pad, monkeypatch):
    pads = start(desk, new_pad, 2, "ui_cupGoal 3")
    win_round(desk, pads, 2)
    assert not any("MATCH POINT" in each for each in texts(rig, monkeypatch))
    heard = []
    monkeypatch.setattr(desk.ui, "play_sound", heard.append)
    pads[end_round(desk, 2).seat - 1].tap("A")
    assert {"MATCH POINT", "Player 2 can win the cup"} <= set(texts(rig.step(10), monkeypatch))
    until_play(desk)
    assert "MATCH POINT: PLAYER 2" in texts(rig, monkeypatch)
    assert heard.count("match_point") == 1


def test_crowns_go_with_a_player_who_makes_a_profile_or_takes_a_new_name(rig, desk, new_pad):
    pads = start(desk, new_pad, 2)
    wins = desk.evening.cup.wins
    win_round(desk, pads, 2)
    rig.run("seat 2 name Bee; wait 5")
    assert (wins["Player 2"], wins["Bee"]) == (0, 1)
    pads[1].tap("START")
    desk.choose("Players", "Seats")
    pads[1].tap("Y", "A")
    desk.choose("New profile").type("Bo").tap("ENTER")
    pads[1].tap("START")
    assert rig.step(5) and (wins["Bee"], wins["Bo"]) == (0, 1)


def test_crowns_stay_with_a_profile_when_its_pad_is_handed_on(rig, desk, new_pad):
    pads = start(desk, new_pad, 2)
    seating, wins = desk.ui.seating, desk.evening.cup.wins
    ada, bo = (seating.profiles.find_or_create(name, 2) for name in ("Ada", "Bo"))
    seating.pick_profile(2, ada)
    win_round(desk, pads, 2)
    seating.pick_profile(2, bo)
    assert rig.step(5).player(2).name == "Bo"
    assert (wins["Ada"], wins["Bo"]) == (1, 0)


def test_the_replay_takes_as_long_as_the_benchmark_counts(rig, desk, new_pad):
    start(desk, new_pad, 2)
    rig.step(90).match.mode.award(rig.player(1), rig.match.mode.limit - 1)
    rig.avatar(2).drop_shield()
    rig.avatar(2).hurt(Attack(rig.player(1), "rocket", 1000), rig.avatar(2).aim)
    began = rig.until(lambda: desk.menu == "ReplayScreen") and desk.ui.seconds
    rig.until(lambda: not desk.menu)
    assert desk.ui.seconds - began == pytest.approx(REPLAY_TIME, abs=0.2)


def test_the_podium_can_be_photographed_without_its_buttons(
    rig, desk, new_pad, tmp_path, monkeypatch
):
    start(desk, new_pad, 4, "ui_cupGoal 1")
    end_round(desk, 3)
    until_choice(desk, "PodiumMenu")
    assert {"PLAYER 3 WINS THE CUP", "Player 4", "Another cup"} <= set(texts(rig, monkeypatch))
    desk.tap("RIGHTARROW", "RIGHTARROW", "ENTER")
    (path,) = (tmp_path / "screenshots").iterdir()
    photo = pygame.surfarray.array3d(pygame.image.load(path))
    assert not lettering(photo[:, -70:]).any()
    assert lettering(desk.picture()[:, -70:]).any()
    desk.choose("Another cup")
    until_play(desk)
    assert not desk.evening.cup.wins.most
