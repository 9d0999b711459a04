"""Several people at one machine, who use only their keyboards and pads."""

from random import Random

import pytest

from engine.api import SEATS
from engine.frontend.devices.pads import Gamepad
from game.shared.configstrings import Stage, read_players, read_standings
from tests.ui.devices import LEFT_X, LEFT_Y, RIGHT_TRIGGER, RIGHT_X, RIGHT_Y
from ui.menus.controls import UnboundNotice

pytestmark = pytest.mark.slow


def players(desk):
    return read_players(desk.ui.host.configstring)


def until_playing(rig):
    rig.step(2).until(lambda: rig.session.seats.taken and rig.shell.queue.idle)
    rig.until(lambda: not rig.match.referee.state.frozen).step(5)


def start_with_two_pads(desk, new_pad):
    """A single match, with the menus' defaults."""
    one, two = new_pad(), new_pad()
    one.tap("DOWN", "A")
    two.tap("A", "START")
    one.tap("START", "DOWN", "A", "START")
    until_playing(desk.rig)
    return one, two


def test_from_launch_through_the_lobby_to_four_seats_and_a_rematch(rig, desk, new_pad):
    one, two = new_pad(), new_pad()
    desk.choose("Couch")
    one.fire()
    desk.tap("SPACE", ".")
    two.fire()
    two.tap("Y", "A", "A", "A", "RIGHT", "A", "START", "START")  # names a profile on the grid
    one.tap("START")
    desk.tap("SPACE")
    assert desk.menu == "LobbyMenu"
    desk.tap(".")
    desk.choose("Single match").focus("Mode").tap("LEFTARROW").focus("Frags").tap(
        *["LEFTARROW"] * 5
    )
    desk.focus("Time").tap("RIGHTARROW")
    one.tap("START")
    until_playing(rig)

    assert (rig.cvar("g_gametype"), rig.cvar("fraglimit"), rig.cvar("timelimit")) == ("3", "1", "2")
    assert [rig.player(seat).team for seat in (1, 2, 3, 4)] == ["red", "blue", "red", "blue"]
    assert sorted(each.name for each in players(desk)) == ["Player 1", "Player 2", "Player 3", "ab"]
    one.axis(LEFT_X, -1)
    two.axis(LEFT_Y, 1)
    desk.down("d").down("UPARROW").rig.step(2)
    moves = [rig.player(seat).command[1:3] for seat in (1, 2, 3, 4)]
    assert moves == [(-127, 0), (127, 0), (0, -127), (0, 127)]
    one.axis(LEFT_X, 0)
    two.axis(LEFT_Y, 0)
    desk.up("d").up("UPARROW")

    # Firing at a wall from close by costs a life, and so a point and the match.
    rig.shell.cvars.set("timelimit", "0.01")
    one.axis(LEFT_Y, -1).axis(RIGHT_Y, -1).axis(RIGHT_TRIGGER, 1)
    rig.until(lambda: desk.menu == "ResultsMenu", 1500)
    assert rig.cvar("cl_paused") == "0"
    one.axis(LEFT_Y, 0).axis(RIGHT_TRIGGER, -1)
    rig.step(70)
    two.tap("A")
    until_playing(rig)
    assert desk.menu is None and rig.match.referee.state.stage is Stage.PLAY
    assert [each.score.deaths for each in players(desk)] == [0] * 4
    assert not rig.err


def test_an_unplugged_pad_pauses_and_gets_its_seat_back(rig, desk, new_pad):
    one, two = start_with_two_pads(desk, new_pad)
    rig.run("seat 2 kill; wait 3")
    player, score = rig.player(2), rig.player(2).score
    two.axis(RIGHT_TRIGGER, 1).axis(LEFT_X, 1)
    two.unplug()
    rig.step(2)
    assert rig.session.paused and "Seat 2, Player 2" in desk.ui.stack[-1].message

    two.plug()
    one.axis(LEFT_Y, 1).axis(LEFT_Y, 1)
    assert not rig.session.paused and (rig.player(2), rig.player(2).score) == (player, score)
    assert (player.command.buttons, player.command.move_x) == (0, 0)
    assert rig.player(1).command.move_y == 127
    two.axis(RIGHT_TRIGGER, 1)
    assert player.command.buttons and not rig.player(1).command.buttons


@pytest.mark.parametrize("order", [1, -1])
def test_two_unplugged_pads_of_one_model_go_back_to_their_own_seats(rig, desk, new_pad, order):
    one, two = start_with_two_pads(desk, new_pad)
    for pad in (one, two):
        pad.unplug()
        rig.step(2)
    for pad in (one, two)[::order]:
        pad.plug()
    for pad, name in ((two, "Player 2"), (one, "Player 1")):
        assert rig.session.paused and name in desk.ui.stack[-1].message
        pad.tap("X")
    one.axis(LEFT_X, 1)
    two.axis(LEFT_X, -1)
    assert [rig.player(seat).command.move_x for seat in (1, 2)] == [127, -127]


def test_a_spare_pad_takes_an_unplugged_ones_seat_but_another_players_does_not(rig, desk, new_pad):
    one, two = start_with_two_pads(desk, new_pad)
    spare = new_pad()
    two.unplug()
    one.tap("X")
    assert rig.session.paused
    spare.tap("X").axis(LEFT_X, 1)
    assert rig.player(2).command.move_x == 127 and desk.ui.seating.seated() == [1, 2]


def test_after_unbindall_a_pad_is_told_how_to_reset_its_controls_and_can(rig, desk, new_pad):
    notice = next(each for each in desk.ui._overlays if isinstance(each, UnboundNotice))
    pad = new_pad()
    assert rig.run("map foundry; wait 40") and not notice.lines
    rig.run("unbindall; wait 40")
    assert "no key to fire or move" in notice.lines[0]
    pad.tap("A")
    assert rig.step(40) and "no button to fire." in notice.lines[0]
    pad.tap("START")
    desk.choose("Settings", "Controls", "Reset all", "Reset").ui.close_all()
    assert rig.step(40) and not notice.lines


def test_drift_and_a_resting_trigger_move_fire_and_bind_nothing(rig, desk, new_pad):
    pad = new_pad()
    for axis in (LEFT_X, LEFT_Y, RIGHT_X, RIGHT_Y):
        pad.axis(axis, 0.1)
    assert desk.ui.stack[-1].row_list.focused.label == "Play"
    rig.run("map foundry; wait 3")
    assert rig.player().command[1:5] == (0, 0, 0, 0)

    pad.tap("START")
    desk.choose("Settings", "Controls").focus("Device").tap("RIGHTARROW", "RIGHTARROW")
    desk.choose("Railgun")
    pad.axis(LEFT_X, 0.12).axis(RIGHT_TRIGGER, -0.95)
    assert desk.menu == "KeyPrompt"
    pad.tap("B")
    assert rig.shell.binds.of(1)["PAD0_B"] == "weapon rail"


def test_the_right_stick_aims_and_the_aim_stays(rig, desk, new_pad):
    pad = new_pad()
    rig.run("map foundry")
    pad.axis(RIGHT_Y, 1).axis(RIGHT_Y, 0).axis(LEFT_X, 1)
    assert rig.player().command.degrees == 90


def test_the_esc_menu_acts_for_the_seat_that_opened_it(rig, desk, new_pad):
    _, two = start_with_two_pads(desk, new_pad)
    two.tap("START", "DOWN", "A", "A", "A")
    rig.step(3)
    assert (rig.player(1).team, rig.player(2).team, desk.menu) == ("red", "red", None)


def test_joining_and_leaving_mid_match_with_a_bot_filling_in(rig, desk, new_pad):
    _, two = start_with_two_pads(desk, new_pad)

    def bots():
        return sum(bool(each.skill) for each in players(desk))

    assert bots() == 2
    new_pad().fire()
    rig.step(10)
    assert (desk.ui.host.seats(), bots()) == ([1, 2, 3], 1)

    third = rig.player(3)
    two.tap("START")
    desk.choose("Leave", "Leave seat").rig.step(10)
    assert (desk.ui.host.seats(), bots()) == ([1, 3], 2) and rig.player(3) is third
    two.fire()
    rig.step(10)
    assert (desk.ui.host.seats(), bots()) == ([1, 2, 3], 1) and rig.player(2).playing


def test_a_seat_left_or_a_team_chosen_at_the_results_counts_in_the_next_match(rig, desk, new_pad):
    one, two = start_with_two_pads(desk, new_pad)
    new_pad().fire()
    rig.step(10).match.referee.finish("Red wins")
    rig.step(70)
    one.tap("START", "DOWN", "A", "A", "DOWN", "A")
    rig.step(70)
    two.tap("START")
    desk.choose("Leave", "Leave seat").rig.step(70)
    desk.choose("Rematch")
    until_playing(rig)
    assert rig.player(1).team == "blue" and "Player 2" not in [each.name for each in players(desk)]
    assert desk.ui.host.seats() == [1, 3] and not rig.err


def test_later_seats_move_up_when_a_player_leaves_the_lobby(rig, desk, new_pad):
    pad = new_pad()
    desk.choose("Couch")
    pad.fire()
    desk.tap(".")
    pad.tap("B")
    assert desk.ui.seating.seated() == [1]
    assert (rig.cvar("in_keyboard"), rig.cvar("name")) == ("2", "Player 1")
    desk.tap("ESCAPE")
    assert (desk.menu, rig.cvar("in_keyboard"), rig.cvar("in_pad")) == ("MainMenu", "1", "1")


def test_a_player_who_moves_up_a_seat_keeps_their_card(rig, desk):
    rig.run("seat 2 name Bo; seat 2 cg_aimAssist 0")
    desk.choose("Couch").tap("SPACE", ".", "TAB", "w", "w", "SPACE")
    assert desk.ui.seating.seated() == [1]
    assert (rig.cvar("name"), rig.cvar("cg_aimAssist")) == ("Bo", "0")
    assert (rig.cvar("name", 2), rig.cvar("cg_aimAssist", 2)) == ("Player 2", "1")


def test_a_control_lights_up_in_the_lobby(desk):
    desk.choose("Couch").tap(".")
    dark = desk.picture()
    lit = desk.down(",").picture()
    first_card = slice(0, dark.shape[0] // 4)
    assert (dark != lit)[first_card].any()
    assert (desk.up(",").picture() == dark)[first_card].all()


def test_trying_the_controls_on_a_card_changes_nothing(rig, desk, new_pad):
    pad = new_pad()
    desk.choose("Couch").tap("SPACE", ".")
    pad.fire()
    desk.picture()
    before = {
        seat: [(it.name, it.string) for it in rig.shell.cvars.visible_to(seat)] for seat in SEATS
    }
    moves, random = (
        ["w", "a", "s", "d", "UPARROW", "DOWNARROW", "LEFTARROW", "RIGHTARROW"],
        Random(1),
    )
    for _ in range(40):
        desk.tap(random.choice([*moves, "e", "/", "c", "SHIFT"]))
        pad.tap(random.choice(["UP", "DOWN", "LEFT", "RIGHT", "X", "A"]))
    desk.down("w").down("d").tap("SPACE").click(150, 320).click(150, 380).up("w").up("d")
    desk.down("UPARROW").tap(".").up("UPARROW").click(150, 320)
    for seat in SEATS:
        assert [(it.name, it.string) for it in rig.shell.cvars.visible_to(seat)] == before[seat]
    assert desk.menu == "LobbyMenu"
    assert desk.down(",").tap("SPACE").up(",").tap(".").menu == "CupSetupMenu"


def test_mouse_aim_that_a_card_turned_off_comes_back_in_the_settings(rig, desk):
    desk.choose("Couch").tap("SPACE", "TAB", "s", "s", "s", "s", "d")
    assert rig.cvar("in_mouse") == "0"
    desk.tap("ESCAPE").choose("Settings", "Player", "Mouse aim")
    assert rig.cvar("in_mouse") == "1"


def test_winner_stays_on_for_people_named_in_the_menus(rig, desk):
    desk.choose("Couch").tap("SPACE", ".", "SPACE", ".").choose("Single match")
    desk.focus("Mode").tap("LEFTARROW", "LEFTARROW").choose("People")
    for name in ("Ada", "Bo", "Cy"):
        desk.choose("Add").type(name).tap("ENTER")
    desk.choose("Done", "Start")
    until_playing(rig)
    assert [each.name for each in read_standings(desk.ui.host.configstring)] == ["Ada", "Bo", "Cy"]

    desk.tap("ESCAPE").choose("Leave", "End the match")
    assert rig.run("map conduit").cvar("g_roster") == ""


def test_mashing_fire_does_not_dismiss_the_results(rig, desk):
    rig.run("map foundry")
    match = rig.match
    match.referee.finish("Red wins")
    rig.until(lambda: desk.menu == "ResultsMenu")
    for _ in range(20):
        desk.tap("SPACE").rig.step(10)
    assert rig.match is match
    rig.step(70)
    desk.choose("Next map")
    until_playing(rig)
    assert rig.cvar("mapname") == "glasshouse" and desk.menu is None


def test_the_chat_key_works_at_the_results(rig, desk):
    rig.run("map foundry").match.referee.finish("Red wins")
    rig.until(lambda: desk.menu == "ResultsMenu")
    desk.down("t").type("t").up("t").type("good game").tap("ENTER").rig.step(3)
    assert "Player 1: good game" in rig.out and desk.menu == "ResultsMenu"


def test_rumble_reaches_only_the_seats_own_pad_unless_it_is_off(rig, desk, new_pad, monkeypatch):
    start_with_two_pads(desk, new_pad)
    shaken = []
    monkeypatch.setattr(Gamepad, "rumble", lambda pad, *_: shaken.append(pad))
    rig.seat(2).state.rumble(1, 0.2)
    rig.step().run("seat 2 in_rumble 0").seat(2).state.rumble(1, 0.2)
    rig.step()
    assert shaken == [desk.frontend._analog._pads.plugged[2]]


def test_pads_play_on_while_someone_types_a_chat_line(rig, desk, new_pad):
    pad = new_pad()
    rig.run("map foundry")
    pad.axis(RIGHT_TRIGGER, 1)
    desk.tap("t").down("s")
    pad.axis(LEFT_X, 1)
    command = rig.player().command
    assert (desk.menu, command.move_x, command.move_y, command.buttons) == ("ChatLine", 127, 0, 1)
