"""A lesson, as a student works it: pages, questions, goals, the scrub bar and the menu's ticks."""

import pygame
import pytest

from engine.api import KeyPress, Vec
from engine.api.xray.lessons import PANELS as LESSON_PANELS
from engine.api.xray.lessons import StepPhase
from engine.frontend.renderer.canvas import ScaledCanvas
from tests.ui.xray.user import SIZE, User
from ui.xray import lesson_words
from ui.xray.panels import PANELS

pytestmark = pytest.mark.slow

SHORT = """
title = "Mine"
map = "range.tmx"
seed = 1
before = "g_gametype 0; net_ping 100"
setup = '''
cl_seats 2; give all; setviewpos 100 250; aim 180; seat 2 setviewpos 400 320; wait 20; weapon rail
wait 30'''
view = [0, 100, 600, 300]
link = false
[[step]]
title = "One"
caption = "Done."
"""
QUESTION = 'question = "Well?"\nchoices = ["No", "Yes"]\nanswer = 2\nscript = "+back; wait 20"'
SLIDER = """goal = "Send less."
checks = ["Snapshots: {packets down} <= 10"]
controls = ["snaps"]
solution = "snaps 5"
script = "wait 29"
"""
OPTION = """goal = "Say oh."
checks = ["Said: {order echo} == oh, then"]
options.Say = { first = "echo ah", second = "echo oh" }
solution = "lesson_option1 second"
script = "echo then; wait"
"""
SHOOT = """goal = "Walk, and hit them."
checks = ["Hits: {hits} >= 1", "Walked: {travelled} >= 20"]
play = true
solution = "aim 13; +attack; +forward"
script = "wait 100"
"""


@pytest.fixture
def student(new_rig):
    def start(step):
        user = User(new_rig(size=SIZE).run())
        (user.rig.home / "lessons").mkdir(exist_ok=True)
        (user.rig.home / "lessons" / "20-mine.toml").write_text(SHORT + step)
        user.course.unattended = False
        user.rig.run("lesson 20")
        return user.frame(), user.course.lesson

    return start


def words(user):
    lesson = user.course.lesson
    return lesson_words.main_words(lesson, user.screen._answers.get(lesson.index))


def progress(rig):
    return rig.cvar("ui_lessonsSeen"), rig.cvar("ui_lessonsDone")


def test_ui_has_every_panel_that_a_lesson_may_ask_for():
    assert {*LESSON_PANELS} <= PANELS.keys()


def test_pages_turn_both_ways_and_escape_leaves(new_rig):
    user = User(new_rig(size=SIZE).run("lesson loss 1"))
    lesson = user.course.lesson
    first = lesson.caption
    user.press("PGDN", "PGDN", "PGDN")
    assert lesson.index == 1 and lesson.caption not in ("", first)
    user.press("PGUP")
    user.press("PAD0_A", "PAD0_A", pad=1)
    assert (lesson.index, lesson.caption) == (0, first)
    user.frame().ui.escape(1)
    assert user.course.lesson is None and user.ui.find("lessons")


@pytest.mark.parametrize(
    ("key", "verdict"), [("1", "^1Not so."), ("2", "^2Right."), ("PGDN", "^2Yes.")]
)
def test_a_question_stops_the_clock_until_it_is_answered_or_passed(student, key, verdict):
    user, lesson = student(QUESTION)
    tick = user.rig.tick
    assert user.rig.step(10).tick == tick and words(user) == "Well?"
    user.press(key)
    user.rig.until(lambda: lesson.caption)
    assert words(user).startswith(verdict) and "Yes." in words(user)


def test_a_question_stays_on_the_screen_beside_its_answer(student, monkeypatch):
    user, _ = student(QUESTION)
    user.press("2", "PGDN")
    drawn = []
    monkeypatch.setattr(ScaledCanvas, "text", lambda _, text, *__, **___: drawn.append(text))
    user.frame()
    assert drawn[drawn.index("Well?") + 1] == "^2Right.^7 ^2Yes.^7 Done."


def test_a_sliders_figure_is_not_cut_short_in_a_window_that_scales_the_text(new_rig, monkeypatch):
    drawn = []
    monkeypatch.setattr(ScaledCanvas, "text", lambda _, text, *__, **___: drawn.append(text))
    User(new_rig(size=(1280, 720)).run("lesson interpolation 4")).frame()
    assert "100 ms" in drawn


def test_a_step_can_be_paused_scrubbed_and_replayed(student):
    user, lesson = student(QUESTION + '\nreadouts = ["Ticks: {ticks}"]')
    user.press("PGDN")
    user.rig.step(5)
    user.press("F5")
    paused = lesson.readings()
    assert user.rig.step(5) and lesson.readings() == paused
    user.press("F5")
    user.rig.until(lambda: lesson.caption)
    end, picture = user.rig.tick, pygame.image.tobytes(user.frame().frontend.surface, "RGB")
    user.click(900, 586)
    assert 5 < int(lesson.readings()[0].value[2:-2]) < 16 and user.xray.probe.tick < end
    user.press("F5")
    user.rig.until(lambda: user.xray.probe.live)
    user.press("F5")  # which now replays it
    assert lesson.readings()[0].value == "^30^7"
    user.ui.pointer(Vec(0, 0))
    user.rig.until(lambda: user.xray.probe.live)
    assert user.rig.tick == end
    assert pygame.image.tobytes(user.frame().frontend.surface, "RGB") == picture


def test_a_goal_is_failed_and_then_met_with_its_slider(student):
    user, lesson = student(SLIDER)
    user.press("PGDN", "PGDN")
    assert not lesson.met and words(user).startswith("^1Goal not met.")
    assert progress(user.frame().rig) == ("20-mine", "")
    user.press("]", "=", "=", "]", "ENTER", "PGDN")
    assert lesson.met and lesson.figures[0] == {"packets down": 5}
    assert progress(user.frame().rig) == ("20-mine", "20-mine") and user.rig.cvar("snaps") == "0"


def test_page_down_after_a_failed_goal_tries_the_new_settings(student):
    user, lesson = student(SLIDER)
    user.press("PGDN", "PGDN", "]", "=", "=", "=", "=", "=", "=", "PGDN", "PGDN")
    assert (lesson.met, lesson.figures[0]) == (False, {"packets down": 15})
    user.press("]", "-", "-", "PGDN", "PGDN")
    assert words(user).startswith("^2Goal met.")
    user.press("PGDN")
    assert user.course.lesson is None


@pytest.mark.parametrize("goal", [SLIDER, SHOOT], ids=["slider", "play"])
def test_page_down_alone_shows_the_solution_before_it_leaves(student, goal):
    user, lesson = student(goal)
    user.press("PGDN", "PGDN", "PGDN", "PGDN")
    assert user.course.lesson is lesson
    assert words(user).startswith("^2One solution.")
    user.press("PGDN")
    assert user.course.lesson is None


def test_page_down_gives_another_go_to_a_player_who_ran_out_of_time(student):
    user, lesson = student(SHOOT)
    user.press("PGDN")
    user.rig.until(lambda: lesson.caption)
    user.press("PGDN")
    assert (lesson.phase, lesson.solving) == (StepPhase.PLAYING, False)


def test_a_solution_starts_from_the_steps_own_settings(student):
    user, lesson = student(SLIDER.replace('["snaps"]', '["snaps", "net_loss"]'))
    user.press("]", "]", "=")
    assert user.xray.probe.cvar("net_loss", 1) == "2"
    user.click(950, 536)
    assert (lesson.solving, user.xray.probe.cvar("net_loss", 1)) == (True, "0")


def test_a_lessons_own_option_runs_the_commands_of_the_choice_that_is_made(student):
    user, lesson = student(OPTION)
    user.press("PGDN", "PGDN")
    assert (lesson.met, lesson.figures[0]) == (False, {"order echo": "ah, then"})
    user.press("]", "=", "PGDN", "PGDN")
    assert (lesson.met, lesson.figures[0]) == (True, {"order echo": "oh, then"})


def test_being_shown_the_solution_does_not_earn_the_tick(student):
    user, lesson = student(SLIDER)
    user.click(950, 536)
    user.press("PGDN")
    assert lesson.met and words(user).startswith("^2One solution.")
    assert progress(user.frame().rig) == ("20-mine", "")


def test_the_student_plays_for_a_goal_with_their_own_binds_and_the_mouse(student):
    user, lesson = student(SHOOT)
    user.press("PGDN")
    user.frame().ui.key(KeyPress("w", True, 1, 0))
    user.rig.step(10)
    user.ui.key(KeyPress("w", False, 1, 0))
    user.rig.step(20)
    assert [each.met for each in lesson.readings()] == [False, True]
    pixels = (Vec(x, y) for x in range(520, 1016, 4) for y in range(60, 500, 4))
    under = user.frame().screen.views.point_under
    user.click(*next(at for at in pixels if ((under(at) or Vec(0, 0)) - Vec(400, 320)).length < 5))
    user.rig.until(lambda: lesson.caption, limit=20)
    assert lesson.met and not lesson.goals_left


@pytest.mark.parametrize("fault", ['prepare = "frobnicate"', 'readouts = ["Ping: {cvar pnig}"]'])
def test_a_later_step_that_is_broken_ends_the_lesson_and_says_why(student, fault):
    step = f'[[step]]\ntitle = "Two"\nwatch = "Look."\nscript = ""\ncaption = "No."\n{fault}'
    user, _ = student(f"{QUESTION}\n{step}")
    user.press("PGDN", "PGDN", "PGDN")
    assert user.frame().course.lesson is None and "20-mine.toml: step 2: " in user.rig.err


def test_a_new_tick_is_saved_beside_those_of_release_2(student):
    user, _ = student(QUESTION)
    user.rig.run('ui_lessonsSeen "9-server 17-other"')
    assert progress(user.press("PGDN", "PGDN") and user.frame().rig)[0] == "server 17-other 20-mine"


def test_the_menu_is_the_course_and_its_ticks_are_saved(student, new_rig):
    user, _ = student(QUESTION)
    user.press("PGDN", "PGDN", "PGDN")
    user.rig.close()
    user = User(new_rig(size=SIZE).run("ui_open lessons"))
    *rows, _ = user.frame().ui.find("lessons").rows()
    assert [int(row.value.split()[1]) for row in rows] == [*range(1, 20), 21, 20]
    chapters = [row.chapter for row in rows if row.chapter]
    assert (chapters[0], len(chapters), chapters[-1]) == ("First ideas", 7, "More")
    assert [row.label for row in rows if row.done] == ["Mine"]
    user.press("ENTER")
    assert (user.course.lesson.listing.name, user.course.lesson.phase) == (
        "server",
        StepPhase.READY,
    )
