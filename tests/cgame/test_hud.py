"""The HUD's elements, checked by what they draw."""

import itertools

import numpy as np
import pytest

from cgame.hud.aiming import room_for_name
from cgame.hud.centre_print import CentrePrint
from cgame.hud.flags import FlagIcons
from cgame.hud.scoreboard import Scoreboard
from cgame.hud.team_overlay import TeamOverlay
from engine.api import Vec, theme, uncoloured
from game.shared.configstrings import CS_FLAG_STATUS
from game.shared.teams import TEAM_COLOURS, Team
from tests.arenas import thing
from tests.cgame.observe import calls, lettering, listen, part_of, picture, tell, texts

NO_WARMUP = "g_warmup 0"
SMALL_ROOM = [thing("spawn", x, 99) for x in (99, 900)]
MIDDLE = (0.1, 0.2, 0.9, 0.3)  # where a centre-print begins
BLUE_ICON = (0.61, 0.02, 0.66, 0.1)


def warning_sign(pixels):
    return (abs(pixels - (255, 210, 46)).max(axis=2) < 30).sum()


def drawn_icon(pixels):
    """The blue flag's, by the sign on it: a yellow warning, a white arrow or none."""
    icon = part_of(pixels, *BLUE_ICON)
    if warning_sign(icon) > 60:
        return "taken"
    return "dropped" if lettering(part_of(icon, 0.5, 0.6, 1, 1)).sum() > 20 else "at base"


@pytest.mark.slow
def test_each_flag_event_changes_the_flag_icon_and_puts_up_a_centre_print(room, monkeypatch):
    rig = room(seats=1, before=NO_WARMUP).run("team red; addbot Blue 1 spectator; wait 5")
    heard = listen(rig, monkeypatch)

    def sees(word, icon, sprite):
        pixels = picture(rig.step(3))
        assert drawn_icon(pixels) == icon
        assert rig.view().part(FlagIcons).icons[Team.BLUE] == sprite
        assert word in rig.view().part(CentrePrint).text
        assert lettering(part_of(pixels, *MIDDLE)).sum() > 500

    assert drawn_icon(picture(rig)) == "at base"
    assert lettering(part_of(picture(rig), *MIDDLE)).sum() < 100
    rig.place(1, 1180, 540)
    sees("took", "taken", "flag_blue_taken")
    rig.place(1, 700, 400).run("kill")
    sees("dropped", "dropped", "flag_blue_dropped")
    rig.until(lambda: rig.seat().configstrings[CS_FLAG_STATUS] == "00", 2000)
    sees("returned", "at base", "flag_blue")
    rig.place(1, 1180, 540).place(1, 100, 540)
    sees("captured", "at base", "flag_blue")
    fanfares = [name for name, _ in heard if name.startswith("flag_")]
    assert fanfares == [
        f"flag_{it}" for it in ("taken", "dropped", "returned", "taken", "captured")
    ]


def test_the_icons_follow_configstring_23_alone(room):
    rig = room(before=NO_WARMUP)
    assert drawn_icon(picture(tell(rig, "flag", "took", "blue"))) == "at base"
    for status, icon in (("01", "taken"), ("02", "dropped"), ("9x", "at base")):
        rig.seat().state.set_configstring(CS_FLAG_STATUS, status)
        assert drawn_icon(picture(rig)) == icon


def test_a_private_centre_print_shows_in_one_view_only(room):
    rig = room(seats=4, before=NO_WARMUP).step(40)
    rig.run('centerprint "Player 2" "For your eyes only, and nobody else"; wait 3')
    pixels = picture(rig)
    views = [part_of(pixels, x, y, x + 0.5, y + 0.5) for y in (0, 0.5) for x in (0, 0.5)]
    shown = [bool(lettering(part_of(each, 0.1, 0.19, 0.9, 0.27)).sum() > 200) for each in views]
    assert shown == [False, True, False, False]


@pytest.mark.slow
def test_news_of_a_flag_outlasts_other_prints_and_its_carrier_is_told(room, monkeypatch):
    rig = room(thing("quad", 900, 540), seats=2, before=NO_WARMUP).place(1, 1180, 540)
    rig.step(10).place(1, 900, 540).step(100)
    shown = [uncoloured(each) for each in texts(rig, monkeypatch)]
    assert shown.count("Player 1 took the blue flag") == shown.count("Player 1 has the quad!") == 1
    assert shown.count("You have the flag. Take it home") == 1
    assert any("Get yours back" in each for each in texts(rig.place(2, 100, 540), monkeypatch))
    shown = " ".join(texts(rig.run("kill; wait 3"), monkeypatch))
    assert "Player 1 dropped" in shown
    assert "Player 1 took" not in shown
    assert "Player 2 took" in shown
    assert shown.count("You have the flag") == 1


@pytest.mark.slow
def test_a_seats_ring_has_its_teams_colour(room, monkeypatch):
    rig = room(seats=2).step(100)
    rings = {colour for _, _, _, colour, *_ in calls(rig, monkeypatch, "circle")}
    assert rings == {theme.INK, *TEAM_COLOURS.values()}


def test_a_name_fades_where_it_would_cover_another_fighter(room):
    rig = room(
        seats=2, before="g_gametype 0; cl_screen shared", size=(1024, 576), furniture=SMALL_ROOM
    )
    rig.place(1, 500, 300)
    rooms = [
        room_for_name(rig.place(2, *place).step(20).view(), 0, Vec(500, 300))
        for place in ((700, 300), (510, 250), (545, 300), (500, 370))
    ]
    assert rooms == [1, 0, 0, 1]


@pytest.mark.slow
def test_a_centre_print_wraps_fades_and_stays_through_a_pause(room, monkeypatch):
    rig = tell(room(before=NO_WARMUP), "cp", "word " * 40)

    def lines():
        return [each for each in calls(rig, monkeypatch, "text") if "word" in each[1]]

    wrapped = lines()
    assert len(wrapped) > 2
    assert sum(text.count("word") for _, text, *_ in wrapped) == 40
    assert all(canvas.measure(text, style) < canvas.size.x for canvas, text, _, style, _ in wrapped)
    rig.run("togglemenu; wait 400; togglemenu")
    assert lines()[0][-1] == 1
    rig.step(155)
    assert 0 < lines()[0][-1] < 1
    rig.step(30)
    assert not lines()


@pytest.mark.slow
def test_the_team_overlay_is_sent_only_while_it_is_wanted(room, monkeypatch):
    rig = room(seats=3, before=NO_WARMUP).run(
        "team red; seat 2 team red; seat 3 team blue; wait 40"
    )
    assert not rig.view().part(TeamOverlay).teammates
    rig.avatar(2).health = 61
    rig.run("cg_drawTeamOverlay 1; wait 40")
    assert (rig.cvar("teamoverlay"), rig.cvar("teamoverlay", 2)) == ("1", "0")
    assert [mate.health for mate in rig.view().part(TeamOverlay).teammates] == [100, 61]
    assert not rig.view(2).part(TeamOverlay).teammates
    listed = texts(rig, monkeypatch).count("Player 2")
    rig.run("cg_drawTeamOverlay 0; wait 5")
    assert texts(rig, monkeypatch).count("Player 2") == listed - 1
    rig.avatar(2).health = 12
    rig.step(40)
    assert rig.cvar("teamoverlay") == "0"
    assert not rig.view().part(TeamOverlay).teammates


@pytest.mark.slow
@pytest.mark.parametrize(("gametype", "scale"), [(0, 1), (3, 1.5)])
def test_a_full_scoreboard_lists_everyone_inside_a_quarter_view(room, monkeypatch, gametype, scale):
    rig = room(seats=4, before=f"sv_maxclients 64; g_gametype {gametype}; ui_scale {scale}")
    rig.run("".join(f"addbot B{number} 1 red;" for number in range(60)) + "+scores; wait 4")
    rig.until(lambda: len(rig.view().part(Scoreboard).pings) == 4)
    rows = {
        text: at
        for canvas, text, at, style, *_ in calls(rig, monkeypatch, "text")
        if not style.shadow and 0 < at[0] < canvas.size.x and 0 < at[1] < canvas.size.y
    }
    assert len({rows[player.name] for player in rig.match.players}) == 64


def test_the_scoreboard_stays_until_its_last_key_is_let_go(room, monkeypatch):
    rig = room().run("+scores TAB; +scores m; -scores TAB")
    assert "SCORE" in texts(rig, monkeypatch)
    assert "SCORE" not in texts(rig.run("-scores m"), monkeypatch)


@pytest.mark.slow
def test_server_commands_survive_any_arguments(room):
    rig = room().run("cg_drawTeamOverlay 1; +scores; wait 3")
    junk = ["", "0", "-1", "²", "9" * 5000, "nan", "all", "took", "red", "0 0 0 99", "{0}%s\n^"]
    for name in rig.view().registry.server_commands:
        for count in range(4):
            for args in itertools.product(junk, repeat=count):
                rig.view().server_command((name, *args))
        for each in junk:
            rig.view().server_command((name, each, each, each))
            picture(rig)
    assert not rig.err


def test_chat_and_frags_are_shown_and_heard_once_by_all_seats(room, monkeypatch):
    rig = room(seats=2, before="g_gametype 0")
    heard = listen(rig, monkeypatch)
    tell(rig.run("say good game; wait 3"), "obituary", "1", "0", "rail")
    shown = list(map(uncoloured, texts(rig, monkeypatch)))
    assert shown.count("Player 1: good game") == 1
    assert shown.count("Fragged Player 2") == 1
    assert "good game" in rig.out
    assert len({key for name, key in heard if name == "chat"}) == 1


def test_bf_takes_any_arguments_and_flashes_briefly(room):
    rig = room(before=NO_WARMUP).step(90)

    def edge():
        return np.mean(part_of(picture(rig), 0, 0.2, 0.02, 0.4))

    before = edge()
    rig.run('bf hello "my darling"')
    assert edge() > before + 15
    rig.step(30)
    assert edge() < before + 3


def test_a_warning_shows_while_the_server_is_silent(room, monkeypatch):
    rig = room().run("net_loss 100; wait 45")
    assert any("interrupted" in text for text in texts(rig, monkeypatch))
    rig.run("net_loss 0; wait 10")
    assert not any("interrupted" in text for text in texts(rig, monkeypatch))


@pytest.mark.slow
@pytest.mark.parametrize(("seats", "names"), [(1, []), (2, ["Player 1", "Player 2"])])
def test_a_split_screen_says_whose_each_view_is(room, monkeypatch, seats, names):
    rig = room(seats=seats, before="g_gametype 0").step(200)
    assert [text for text in texts(rig, monkeypatch) if text.startswith("Player")] == names
