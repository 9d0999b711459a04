"""Fighters: picking and unlocking them, the versus card, and what the opponents say."""

import shutil
from pathlib import Path

import pytest

from cgame.entities.player import ClientPlayer
from engine.api import Vec
from game.shared.fighters import FIGHTERS, ROBOT, SOL
from game.shared.opponents import PIP
from tests.cgame.observe import calls, shows, tell, texts
from tests.ui.devices import Desk
from tests.ui.test_solo import finish
from ui.solo.rungs import RUNGS, Medal, unlocked_fighters

pytestmark = pytest.mark.slow

FIXTURES = Path(__file__).parents[1] / "fixtures"


def portraits(rig, monkeypatch):
    media = rig.engine.frontend.ui.host.media
    drawn = {each[1] for each in calls(rig, monkeypatch, "image")}
    return {each.name for each in FIGHTERS if media.image(each.portrait) in drawn}


def test_every_fighter_has_its_sprites(rig):
    for each in (*FIGHTERS, ROBOT):
        for sprite in filter(None, (each.portrait, each.crest)):
            assert rig.shell.files.find(f"sprites/{sprite}.svg")


def test_others_see_the_fighter_that_a_player_picks(room, monkeypatch):
    rig = room(seats=2).place(1, 400, 300).place(2, 500, 300).step(20)
    assert shows(rig, monkeypatch, "crest_fennec")
    rig.run("seat 2 fighter Bones; wait 5")
    assert shows(rig, monkeypatch, "crest_bones")
    assert not shows(rig, monkeypatch, "crest_fennec")


def test_a_fighter_that_is_not_there_is_refused_and_a_guests_is_not_believed(room):
    rig = room()
    assert "one of ace, fennec" in rig.run("fighter nobody").err
    rig.match.host.override_userinfo(0, "fighter", "../logo")
    assert rig.step(5).view().player(0).fighter is FIGHTERS[0]


def test_a_profile_keeps_its_fighter_at_any_seat(new_rig):
    desk = Desk(rig := new_rig()).choose("Couch").tap("SPACE", "TAB", "SPACE")
    desk.choose("New profile").type("Ada").tap("ENTER", "s", "a", "ESCAPE")
    assert rig.cvar("fighter") == "1"
    rig.close()
    Desk(rig := new_rig()).choose("Couch").tap("SPACE", ".", "m", "RIGHTARROW")
    assert (rig.cvar("name", 2), rig.cvar("fighter", 2)) == ("Ada", "bones")


@pytest.mark.parametrize(
    ("fixture", "fighter"), [("format1.profiles", "1"), ("format1.with-fighter.profiles", "nori")]
)
def test_a_stored_profile_opens_with_or_without_a_fighter(new_rig, tmp_path, fixture, fighter):
    shutil.copy(FIXTURES / f"{fixture}.cfg", tmp_path / "config.cfg")
    Desk(rig := new_rig()).choose("Couch").tap("SPACE", "TAB", "d")
    assert (rig.cvar("name"), rig.cvar("fighter"), rig.err) == ("Žofie", fighter, "")


def test_silver_unlocks_a_rungs_opponent_for_good(new_rig, monkeypatch):
    desk = Desk(rig := new_rig()).choose("Play", "Fighter").tap(*["RIGHTARROW"] * 6, "ENTER")
    assert "silver on rung 1" in desk.row("Play as Pip").help
    assert rig.cvar("fighter") == "1"
    rig.run("ladder 1")
    assert not finish(desk, deaths=9).career.outcome.unlocked
    finish(desk.choose("Play it again"))
    assert {"^3New fighter: Pip", f"“{PIP.last_word}”"} <= set(texts(rig, monkeypatch))
    rig.close()
    Desk(rig := new_rig()).choose("Play", "Fighter").tap(*["RIGHTARROW"] * 6, "ENTER")
    assert rig.cvar("fighter") == "pip"


def test_six_fighters_are_free_and_gold_on_every_rung_unlocks_the_last():
    assert len(unlocked_fighters(lambda _: Medal.BRONZE)) == 6
    nearly = unlocked_fighters(lambda rung: Medal.SILVER if rung is RUNGS[3] else Medal.GOLD)
    assert [*nearly, SOL] == unlocked_fighters(lambda _: Medal.GOLD) == list(FIGHTERS)


def test_the_play_menu_steps_through_the_open_rungs_or_takes_a_click_on_one(new_rig, tmp_path):
    shutil.copy(FIXTURES / "format1.progress.json", tmp_path / "progress.json")
    desk = Desk(new_rig()).choose("Play")
    assert [desk.tap("RIGHTARROW").row("Ladder").value for _ in range(3)] == [1, 2, 3]
    desk.picture()
    tiles = desk.ui.stack[-1]._tiles
    desk.click(*tiles[1].centre).click(*tiles[7].centre).tap("ENTER").rig.step(5)
    assert desk.career.rung is RUNGS[1]


@pytest.mark.parametrize("rung", RUNGS, ids=lambda rung: rung.key)
def test_the_versus_card_shows_everybody_and_is_gone_before_play(new_rig, monkeypatch, rung):
    rig = new_rig(size=(320, 180)).run(f"fighter nori; ladder {rung.number}").step(30)
    cast = {each.name for each in (*rung.enemies, *rung.allies)}
    assert rung.star.name in cast
    assert portraits(rig, monkeypatch) == {"Nori", *cast}
    assert "VS" in texts(rig, monkeypatch)
    assert "VS" not in texts(rig.step(70), monkeypatch)
    assert rig.match.referee.state.frozen


def test_a_press_takes_the_versus_card_away(rig, desk, monkeypatch):
    desk.tap("ENTER", "ENTER").rig.step(40)
    assert {"VS", PIP.greeting} <= set(texts(rig, monkeypatch))
    assert "VS" not in texts(desk.tap("SPACE").rig, monkeypatch)


def test_an_opponent_speaks_at_its_fighter_but_never_gives_itself_away(room, monkeypatch):
    rig = room(before="g_gametype 0; g_countdown 30").run("addbot Pip").place(1, 400, 300)

    def bubble_when_at(x, y):
        rig.match.players.find("Pip").avatar.warp(Vec(x, y))
        tell(rig.step(30), "chat", "all", "Pip", "Here I am")
        (at,) = (each[2] for each in calls(rig, monkeypatch, "text") if "Here I am" in each[1])
        return Vec(*at), portraits(rig, monkeypatch)

    (near, faces), (further, _) = bubble_when_at(480, 300), bubble_when_at(580, 300)
    assert not faces
    assert further.x - near.x == pytest.approx(100 * rig.view().projection.zoom, abs=3)
    monkeypatch.setattr(ClientPlayer, "_in_sight", lambda player: player.slot == 0)
    assert bubble_when_at(480, 300) == bubble_when_at(580, 300)
    assert portraits(rig, monkeypatch) == {"Pip"}
    assert "Pip: Here I am" in rig.out
