"""Lesson files, and what plays them. test_course.py has the lessons that we ship."""

import csv
import json
import re
import shutil
from pathlib import Path

import pytest
from PIL import Image

from tests.ui.devices import Desk

GOOD = """
title = "Mine"
map = "range.tmx"
seed = 1
before = "g_gametype 0"
view = [0, 0, 600, 300]
[[step]]
title = "One"
script = "wait 3"
caption = "It sent {bytes header} bytes."
"""
GOAL = 'goal = "Go"\nchecks = ["Hits: {hits} >= 1"]\nsolution = "lesson_option1 no"\n'


def write_lesson(home, text, name="mine"):
    (home / "lessons").mkdir(exist_ok=True)
    (home / "lessons" / f"{name}.toml").write_text(text)


@pytest.mark.slow
def test_a_lesson_leaves_the_match_and_every_setting_as_they_were(room):
    rig = room(before="net_ping 30; name Bo").step(10)
    before = rig.report()
    rig.run("lesson console")
    assert rig.report()["cvars"]["name"]["value"] == "Ada"
    rig.engine.frontend.xray.close()
    after = rig.report()
    assert after["cvars"] == before["cvars"]
    assert after["tick"] == before["tick"]
    assert rig.step(5).tick == before["tick"] + 5


@pytest.mark.slow
def test_trace_follows_the_lesson_and_a_new_match_ends_it(rig):
    rig.run("trace t.jsonl; lesson rocket; trace")
    lines = map(json.loads, (rig.home / "t.jsonl").read_text().splitlines())
    told = [each["event"] for each in lines if each["who"] == 1 and each.get("type") == "rocket"]
    assert told == ["update", "remove"] * 3
    assert rig.run("map foundry").engine.frontend.course.lesson is None


def listed(rig):
    return [(each.number, each.name) for each in rig.engine.frontend.course.listings()]


def test_a_lessons_number_is_its_place_in_the_course(rig):
    assert [number for number, _ in listed(rig)] == [*range(1, 21)]
    assert listed(rig)[:3] == [(1, "server"), (2, "interpolation"), (3, "prediction")]
    assert rig.run("lesson").out.startswith("1  Why the server is in charge  (server)\n2  Inter")


@pytest.mark.slow
@pytest.mark.parametrize("wanted", ["6", "rocket", "Rocket", "1-rocket"])
def test_a_lesson_is_played_by_its_number_or_its_name(rig, wanted):
    assert "Lesson 6: A rocket is two messages" in rig.run(f"lesson {wanted} 1").out


@pytest.mark.slow
def test_lessons_of_ones_own_follow_the_course_and_keep_a_number_that_is_free(rig):
    for name in ("yours", "30-mine", "9-mine", "18-rocket"):
        write_lesson(rig.home, GOOD.replace("Mine", name), name)
    assert listed(rig)[16:18] == [(17, "lockstep"), (19, "rollback")]
    assert listed(rig)[20:] == [(22, "9-mine"), (18, "18-rocket"), (30, "30-mine"), (31, "yours")]
    rig.run("lesson 30; lesson mine; lesson 18; lesson yours; lesson rocket 1")
    assert re.findall("Lesson (.*)", rig.out) == [
        "30: 30-mine",
        "22: 9-mine",
        "18: 18-rocket",
        "31: yours",
        "6: A rocket is two messages",
    ]


def test_a_course_of_ones_own_gives_the_numbers_and_the_rest_follow_in_our_order(rig):
    write_lesson(rig.home, GOOD, "17-mine")
    write_lesson(rig.home, '"Week one" = ["tcp", "gone", "17-mine"]', "course")
    assert listed(rig)[:4] == [(1, "tcp"), (2, "17-mine"), (3, "server"), (4, "interpolation")]


def figures_of(rig, script, caption, keys=""):
    """Play a lesson of one step."""
    text = GOOD.replace("wait 3", script).replace("It sent {bytes header} bytes.", caption)
    write_lesson(rig.home, text + keys)
    assert not rig.run("lesson mine").err
    return [*rig.engine.frontend.course.lesson.figures[0].values()]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "played"), [("foundry", "foundry"), ("foundry.tmx", "foundry"), ("range", "range")]
)
def test_a_lesson_can_use_any_map_by_its_name(rig, name, played):
    write_lesson(rig.home, GOOD.replace("range.tmx", name))
    assert not rig.run("lesson mine").err
    assert rig.report()["cvars"]["mapname"]["value"] == played


@pytest.mark.slow
def test_an_export_is_of_the_step_and_not_of_what_ran_unseen_before_it(new_rig):
    rig = new_rig(size=(256, 192))
    step = 'prepare = "+attack; -attack; wait 90"\nspeed = 0.5\n'
    write_lesson(rig.home, GOOD.replace("wait 3", "+back; wait 29") + step)
    assert not rig.run("lesson mine; export step.csv; export step.gif; xray_seek 0").err
    with (rig.home / "step.csv").open(encoding="utf-8-sig") as file:
        rows = [*csv.DictReader(file)]
    assert float(rows[-1]["time_ms"]) == pytest.approx(500, abs=17)
    assert not any("rocket" in row["contents"] for row in rows)
    with Image.open(rig.home / "step.gif") as gif:
        times = [gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames)]
    assert sum(times) == pytest.approx(500 / 0.5, abs=50)


@pytest.mark.slow
def test_a_long_step_counts_its_first_packets(rig):
    script = "+attack; -attack; wait 900"
    assert figures_of(rig, script, "{sent update rocket} {packets down}") == [1, 901]


@pytest.mark.parametrize("kind", ["input", "reliable userinfo"])
def test_a_packet_to_the_server_can_be_dropped(rig, kind):
    caption = f"{{lost {kind}}} {{packets_lost up}} {{packets_lost down}}"
    assert figures_of(rig, "name Ada; wait 9", caption, f'drop = ["{kind}"]') == [1, 1, 0]


@pytest.mark.slow
def test_lessons_that_were_written_for_release_1_still_play(rig):
    shutil.copytree(Path(__file__).parents[2] / "fixtures/lessons-1.0", rig.home / "lessons")
    assert not rig.run("lesson 8-console").err and "4. A command goes to the first" in rig.out
    one = rig.run("lesson 2-nails 1").engine.frontend.course.lesson.figures[0]
    assert one["every_tick nail"] > 6 * one["once nail"] > 0
    stream = rig.run("lesson 2-nails 2; screenshot saving").engine.frontend.course.lesson.figures[1]
    assert stream["saving nail"] == round(stream["every_tick nail"] / stream["once nail"]) > 6
    assert not rig.err


@pytest.mark.slow
def test_a_screenshot_is_the_same_whether_or_not_frames_were_drawn(new_rig):
    pictures = []
    for draw in (True, False):
        rig = new_rig(draw=draw, size=(256, 192)).run("lesson 3 3; screenshot step")
        pictures.append((rig.home / "step.png").read_bytes())
    assert pictures[0] == pictures[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Mine"', '"Mine', "line 2"),
        ("seed = 1", "", "seed is missing"),
        ("seed = 1", 'seed = "one"', "seed must be"),
        ("seed = 1", "seed = 1\ncolour = 2", "colour is not a key"),
        ("range.tmx", "nowhere.tmx", 'there is no map "nowhere.tmx"'),
        ("g_gametype 0", "g_gametype 4", "no red flag"),
        ("600, 300", "0, 0", "step 1: view must be"),
        ("bytes header", "bites header", 'step 1: there is no figure "bites"'),
        ("bytes header", "bytes rocket", '"rocket" must start with'),
        ("bytes header", "sent update roket", 'there is no update "roket"; there are player'),
        ("bytes header", "seen roket", 'there is no entity type "roket"'),
        ("bytes header", "cvar pnig", 'step 1: there is no cvar "pnig"'),
        ("bytes header", "left error", "{left error} needs the key compare"),
        ("seed = 1", 'seed = 1\ndrop = ["stat helth"]', 'there is no stat "helth"'),
        ("seed = 1", 'seed = 1\ncompare = ["net_loss 5", ""]', "must give values to some of"),
        ("seed = 1", 'seed = 1\ncompare = ["net_model tcp", ""]', "net_model is one of"),
        ("script", 'question = "?"\nchoices = ["A", "B"]\nanswer = 3\nscript', "from 1 to 2"),
        ("script", 'goal = "Go"\nchecks = ["{hits} is 3"]\nscript', "checks must be a list such"),
        ("script", 'goal = "Go"\nchecks = ["A: {hits} >= few"]\nscript', "checks must be a list"),
        ("script", GOAL + "options.A = 3\nscript", "A must be of the type dict"),
        ("script", GOAL + "options.A = {}\nscript", "the option A has no choices"),
        ("script", GOAL + 'options.A.yes = ""\nscript', "lesson_option1 no: it is one of yes"),
        ("bytes header", "travelled pnig 1", 'step 1: there is no cvar "pnig"'),
        ("script", 'goal = "Go"\nwatch = "Look"\nscript', "only one of watch, question and goal"),
        ("wait 3", "wait 3; frobnicate", 'step 1: frobnicate: unknown command "frobnicate"'),
    ],
)
def test_a_broken_lesson_is_refused_by_name_and_cause(rig, old, new, cause):
    write_lesson(rig.home, GOOD.replace(old, new))
    rig.run("lesson mine; echo carried on")
    assert "mine.toml" in rig.err and cause in rig.err
    assert "carried on" in rig.out and rig.engine.frontend.course.lesson is None


def test_a_missing_lesson_or_step_is_refused(rig):
    rig.run("lesson 42; lesson rocket 9")
    assert "there is no lesson 42" in rig.err and "lesson 6 has 6 steps" in rig.err


@pytest.mark.slow
def test_lessons_a_course_and_progress_that_were_written_for_release_2(new_rig, tmp_path):
    """Between them, these lessons have every key and command that a lesson may."""
    fixture = Path(__file__).parents[2] / "fixtures/lessons-2.0"
    shutil.copytree(fixture, tmp_path / "lessons")
    shutil.copy(fixture / "config.cfg", tmp_path)
    rig = new_rig().run("ui_open lessons")
    rows = Desk(rig).ui.stack[-1].rows()[:3]
    assert [(each.chapter, each.seen, each.done) for each in rows] == [
        ("Week one", True, True),
        ("", False, False),
        ("Week two", True, False),
    ]
    for path in fixture.glob("[0-9]*.toml"):
        lesson = rig.run(f"lesson {path.stem}").engine.frontend.course.lesson
        assert len(lesson.figures) == path.read_text("utf-8").count("[[step]]") and not rig.err


def test_the_ticks_of_release_2_stay_on_their_lessons(new_rig, tmp_path):
    shutil.copy(Path(__file__).parents[2] / "fixtures/lessons-2.0/all-ticks.cfg", tmp_path)
    (tmp_path / "all-ticks.cfg").rename(tmp_path / "config.cfg")
    write_lesson(tmp_path, GOOD, "17-mine")
    write_lesson(tmp_path, GOOD, "18-mine")
    *rows, _ = Desk(new_rig().run("ui_open lessons")).ui.stack[-1].rows()
    assert [each.seen for each in rows] == [True] * 16 + [False] * 4 + [True, False]
    assert [it.label for it in rows if it.seen and not it.done] == ["Interpolation and jitter"]


def test_a_broken_course_is_reported_and_the_lessons_are_still_listed(rig):
    write_lesson(rig.home, '"Week one" = "rocket"', "course")
    assert "6  A rocket is two messages" in rig.run("lesson").out
    assert "course.toml: Week one must be a list" in rig.err


TABLE = """
[[step]]
title = "Table"
script = "wait"
caption = "It was {step 1 bytes header}."
table = [["", "Bytes"], ["Before", "{step 1 bytes header}"]]
"""


def test_a_table_quotes_what_an_earlier_step_measured(rig):
    write_lesson(rig.home, GOOD + TABLE)
    lesson = rig.run("lesson mine").engine.frontend.course.lesson
    sent = lesson.figures[0]["bytes header"]
    assert sent > 0
    assert rig.out.split()[-5:] == ["was", f"{sent}.", "Bytes", "Before", str(sent)]


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("was {step 1", "was {step 2", "needs an earlier step 2 that has {bytes header}"),
        (
            "was {step 1 bytes header",
            "was {step 1 ticks",
            "earlier step 1 that has {ticks}",
        ),
        ('["", "Bytes"]', '["Bytes"]', "table must have up to 8 equal rows"),
        ('["", "Bytes"]', '["", 3]', "table must be a list of str"),
        ("table =", 'readouts = ["Then: {step 1 bytes header}"]\ntable =', "a caption or a table"),
        ("was {step 1 bytes header", "was {rollbacks", "that figure needs a duel"),
    ],
)
def test_a_bad_table_or_figure_is_refused_with_its_step(rig, old, new, error):
    write_lesson(rig.home, GOOD + TABLE.replace(old, new))
    assert error in rig.run("lesson mine").err
    assert "step 2" in rig.err
