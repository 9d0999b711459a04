"""Survival's menu, its high scores, and choosing an upgrade with each kind of device."""

import shutil

import pygame
import pytest

from game.match import Attack
from game.shared.modes.survival import read_run
from tests.cgame.observe import calls, texts
from tests.game.test_survival import build, clear_wave, offers
from tests.ui.devices import LEFT_X, Desk
from tests.ui.test_solo import FIXTURE, skip_countdown

pytestmark = pytest.mark.slow


def scoring_in_survival(desk, score=730):
    rig = desk.choose("Play", "Survival", "Start").rig
    mode = skip_countdown(rig).match.mode
    rig.until(lambda: mode.wave)
    mode.score = score
    return rig.step(2)


def saved_scores(new_rig):
    tables = Desk(new_rig()).career.progress.survival
    return {map: [each[:2] for each in scores] for map, scores in tables.items()}


@pytest.mark.parametrize(
    "way", ["disconnect", "map_restart", "map powder", "ladder 1", "training", "devmap atrium"]
)
def test_a_survival_score_is_kept_however_its_match_is_left(desk, new_rig, way):
    scoring_in_survival(desk).run(f"{way}; wait 10")
    assert saved_scores(new_rig) == {"atrium": [(730, 1)]}


@pytest.mark.parametrize("path", [("Leave", "Leave"), ("Match", "Restart", "Restart")])
def test_a_survival_score_is_kept_when_the_pause_menu_ends_its_match(desk, new_rig, path):
    scoring_in_survival(desk)
    desk.tap("ESCAPE").choose(*path).rig.step(10)
    assert saved_scores(new_rig) == {"atrium": [(730, 1)]}


@pytest.mark.parametrize("way", ["quit", "the window's button"])
def test_a_survival_score_is_kept_when_the_program_ends(desk, new_rig, way):
    rig = scoring_in_survival(desk)
    if way == "quit":
        rig.run("quit")
    else:
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    rig.until(lambda: rig.engine.session.exit_code == 0).close()
    assert saved_scores(new_rig) == {"atrium": [(730, 1)]}


def test_what_is_scored_while_the_player_watches_is_not_theirs(desk, new_rig):
    rig = scoring_in_survival(desk, 100).run("team spectator; wait 2")
    rig.match.mode.score += 5000
    rig.run("addbot; wait 5; team free; wait 2; disconnect; wait 2")
    assert saved_scores(new_rig) == {"atrium": [(100, 1)]}


def test_survival_keeps_its_high_scores(new_rig):
    desk = Desk(rig := new_rig()).choose("Play", "Survival", "Start")
    mode = skip_countdown(rig).match.mode
    rig.until(lambda: mode.wave)
    mode.score, mode.lives = 730, 0
    rig.avatar().drop_shield()
    rig.avatar().hurt(Attack(None, "barrel", 1000), rig.avatar().aim)
    rig.until(lambda: desk.menu == "RunResults")
    desk.picture()
    assert desk.career.outcome.is_best
    assert saved_scores(new_rig) == {"atrium": [(730, 1)]}


def lose(desk):
    rig = desk.rig
    rig.match.mode.lives = 0
    for avatar in rig.match.avatars():
        avatar.drop_shield()
        avatar.hurt(Attack(None, "barrel", 1000), avatar.aim)
    rig.until(lambda: desk.menu == "RunResults").step(70)
    return desk


def test_old_scores_are_shown_and_no_new_ones_push_them_out(new_rig, tmp_path, monkeypatch):
    shutil.copy(FIXTURE, tmp_path / "progress.json")
    desk = Desk(new_rig())
    old = desk.career.progress.survival["atrium"]
    for score in range(6):
        scoring_in_survival(desk, 90_000 + score).run("disconnect; wait 5")
    desk = Desk(new_rig()).choose("Play", "Survival")
    scores = desk.career.progress.survival["atrium"]
    assert [each.score for each in scores[:5]] == [90_005, 90_004, 90_003, 90_002, 90_001]
    assert scores[5:] == old
    shown = " ".join(texts(desk.rig, monkeypatch)).replace("\xa0", " ")
    assert f"Before upgrades: {old[0].score:,} (wave {old[0].wave})" in shown


def test_progress_of_format_2(new_rig, tmp_path):
    shutil.copy(FIXTURE.with_name("format2.progress.json"), tmp_path / "progress.json")
    progress = Desk(new_rig()).career.progress
    assert progress.survival["atrium"][0] == (41250, 16, "k3x9ab", 2, True)
    assert progress.daily["2026-12-31"].score == 8120


def test_todays_run_is_the_same_for_everybody_and_keeps_its_best(new_rig, tmp_path):
    runs = []
    for seed in (1, 2):
        (home := tmp_path / str(seed)).mkdir()
        desk = Desk(rig := new_rig(home, seed=seed)).choose("Play", "Survival", "Today's run")
        clear_wave(skip_countdown(rig))
        runs.append((rig.cvar("mapname"), read_run(rig.view().host.configstring).seed, offers(rig)))
    assert runs[0] == runs[1]
    assert runs[0][1] == "2026-12-31"
    rig.run("disconnect; wait 5")
    assert desk.choose("Play", "Survival").row("Today's run").value == "Best 50"
    assert skip_countdown(desk.choose("Start").rig).match.mode.state.seed != "2026-12-31"


def test_the_results_name_the_seed_and_can_play_it_again(desk, monkeypatch):
    seed = scoring_in_survival(desk).match.mode.state.seed
    assert not desk.rig.view().host.shared_screen
    assert f"Seed {seed}" in texts(lose(desk).rig, monkeypatch)
    mode = skip_countdown(desk.choose("Same seed again").rig).match.mode
    assert mode.state.seed == seed
    desk.rig.until(lambda: mode.wave)
    assert skip_countdown(lose(desk).choose("Try again").rig).match.mode.state.seed != seed


def test_keys_choose_a_card_but_not_while_the_player_is_still_firing(room):
    desk = Desk(rig := room(before="g_gametype 7").run("god; weapon nail"))
    desk.down("SPACE")
    names = offers(clear_wave(rig).step(40))
    place = rig.avatar().origin
    desk.up("SPACE").tap("SPACE", "d", "d", "a", "a", "a").rig.step(20)
    assert (build(rig), rig.avatar().origin) == ([], place)
    shots = rig.player().shots
    desk.down("SPACE").rig.step(20)
    assert (build(rig), rig.player().shots) == (names[:1], shots)
    desk.up("SPACE").down("d").rig.step(10)
    assert rig.avatar().origin != place


@pytest.mark.parametrize("screen", ["cl_seats 1", "cl_seats 2", "cl_seats 2; cl_screen shared"])
def test_the_mouse_takes_the_card_that_it_points_at(new_rig, monkeypatch, screen):
    desk = Desk(rig := new_rig(size=(1280, 720)).run(f"{screen}; g_gametype 7; devmap atrium"))
    names = offers(clear_wave(rig).step(30))
    icon = rig.view().media.image(f"upgrade_{names[2]}")
    canvas, _, at, *_ = next(it for it in calls(rig, monkeypatch, "image") if it[1] == icon)
    corner, unit = canvas.locate((0, 0)), (canvas.locate((1, 0)) - canvas.locate((0, 0))).x
    desk.move(*((at - corner) / unit)).picture()
    desk.click(*((at - corner) / unit)).rig.step(5)
    assert build(rig) == names[2:]


def test_two_pads_start_a_run_together_and_each_chooses_for_itself(desk, new_pad):
    rig, pads = desk.rig, [new_pad(), new_pad()]
    desk.choose("Play", "Survival", "Play together")
    for _ in range(2):
        for pad in pads:
            pad.fire()
    rig.until(lambda: desk.menu == "SurvivalMenu")
    clear_wave(skip_countdown(desk.choose("Start").rig)).step(30)
    names = offers(rig, 2)
    pads[1].axis(LEFT_X, 1)
    pads[1].axis(LEFT_X, 0)
    pads[1].fire()
    assert (build(rig.step(5), 1), build(rig, 2)) == ([], names[2:])
    rig.run("disconnect; wait 5")
    assert desk.career.progress.survival["atrium"][0].players == 2
