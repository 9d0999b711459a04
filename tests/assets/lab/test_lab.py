"""The lab that `--new-lab` writes, as a student meets it: in pytest, in its scenes and in play."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import main
from assets.lab.mod import EXERCISES
from engine.host.new_mod import new_lab
from tests.engine.host.test_mods import launch
from tests.engine.xray.test_dissector import check_all
from tests.tshark import needs_tshark

ANSWERS = Path(__file__).parent / "first"
ALL_YOURS = "; ".join(f"lab_{each} yours" for each in list(EXERCISES)[:5])

pytestmark = pytest.mark.slow


@pytest.fixture
def lab(tmp_path):
    new_lab(tmp_path / "lab", main.ROOT)
    return tmp_path / "lab"


def solve(lab, *exercises):
    for each in exercises or EXERCISES:
        shutil.copy(ANSWERS / f"{each}.py", lab)


def test_new_lab_writes_only_into_an_empty_folder(capsys, tmp_path, full_disk):
    def refusal(folder):
        status, error = launch(capsys, tmp_path, "--new-lab", folder)
        assert status == 2
        return error

    folder = tmp_path / "class" / "lab"
    with full_disk():
        assert "No space left" in refusal(folder)
    assert launch(capsys, tmp_path, "--new-lab", folder) == (0, "")
    assert {each.stem for each in folder.glob("*.py")} == {"__init__", *EXERCISES}
    (folder / "rocket.py").write_text("mine")
    assert "not an empty folder" in refusal(folder)
    assert (folder / "rocket.py").read_text() == "mine"
    (tmp_path / "notes").write_text("mine")
    assert "not an empty folder" in refusal(tmp_path / "notes")
    assert "notes" in refusal(tmp_path / "notes" / "lab")
    assert (tmp_path / "notes").read_text() == "mine"
    assert "choose another name" in refusal(tmp_path / "netlab")


def test_pytest_grades_each_file_by_itself_with_no_traceback(lab):
    solve(lab, "predict")
    (lab / "rewind.py").write_text("def (")
    command = [sys.executable, "-m", "pytest", "-k", "rocket or predict or rewind"]
    out = subprocess.run(command, cwd=lab, capture_output=True, text=True).stdout
    assert "2 failed, 1 passed" in out
    assert "\npredict passes: your player moves 17 ms after a key" in out
    assert "\nyour rocket stays at the gun" in out
    assert "rewind.py:1: SyntaxError" in out
    assert "trial.py" not in out


def test_a_lab_may_have_any_name_and_a_flood_of_prints_does_not_bury_the_hint(new_rig, tmp_path):
    lab = tmp_path / "my-lab (1)"
    assert "mypy needs a folder whose name is a Python name" in new_lab(lab, main.ROOT)
    stub = lab / "rocket.py"
    stub.write_text(stub.read_text().replace("    return", "    print('at', time)\n    return"))
    command = [sys.executable, "-m", "pytest", "-k", "rocket"]
    out = subprocess.run(command, cwd=lab, capture_output=True, text=True).stdout
    assert "\nyour rocket stays at the gun" in out
    assert out.count("\nat ") == 20
    assert not new_rig(mods=(lab,)).run("lesson lab-predict 1").err


def test_after_an_error_has_ended_the_match_the_mended_file_is_read(new_rig, lab):
    stub = (lab / "predict.py").read_text()
    (lab / "predict.py").write_text(stub.replace("return self.state.origin", "return 1 / 0"))
    rig = new_rig(mods=(lab,)).run("exec play; disconnect")
    (lab / "predict.py").write_text(stub + "\n")
    rig.run("exec play; lab_predict yours; wait 30; report r.json")
    assert not rig.err


def test_a_scene_shows_the_stub_worse_than_ours_and_an_answer_as_good(new_rig, lab):
    def compare(exercise, *figures):
        """Yours and ours at the end of the scene's first step."""
        rig.run(f"lesson lab-{exercise} 1")
        return [rig.engine.frontend.course.lesson.figures[0][each] for each in figures]

    def is_as_good():
        yield len({*compare("interpolate", "left longest_jump", "right longest_jump")}) == 1
        yield compare("reconcile", "seat 1 misses", "seat 2 misses") == [0, 0]
        yield compare("rewind", "hits") == [1]
        yield compare("repair", "left seen nail", "right seen nail") == [0, 0]
        compare("predict")
        seats = rig.report()["seats"]
        yield len({player_x(seat, index) for index, seat in enumerate(seats)}) == 1
        compare("rocket")
        views = (each.seat.state.cgame for each in rig.engine.frontend.course.lesson.compared())
        yours, ours = (next(it for it in view.drawn(1) if it.type == "rocket") for view in views)
        yield abs(yours.origin.x - ours.origin.x) < 1
        compare("model")
        yours, ours = rig.report()["compare"]
        yield yours["error"] < 1.1 * ours["error"]

    def player_x(seat, index):
        players = (each["origin"] for each in seat["entities"] if each["type"] == "player")
        return sorted(players, key=lambda origin: origin[1])[index][0]

    rig = new_rig(mods=(lab,))
    assert list(is_as_good()) == [False] * 7
    for exercise in EXERCISES:  # the later steps run too
        rig.run(f"lesson lab-{exercise}")
    assert not rig.err
    solve(lab)
    rig = new_rig(mods=(lab,))
    assert list(is_as_good()) == [True] * 7


@pytest.mark.parametrize("solved", [False, True])
def test_a_match_is_played_compared_and_rewound_on_all_of_it(new_rig, lab, solved):
    if solved:
        solve(lab)
    rig = new_rig(mods=(lab,), size=(640, 360)).run(f"exec play; {ALL_YOURS}; weapon rail")
    rig.run('xray 1; xray_compare "net_model your-model" "net_model your-repair"; +attack; +back')
    for model in ("your-model", "your-repair", "your-model"):
        rig.run(f"net_model {model}; wait 40; screenshot")
    rig.run("kill; wait 30; xray_panel packet; xray_select update; xray_seek -1; screenshot")
    rig.run("xray_seek live; map_restart; wait 60; screenshot")
    assert all(each["seen"] > 10 for each in rig.report()["compare"])
    assert not rig.err


def test_a_students_prediction_and_reconciliation_work_together(new_rig, lab):
    solve(lab, "predict", "reconcile")
    rig = new_rig(mods=(lab,)).run(f"g_gametype 0; devmap lessons/range.tmx; {ALL_YOURS}")
    rig.run("net_ping 200; net_loss 10; wait 30; +back; +moveright; wait 40")
    assert rig.view().prediction.state.origin.x > rig.avatar().origin.x + 20
    rig.run("-back; -moveright; wait 40")
    assert rig.view().prediction.state == rig.avatar().state
    assert not rig.view().prediction.misses


def test_until_it_is_switched_on_a_lab_changes_nothing(new_rig, lab):
    script = "g_gametype 0; bot_minplayers 5; net_ping 100; net_loss 10; map vestry; +attack; +back"
    plain, with_lab = (new_rig(mods=mods).run(script).step(240) for mods in ((), (lab,)))

    def play(rig):
        return [each for each in rig.trace if each["event"] != "configstring"]

    assert plain.events("explosion")
    assert play(plain) == play(with_lab)


def test_an_edit_is_read_again_and_a_slip_in_play_names_its_line(new_rig, lab):
    rig = new_rig(mods=(lab,)).run("exec play; net_model your-model; wait 60")
    text = (lab / "model.py").read_text().replace("return states", "return {7: b'?'}")
    (lab / "model.py").write_text(text)
    os.utime(lab / "model.py", (1, 1))
    with pytest.raises(AssertionError):
        rig.run("map_restart; wait 60")
    assert re.search(r"returned \[3f\] for entity 7.*in a mod, at .*model.py:\d+", rig.err)


def test_without_a_lab_its_switches_are_refused(room):
    rig = room().run('xray 1; net_model your-model; xray_compare "lab_rocket yours" ""')
    assert "net_model is one of csqc, delta, full, not" in rig.err
    assert "there is no lab_rocket" in rig.err


@needs_tshark
def test_x_ray_and_wireshark_show_a_students_bytes_as_one_part(new_rig, lab, monkeypatch):
    rig = new_rig(mods=(lab,)).run("exec play; net_model your-model; xray 1; wait 120")
    assert check_all(rig, monkeypatch)["model"] > 10
