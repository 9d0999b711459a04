"""Playing alone: the Play menu, the ladder, saved progress, the hints and the training room."""

import json
import math
import shutil
from pathlib import Path

import pytest

from engine.api import Vec, ticks
from game.match import Attack
from game.shared.configstrings import Drill, read_training
from game.weapons.rocket import Rocket
from tests.cgame.observe import calls, texts
from tests.ui.devices import LEFT_X, Desk
from ui.solo.hints import ControlHints
from ui.solo.rungs import RUNGS, Medal

pytestmark = pytest.mark.slow

FIXTURE = Path(__file__).parent.parent / "fixtures" / "format1.progress.json"


def skip_countdown(rig):
    rig.until(lambda: rig.session.seats.taken and rig.shell.queue.idle)
    referee = rig.match.referee
    referee.state = referee.state._replace(ends=0)
    return rig.step(2)


def finish(desk, won=True, deaths=0):
    """End the match at once, and wait until the results can be used."""
    rig = skip_countdown(desk.rig)
    person = rig.player()
    rig.match.players.set_score(person, person.score._replace(deaths=deaths))
    rig.match.referee.finish("Over", [person.slot] * won)
    rig.until(lambda: desk.menu == "SoloResults" and desk.row("Leave").enabled)
    return desk


def test_enter_twice_from_launch_starts_the_first_rung(rig, desk):
    rig.run("fraglimit 17")
    desk.tap("ENTER", "ENTER").rig.step(5)
    assert (rig.cvar("mapname"), rig.cvar("fraglimit"), desk.menu) == ("atrium", "3", None)
    assert [each.name for each in rig.match.players] == ["Player 1", "Pip"]
    assert rig.match.referee.state.frozen and "Pip: It's my first day too!" in rig.out
    rig.run("disconnect; map foundry")
    assert rig.match.scoring and not rig.avatar().shielded and not rig.err
    assert (rig.cvar("fraglimit"), rig.cvar("g_gametype")) == ("17", "4")


def test_the_whole_ladder_is_climbed_by_its_menus_across_a_restart(new_rig):
    """Each win is declared here. tests/bench/ladder.py plays for them."""
    for rungs in (RUNGS[:5], RUNGS[5:]):
        desk = Desk(rig := new_rig()).choose("Play", "Ladder")
        for rung in rungs:
            finish(desk)
            names = {each.name for each in rig.match.players if each.is_bot}
            assert names == {each.name for each in (*rung.enemies, *rung.allies)}
            allies = {each.name for each in rig.match.players if each.is_ally(rig.player())}
            assert allies == {each.name for each in rung.allies}
            assert (rig.cvar("mapname"), rig.match.mode.limit) == (rung.map, rung.limit)
            if rung is not rungs[-1]:
                desk.choose("Next")
        assert not rig.err
        rig.close()
    assert new_rig().run("ladder").out.count(" gold ") == len(RUNGS)


@pytest.mark.parametrize(
    ("deaths", "seconds", "advice"),
    [(9, 0, "Silver: win, dying at most once."), (0, 31, "Gold: the same within 0:30.")],
)
def test_a_lesser_medal_says_what_the_next_one_takes(desk, monkeypatch, deaths, seconds, advice):
    referee = skip_countdown(desk.rig.run("ladder 1")).match.referee
    monkeypatch.setattr(desk.ui.host, "tick", lambda: referee.state.began + ticks(seconds))
    assert advice in texts(finish(desk, deaths=deaths).rig, monkeypatch)


def test_a_loss_earns_nothing_and_a_poorer_win_keeps_the_better_medal(rig, desk):
    career = desk.career
    rig.run("ladder 1")
    finish(desk, won=False)
    assert not career.progress.rungs and not career.is_open(RUNGS[1])
    finish(desk.choose("Try again"))
    finish(desk.choose("Play it again"), deaths=9)
    assert (career.outcome.medal, career.medal(RUNGS[0])) == (Medal.BRONZE, Medal.GOLD)
    assert list(desk.choose("Ladder").row("Ladder").options) == [1, 2]
    desk.picture()


@pytest.mark.parametrize(
    "change", ["map powder", "devmap atrium", "g_mutators instagib; map atrium"]
)
def test_another_match_is_not_taken_for_the_rung(rig, desk, change):
    skip_countdown(rig.run(f"ladder 1; {change}")).match.referee.finish("Over", [0])
    rig.until(lambda: desk.menu == "ResultsMenu")
    assert not desk.career.progress.rungs


@pytest.mark.parametrize("number", range(1, len(RUNGS) + 1))
def test_no_rung_gives_a_medal_to_a_player_who_has_watched(rig, desk, number):
    team = skip_countdown(rig.run(f"ladder {number}")).player().team
    rig.run(f"team spectator; wait 5; team {team}; wait 5")
    assert not finish(desk).career.progress.rungs


@pytest.mark.parametrize(
    "change",
    [
        "team blue",
        "team blue; wait 5; team red",
        "kick Brick",
        "addbot Prism 5 red",
        "cl_seats 2; wait 5; cl_seats 1",
        "capturelimit 1",
        "timelimit 9",
        "g_spawnShield 60",
        "g_friendlyFire 1; wait 5; g_friendlyFire 0",
        "xray 1; xray_speed 0.5; wait 5; xray 0",
    ],
)
def test_a_rung_that_was_altered_gives_no_medal_but_the_next_try_does(rig, desk, change):
    skip_countdown(rig.run("ladder 4")).run(f"{change}; wait 5")
    assert not finish(desk).career.progress.rungs
    assert desk.career.outcome.altered
    assert finish(desk.choose("Try again")).career.outcome.medal is Medal.GOLD


def test_bots_that_are_removed_in_the_countdown_or_swapped_for_fresh_ones_forfeit_it(rig, desk):
    rig.run("ladder 1; wait 5")
    desk.tap("ESCAPE").choose("Players", "Bots", "Remove").ui.close_all()
    assert finish(desk).career.outcome.altered
    skip_countdown(desk.choose("Try again").rig)
    rig.match.mode.award(rig.match.players.find("Pip"), 2)
    rig.run("wait 5; kick Pip; addbot Pip 1; wait 5")
    assert finish(desk).career.outcome.altered
    assert not desk.career.progress.rungs


def test_the_results_wait_for_the_player(rig, desk):
    match = finish(Desk(rig.run("ladder 1"))).rig.match
    assert rig.step(ticks(65)).match is match
    assert desk.menu == "SoloResults"


def test_a_rung_that_is_not_there_is_refused(rig):
    assert "1 to 12" in rig.run("ladder 13").err and not rig.session.server.map


def test_progress_of_format_1(new_rig, tmp_path):
    shutil.copy(FIXTURE, tmp_path / "progress.json")
    desk = Desk(rig := new_rig().run("ladder"))
    assert "gold 0:31.5" in rig.out and "bronze 1:42.0" in rig.out and not rig.err
    assert desk.career.next_rung is RUNGS[2]
    desk.career.learn("keys aim")
    before, after = (json.loads(it.read_bytes()) for it in (FIXTURE, tmp_path / "progress.json"))
    for scores in before["survival"].values():
        for each in scores:
            each |= {"seed": "", "players": 1, "won": False}
    assert after == before | {"format": 2, "daily": [], "learnt": ["keys aim", *before["learnt"]]}


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:90],
        lambda data: b"\xff\0" * 9,
        lambda data: b"[" * 100_000,
        lambda data: data.replace(b"31.5", b"NaN"),
        lambda data: data.replace(b'"gold"', b"[]"),
        lambda data: data.replace(b'"rungs"', b'"rugs"'),
    ],
)
def test_damaged_progress_is_kept_aside_and_reported(new_rig, tmp_path, damage):
    (tmp_path / "progress.json.damaged").write_bytes(b"older")
    (tmp_path / "progress.json").write_bytes(damaged := damage(FIXTURE.read_bytes()))
    desk = Desk(rig := new_rig().step(2))
    assert "kept as progress.json.damaged1" in rig.err and desk.menu == "MessageDialog"
    assert (tmp_path / "progress.json.damaged1").read_bytes() == damaged
    desk.career.learn("training")
    assert not Desk(new_rig()).career.is_new


@pytest.mark.parametrize("size", [0, 40])
def test_progress_that_is_cut_short_is_restored_for_good(new_rig, tmp_path, size):
    shutil.copy(FIXTURE, path := tmp_path / "progress.json")
    Desk(new_rig()).career.learn("more")
    whole = path.read_bytes()
    path.write_bytes(whole[:size])
    assert "restored from its backup" in new_rig().step(2).err
    assert path.read_bytes() == whole
    assert (tmp_path / "progress.json.bak").read_bytes() == whole


def test_a_later_releases_progress_is_left_alone(new_rig, tmp_path):
    (path := tmp_path / "progress.json").write_bytes(b'{"format": 3}')
    Desk(rig := new_rig()).career.learn("training")
    assert path.read_bytes() == b'{"format": 3}' and rig.err.count("later release") == 1


def test_nothing_is_lost_to_a_full_disk_or_to_a_second_copy(new_rig, tmp_path, full_disk):
    shutil.copy(FIXTURE, tmp_path / "progress.json")
    one, two = (Desk(new_rig()) for _ in range(2))
    with full_disk():
        one.career.learn("a")
    assert "No space" in one.rig.err
    two.career.learn("b")
    one.career.learn("c")
    progress = Desk(new_rig()).career.progress
    assert {"a", "b", "c"} <= progress.learnt and len(progress.rungs) == 3


def hints(desk):
    overlay = next(each for each in desk.ui._overlays if isinstance(each, ControlHints))
    return {label: keys for keys, label in overlay.shown()}


def test_each_hint_is_for_the_device_in_hand_and_goes_once_it_is_used(rig, desk, new_pad):
    assert not hints(Desk(rig.run("map foundry")))
    rig.run("ladder 1")
    assert hints(desk).items() >= {"Move": "W A S D", "Dash": "Right click"}.items()
    desk.tap("d", "SPACE").move(10, 10).move(300, 10)
    assert list(hints(desk)) == ["Dash", "Weapon"]
    new_pad().tap("X").axis(LEFT_X, 1)
    assert hints(desk) == {"Aim": "Right stick", "Fire": "RT", "Weapon": "RB"}


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)])
def test_the_hints_keep_between_the_gauges_and_below_the_chat(new_rig, monkeypatch, size):
    rig = new_rig(size=size).run("ladder 1; wait 60")
    labels = hints(Desk(rig))
    drawn = [each for each in calls(rig, monkeypatch, "text") if each[1] in labels]
    assert len(drawn) == 5
    for canvas, _, (x, y), *_ in drawn:
        assert 345 < x < canvas.size.x - 240 and y > canvas.size.y - 80


def test_the_training_room_is_offered_to_a_new_player_and_can_be_completed(rig, desk):
    desk.tap("t").rig.step(5)

    def state():
        return read_training(rig.view().host.configstring)

    def aim_at(place):
        return rig.run(f"aim {(place - rig.avatar().origin).angle_degrees}")

    def do(drill, attempt):
        rig.until(lambda: state().drill is drill)
        for _ in range(12):
            if state().drill is drill and not state().done:
                attempt()
        assert state().done or state().drill is not drill, drill

    def run_to_ring():
        rig.avatar().warp(state().ring)
        rig.step(3)

    def shoot_at_ring():
        rig.avatar().warp(state().ring - Vec(200, 0))
        aim_at(state().ring).run("+attack; -attack; wait 50")

    def dash_through_the_pane():
        rig.avatar().warp(state().ring + Vec(0, 150))
        rig.step(2).run("+forward; +dash; -dash; wait 12; -forward")

    def rail_the_coach():
        rig.run("team spectator; wait 2; team free; wait 4")  # a new life gets the railgun too
        rig.run("weapon rail; wait 20")
        shoot_at_ring()

    def parry():
        run_to_ring()

        def incoming():
            rockets = (each for each in rig.match.entities if isinstance(each, Rocket))
            return any(math.dist(each.origin, rig.avatar().origin) < 220 for each in rockets)

        rig.run("aim 0").until(incoming).run("+dash; -dash; wait 20")

    def frag_pip():
        rig.until(lambda: len(rig.match.avatars()) == 2)
        pip = rig.match.avatars()[1]
        pip.hurt(Attack(rig.player(), "rocket", 100), pip.aim)
        rig.step(3)

    attempts = run_to_ring, shoot_at_ring, dash_through_the_pane, rail_the_coach, parry, frag_pip
    for drill, attempt in zip(Drill, attempts, strict=True):
        do(drill, attempt)
    rig.until(lambda: desk.menu == "SoloResults")
    assert rig.player().parries == 1 and not rig.player().score.deaths
    assert not desk.career.is_new and not rig.err
