"""A step that has been seen is shown again as it was, without playing the steps before it."""

import json

import pygame
import pytest

from engine.api.xray.lessons import StepPhase
from engine.host.session import Session
from engine.record import recorder
from tests.ui.xray.user import User

pytestmark = pytest.mark.slow

OPENING = """
title = "Mine"
map = "range.tmx"
seed = 1
before = "g_gametype 0; net_ping 100"
setup = "setviewpos 100 250; aim 180; wait 30"
view = [0, 100, 600, 300]
follow = "rocket"
"""
PLAIN = """
[[step]]
title = "Plain"
question = "Well?"
choices = ["No", "Yes"]
answer = 2
prepare = "wait 2"
script = "echo now; wait 5"
caption = "It took {ticks} ticks."
"""
FIRE = PLAIN.replace("echo now; wait 5", "echo now; +attack; -attack; wait 50")
GOAL = """
[[step]]
title = "Goal"
goal = "Send less."
checks = ["Snapshots: {packets down} <= 10"]
controls = ["snaps"]
solution = "snaps 5"
script = "wait 29"
caption = "It sent {packets down}."
"""


@pytest.fixture
def student(new_rig):
    def start(steps, first=1):
        user = User(new_rig(size=(512, 384)).run())
        user.rig.session.taps.listeners.remove(user.rig._record)  # as with no `trace`
        (user.rig.home / "lessons").mkdir(exist_ok=True)
        (user.rig.home / "lessons" / "mine.toml").write_text(OPENING + steps)
        user.course.unattended = False
        user.rig.run(f"lesson mine {first}")
        return user, user.course.lesson

    return start


@pytest.fixture
def ticks_of(monkeypatch):
    """How many ticks any sessions run during a call."""
    ticks, advance = [], Session.advance
    monkeypatch.setattr(Session, "advance", lambda session: ticks.append(advance(session)))

    def count(call, *args):
        ticks.clear()
        call(*args)
        return len(ticks)

    return count


def picture(user):
    user.ui.think(0)
    user.frontend.draw()
    return pygame.image.tobytes(user.frontend.surface, "RGB")


def test_going_back_and_forth_over_sixty_steps_plays_none_of_them_again(student, ticks_of):
    _, lesson = student(PLAIN * 30 + GOAL + PLAIN * 30, first=60)
    lesson.finish_step()
    for index in (*range(58, -1, -1), *range(1, 60)):
        assert ticks_of(lesson.turn_to, index) == 0
        assert (lesson.index, lesson.phase) == (index, StepPhase.READY)
        if not lesson.step.goal:
            assert ticks_of(lesson.finish_step) == 0
            assert lesson.caption == "It took ^36^7 ticks."
    assert ticks_of(lesson.turn_to, 60) == 3  # its own `prepare`


def test_a_step_that_was_left_as_it_played_is_only_played_to_its_end(student, ticks_of):
    _, lesson = student(PLAIN * 9, first=9)
    lesson.tick()
    lesson.turn_to(7)
    assert ticks_of(lesson.turn_to, 8) == 5
    assert lesson.phase is StepPhase.READY


def test_a_late_goal_is_tried_again_and_left_as_cheaply_as_an_early_one(student, ticks_of):
    costs = []
    for before in (1, 20):
        user, lesson = student(PLAIN * before + GOAL + PLAIN, first=before + 1)
        cost = []
        for turn in (
            lesson.start_step,
            lesson.start_step,
            lambda it=lesson: it.turn_to(it.index + 1),
        ):
            assert max(ticks_of(user.rig.step) for _ in range(60)) <= 8 + 1  # and the player's own
            cost.append(ticks_of(turn))
            lesson.finish_step()
        costs.append(cost)
    assert costs[0] == costs[1]


def test_the_step_after_a_goal_is_made_ready_while_its_caption_is_read(student, ticks_of):
    user, lesson = student(PLAIN + GOAL + PLAIN, first=2)
    user.press("]", "=", "=", "PGDN", "PGDN")
    assert lesson.met
    user.rig.step(30)
    assert ticks_of(lesson.turn_to, 2) == 0
    assert lesson.probe.cvar("snaps", 1) == "5"  # as the solution has it


def test_a_goal_that_is_gone_back_to_can_be_met_with_its_control(student):
    user, lesson = student(GOAL + PLAIN, first=2)
    user.press("PGUP", "]", "=", "=")
    assert (lesson.index, lesson.untried, lesson.probe.cvar("snaps", 1)) == (0, True, "10")
    user.press("PGDN", "PGDN")
    assert (lesson.met, lesson.goals_left, lesson.caption) == (True, 0, "It sent ^35^7.")


def test_a_question_is_asked_again(student):
    user, lesson = student(PLAIN * 2)
    user.press("1", "PGDN", "PGDN", "PGUP")
    assert (lesson.index, user.frame().screen._answers) == (0, {})
    user.press("2")
    user.rig.until(lambda: lesson.caption)
    assert user.screen._answers == {0: 1}


@pytest.mark.parametrize(
    "keys",
    ['panel = "talk"', 'panel = "compare"\ncompare = ["", "net_model full"]'],
    ids=["views", "compared"],
)
def test_a_step_looks_and_sounds_the_same_the_second_time(student, monkeypatch, keys):
    user, lesson = student(PLAIN + FIRE + f'readouts = ["Ticks: {{ticks}}"]\n{keys}' + PLAIN, 2)
    sounds = []
    monkeypatch.setattr(user.course.media, "play", lambda *sound: sounds.append(sound[0]))

    def watch():
        shown = [picture(user)]
        lesson.start_step()
        while not lesson.caption:
            lesson.play(0.09)
            shown.append((picture(user), [*sounds]))
            sounds.clear()
        return shown

    first = watch()
    lesson.turn_to(2)
    lesson.turn_to(1)
    assert sum(len(heard) for _, heard in first[1:]) >= 2  # the launch and the explosion
    assert [each == again for each, again in zip(first, watch(), strict=True)] == [True] * 11


def test_a_step_reports_traces_and_exports_the_same_the_second_time(student):
    user, lesson = student(PLAIN + FIRE + 'compare = ["", "net_model full"]' + PLAIN, first=2)
    rig, written = user.rig, []
    for _ in range(2):
        user.xray.timeline.step(20)
        rig.run("export a.csv; capture a; report a.json; trace a.jsonl")
        user.xray.timeline.step(31)
        rig.run("trace")
        written.append([(rig.home / name).read_text() for name in ("a.csv", "a.json", "a.jsonl")])
        lesson.turn_to(2)
        lesson.turn_to(1)
    assert written[0] == written[1]
    assert len(json.loads(written[1][1])["compare"]) == 2
    assert "update" in written[1][2]
    assert not rig.run("playcapture a").err


def test_a_repair_is_still_marked_after_the_match_has_forgotten_its_step(student, monkeypatch):
    monkeypatch.setattr(recorder, "SHOWN", 60)
    monkeypatch.setattr(recorder, "LOOK_BACK", 30)
    lossy = FIRE.replace("wait 2", "aim 0; net_ping 300; wait 30") + 'drop = ["update rocket"]'
    _, lesson = student(lossy + PLAIN.replace("wait 2", "wait 200"), first=2)
    lesson.turn_to(0)
    lesson.finish_step()
    segments = (each for packet in lesson.probe.packets(1) for each in packet.segments)
    assert [each.name for each in segments if each.repairs].count("rocket") == 1


def test_leaving_a_lesson_stops_its_gif(student):
    user, lesson = student(PLAIN)
    lesson.finish_step()
    user.frontend.jobs._headless = False  # so that they are done beside the screen
    user.rig.shell.queue.add("export a.gif")
    assert user.rig.step().engine.frontend.jobs.running
    user.xray.close()
    assert "the GIF is not finished" in user.rig.run().err
    assert not (user.rig.home / "a.gif").exists()


def test_a_broken_step_on_the_way_to_a_goal_is_reported_only_when_it_is_reached(student):
    user, _ = student(PLAIN + PLAIN.replace("wait 2", "frobnicate") + GOAL)
    assert not user.rig.step(30).err
    user.press("PGDN", "PGDN", "PGDN")
    assert user.frame().course.lesson is None
    assert "mine.toml: step 2: frobnicate" in user.rig.err
