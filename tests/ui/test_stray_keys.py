"""One player's key never stops the others, and a match that nobody can play is paused."""

import pygame
import pytest

from game.bots.bot import BotRunner
from game.match import Attack
from tests.cgame.observe import texts
from tests.ui.devices import LEFT_X
from tests.ui.test_evening import open_cup_menu, until_play
from tests.ui.test_results import won_with_a_replay

pytestmark = pytest.mark.slow


def test_with_several_seats_the_orders_key_gives_each_order_in_turn(rig, desk, new_pad):
    pad = new_pad()
    rig.run("cl_seats 2; map foundry; team red; addbot Rivet 1 red; wait 5")
    given = []
    for _ in range(5):
        pad.tap("Y")
        assert desk.menu is None
        given.append(rig.step(3).match.system(BotRunner).orders["red"].duty)
    assert given == ["attack", "defend", "escort", "roam", "attack"]
    assert "Player 1 orders the bots to escort" in rig.out


@pytest.mark.parametrize("seats", [1, 2])
def test_without_teams_the_orders_key_only_says_so(rig, desk, monkeypatch, seats):
    rig.run(f"cl_seats {seats}; g_gametype 0; map atrium")
    assert desk.tap("o").menu is None
    assert any("no teams" in each for each in texts(rig, monkeypatch))


@pytest.mark.parametrize("key", ["t", "y", "u"])
def test_chat_waits_for_the_results_while_two_share_the_keyboard(rig, desk, monkeypatch, key):
    rig.run("cl_seats 2; map foundry")
    desk.down("RIGHTARROW").tap(key).rig.step(2)
    assert rig.player(2).command.move_x == 127
    assert any("chat needs the whole keyboard" in each for each in texts(rig, monkeypatch))
    rig.match.referee.finish("Over")
    assert rig.step(5) and desk.tap(key).rig.step() and desk.menu == "ChatLine"


def test_pads_play_on_under_the_console(rig, desk, new_pad):
    pad = new_pad()
    rig.run("map foundry")
    assert desk.tap("`").frontend.console.open
    pad.axis(LEFT_X, 1).button(0, True)
    assert rig.step().player().command[1:3] == (127, 0)
    assert rig.player().command.buttons


def test_a_cups_replay_does_not_open_xray(rig, desk, new_pad):
    open_cup_menu(desk, pads := [new_pad(), new_pad()])
    until_play(desk)
    rig.step(90).match.mode.award(rig.player(1), rig.match.mode.limit - 1)
    rig.avatar(2).drop_shield()
    rig.avatar(2).hurt(Attack(rig.player(1), "rocket", 1000), rig.avatar(2).aim)
    rig.until(lambda: desk.menu == "ReplayScreen")
    pads[1].tap("Y")
    assert not desk.ui.xray.is_on
    until_play(desk)


def test_b_closes_the_xray_that_a_replay_opened(room):
    rig, desk = won_with_a_replay(room)
    desk.tap("x").picture()
    assert desk.ui.xray.is_on
    desk.frontend._router._key("PAD0_B", True, pad=1)
    assert not desk.ui.xray.is_on
    assert rig.step(3) and desk.menu == "ResultsMenu"


@pytest.mark.parametrize("start", ["ladder 1", "cl_seats 2; map foundry"])
def test_losing_the_focus_pauses_a_private_match_until_it_is_resumed(rig, desk, start):
    rig.run(f"{start}; wait 5")
    tick = desk.post(pygame.WINDOWFOCUSLOST).rig.tick
    assert desk.post(pygame.WINDOWFOCUSGAINED).rig.step(30).tick == tick
    assert desk.choose("Resume").rig.tick > tick


def test_losing_the_focus_leaves_a_hosted_match_running(rig, desk):
    rig.run("net_ip 127.0.0.1; net_port 0; sv_public 1; map foundry")
    assert desk.post(pygame.WINDOWFOCUSLOST).menu is None
