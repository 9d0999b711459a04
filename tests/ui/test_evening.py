"""The cup, and a whole evening on the couch, played with virtual pads."""

import pytest

from engine.api import TICK_RATE
from game.shared.configstrings import Stage, read_match
from tests.cgame.observe import texts
from tests.ui.devices import LEFT_X, RIGHT_TRIGGER

pytestmark = pytest.mark.slow

SMALL_MAPS = {"airlock", "atrium", "carousel", "lattice", "powder", "vestry"}


def until_play(desk):
    """Step until a match is under way, and return how many seconds that took."""
    rig, start = desk.rig, desk.ui.seconds
    strings = desk.ui.host.configstring
    rig.until(lambda: strings(0) and read_match(strings).stage is Stage.PLAY, 30 * TICK_RATE)
    return desk.ui.seconds - start


def win(desk, seat):
    """Give a seat's player, and their team, the points that win the match."""
    rig, mode = desk.rig, desk.rig.match.mode
    mode.award(rig.player(seat), mode.limit)
    mode.award_team(rig.player(seat).team, mode.limit)
    rig.until(lambda: desk.ui.seating.match_is_over).step(2)


def open_cup_menu(desk, pads):
    pads[0].tap("DOWN", "A")
    for pad in pads[1:]:
        pad.tap("A")
    for pad in pads:
        pad.tap("A")


def until_choice(desk, menu):
    desk.rig.until(lambda: desk.menu == menu and desk.ui.stack[-1].rows()[0].enabled, 900)


def test_an_evening(rig, desk, new_pad, monkeypatch):
    rig.run("ui_cupGoal 2; ui_cupMode 0")
    pads = one, two, three = new_pad(), new_pad(), new_pad()
    open_cup_menu(desk, pads)
    until_play(desk)
    assert desk.ui.host.shared_screen and desk.ui.host.seats() == [1, 2, 3]

    maps = [rig.cvar("mapname")]
    win(desk, 2)
    (four := new_pad()).fire()  # joins between rounds
    one.axis(RIGHT_TRIGGER, 1).tap("A", "B").axis(RIGHT_TRIGGER, -1)
    rig.until(lambda: desk.menu == "NextRoundMenu").step(40)
    (*pads, four)[desk.ui.stack[-1].seat - 1].tap("A")
    assert until_play(desk) < 4 and desk.menu is None and rig.player(4).playing
    maps.append(rig.cvar("mapname"))

    two.unplug()
    assert rig.step(2).session.paused
    two.plug()
    three.tap("START")
    desk.choose("Leave", "Leave seat").rig.step(5)
    assert [each.name for each in rig.match.players] == ["Player 1", "Player 2", "Player 4"]
    win(desk, 4)
    until_play(desk)
    maps.append(rig.cvar("mapname"))
    win(desk, 2)
    until_choice(desk, "PodiumMenu")
    assert len(set(maps) & SMALL_MAPS) == 3
    assert "PLAYER 2 WINS THE CUP" in texts(rig, monkeypatch)

    desk.choose("Change the game", "Single match").focus("Mode")
    while desk.row("Mode").value != "4":
        desk.tap("RIGHTARROW")
    four.tap("START")
    until_play(desk)
    assert (rig.cvar("mapname"), desk.ui.host.shared_screen) == ("foundry", False)
    four.axis(LEFT_X, 1)
    assert [rig.player(seat).command.move_x for seat in (1, 2, 4)] == [0, 0, 127]
    win(desk, 4)
    until_choice(desk, "ResultsMenu")
    assert [desk.evening.wins[f"Player {seat}"] for seat in (1, 2, 4)] == [0, 2, 1]
    assert "2  Player 2" in texts(rig, monkeypatch)

    desk.choose("Leave", "Leave").rig.step(3)
    left = [rig.cvar(each) for each in ("cl_screen", "cl_seats", "fraglimit", "timelimit")]
    assert left == ["split", "1", "20", "0"] and not rig.err


def test_from_launch_four_pads_play_a_cup_after_three_presses_each(rig, desk, new_pad):
    open_cup_menu(desk, [new_pad() for _ in range(4)])
    until_play(desk)
    assert desk.ui.seconds < 8 and desk.evening.cup and len(rig.match.players.playing()) == 4


def test_the_cup_waits_once_its_menu_is_touched_and_a_late_pad_still_gets_a_seat(desk, new_pad):
    one, two = new_pad(), new_pad()
    open_cup_menu(desk, [one])
    one.tap("DOWN", "UP")
    assert desk.rig.step(300) and desk.menu == "CupSetupMenu"
    two.tap("A")
    assert (desk.menu, desk.ui.seating.seated()) == ("LobbyMenu", [1, 2])


def test_a_mixed_cup_changes_mode_and_keeps_its_bots(rig, desk, new_pad):
    rig.run("ui_cupMode mixed; ui_cupMutator mixed; ui_cupGoal 5")
    open_cup_menu(desk, [new_pad()])
    modes, names = set(), set()
    for _ in range(3):
        until_play(desk)
        modes.add(rig.cvar("g_gametype"))
        names |= {each.name for each in rig.match.players}
        win(desk, 1)
    assert (len(modes), len(names), desk.evening.cup.wins["Player 1"]) == (3, 4, 3)
    assert not rig.err


def test_another_map_ends_the_cup_and_a_restart_does_not(rig, desk, new_pad):
    open_cup_menu(desk, [new_pad(), new_pad()])
    until_play(desk)
    assert rig.run("map_restart; wait 40") and desk.evening.cup
    assert rig.run("map foundry; wait 40") and not desk.evening.cup


def test_the_pause_menu_changes_the_game_and_keeps_the_seats_and_the_number_of_bots(desk):
    rig = desk.rig.run("g_gametype 0; cl_seats 2; map foundry; addbot; wait 2")
    desk.tap("ESCAPE").choose("Match", "Change the game").focus("Map").tap("RIGHTARROW").choose(
        "Start"
    )
    rig.step(2)
    rig.until(lambda: rig.shell.queue.idle).step(3)
    assert rig.cvar("mapname") == "glasshouse"
    assert [each.is_bot for each in rig.match.players] == [False, False, True]


def test_a_rung_that_is_changed_from_the_pause_menu_is_no_longer_the_ladders(desk):
    rig = desk.rig.run("ladder 1; wait 3")
    assert rig.cvar("ui_soloMatch")
    desk.tap("ESCAPE").choose("Match", "Change the game", "Start")
    assert not rig.step(3).cvar("ui_soloMatch") and not rig.err


@pytest.mark.parametrize("before", ["a cup", "a rung"])
def test_a_single_match_has_the_players_own_limits_and_not_those_of(before, rig, desk, new_pad):
    rig.run("g_gametype 0; ui_cupMode 0; fraglimit 30; timelimit 15")
    if before == "a cup":
        open_cup_menu(desk, [new_pad(), new_pad()])
    else:
        rig.run("ladder 1")
    until_play(desk)
    assert rig.cvar("fraglimit") != "30" and rig.cvar("timelimit") != "15"
    desk.ui.open("match", 1)
    assert (desk.row("Frags").value, desk.row("Time").value) == ("30", "15")
    desk.choose("Start").rig.step(5)
    assert (rig.cvar("fraglimit"), rig.cvar("timelimit")) == ("30", "15")


@pytest.mark.parametrize(
    "path",
    [
        ("Play", "Ladder"),
        ("Play", "Single match", "Start"),
        ("X-ray", "X-ray"),
    ],
)
def test_leaving_a_menus_match_gives_the_player_every_setting_back(rig, desk, path):
    rig.run("g_mutators vampire; bot_minplayers 7; g_intermission 5; g_roster Ada,Bo; bot_skill 4")
    before = {(each.seat, each.name): each.string for each in rig.shell.cvars}
    desk.choose(*path).rig.step(10)
    assert rig.cvar("sv_running") == "1"
    assert rig.cvar("bot_minplayers") != "7"
    desk.ui.open("pause")
    desk.choose("Leave", "Leave").rig.step(3)
    after = {(each.seat, each.name): each.string for each in rig.shell.cvars}
    assert {name for (seat, name), value in after.items() if before[seat, name] != value} <= {
        "cl_viewSpan"  # which the front end keeps
    }


def test_a_match_that_follows_a_rung_has_the_players_own_bots_and_friendly_fire(rig, desk):
    rig.run("bot_skill 4; g_friendlyFire 1; ladder 4; wait 3")
    desk.tap("ESCAPE").choose("Match", "Change the game")
    assert (desk.row("Bot skill").value, desk.row("Friendly fire").value) == ("4", "1")
    desk.choose("Start").rig.step(5)
    assert (rig.cvar("bot_skill"), rig.cvar("g_friendlyFire")) == ("4", "1")
