"""Each goal is failed by the likely ways that leave out its lesson's idea.

test_course.py shows that each is met by its solution, and failed by doing nothing.
"""

import pytest

from engine.common.console.queue import Source

pytestmark = pytest.mark.slow

PATROL = "lesson_patrol 30 moveright forward moveleft back"
THREE_SHOTS = "wait 45; +attack; -attack; wait 100; +attack; -attack; wait 100; +attack; -attack"

# By lesson and step: the controls that are set, what is played, and the check that then fails.
WRONG_WAYS = {
    ("server", 5): [
        ("", "aim 0; wait 20; +attack; -attack", "Hits"),  # at the copy on the client's screen
        ("", "aim 0; +attack; wait 200; aim 335", "Shots"),  # all round, until one hits
    ],
    ("interpolation", 4): [
        ("cl_interp 50", "", "Freezes"),
        ("cl_interp 0", "", "Freezes"),
        ("cl_interp 300", "", "Error"),
    ],
    ("prediction", 6): [("", PATROL, "With it"), ("cg_predict 1", PATROL, "Run without it")],
    ("prediction", 7): [
        ("cg_predict 1", "", "Units off"),
        ("cg_reconcile 1", "", "Input lag"),
        ("cg_reconcile 1 cl_interp 10", "", "Input lag"),
    ],
    ("lag-compensation", 4): [
        ("sv_maxRewind 1000", THREE_SHOTS, "Rewound hits"),
        ("sv_lagComp 1", THREE_SHOTS, "Rewound hits"),
        ("sv_lagComp 1", "+attack", "Shots"),
    ],
    ("input-buffer", 6): [
        ("net_ping 0", "", "Most that waited"),
        ("net_ping 0 net_jitter 30 snaps 60", "", "Packets"),
    ],
    ("rocket", 6): [
        ("net_model csqc", "", "Error"),
        ("cg_extrapolate 1", "", "Rocket's bytes"),
        ("snaps 5", "", "Rocket's bytes"),
    ],
    ("nails", 5): [
        ("net_model csqc", "", "Bytes/s"),
        ("snaps 15", "", "Bytes/s"),
        ("snaps 5", "", "Age"),
    ],
    ("corner", 4): [("", "aim 0", "Players you have"), ("", "+moveright", "Units run")],
    ("secrets", 5): [("", "+forward", "Hidden"), ("", "+moveleft", "Hidden")],
    ("loss", 6): [("net_ping 0", "", "Updates"), ("net_ping 600", "", "Age")],
    ("wall", 5): [
        ("cl_interp 10", "", "Units past the wall"),
        ("cg_extrapolate 0", "", "Error"),
    ],
    ("tcp", 5): [
        ("cl_interp 120", "", "Freezes"),
        ("cl_interp 300", "", "Error"),
        ("net_ordered 0", "", "Freezes"),
    ],
    ("models", 6): [
        ("snaps 60", "", "First sight"),
        ("snaps 15", "", "First sight"),
        ("net_model delta snaps 60", "", "Bytes/s"),
    ],
    ("narrow-link", 4): [
        ("rate 3000", "", "Queue"),
        ("rate 1000", "", "Oldest news"),
        ("cl_interp 10", "", "Queue"),
    ],
    ("flag", 5): [
        ("net_ping 600", "", "Oldest snapshot"),
        ("net_ordered 1 net_ping 320", "", "Oldest snapshot"),
        ("net_duplicate 50", "", "News"),
    ],
    ("console", 8): [
        ("lesson_option3 insert lesson_option2 now", "", "Run so far"),
        ("lesson_option1 insert lesson_option2 insert lesson_option3 insert", "", "Run so far"),
    ],
    ("lockstep", 5): [("peer_delay 7", "", "Stalled"), ("peer_delay 20", "", "Input delay")],
    ("rollback", 6): [("peer_maxRollback 3", "", "Speed"), ("peer_delay 9", "", "Delay")],
    ("desync", 3): [("", "+dash; +forward; aim 270; wait 40; +back", "Desyncs")],
    ("desync", 4): [(f"lesson_option1 {it}", "", "Desyncs") for it in ("rockets", "blasts")],
}


@pytest.fixture
def course(rig):
    rig.engine.frontend.course.unattended = False
    return rig.engine.frontend.course


def test_every_lesson_has_a_goal_and_every_goal_has_wrong_ways(course):
    goals = set()
    for name in (each.name for each in course.listings()):
        course.start(name)
        numbers = [number for number, step in enumerate(course.lesson.steps, 1) if step.goal]
        assert numbers or course.lesson.steps[-1].table, name  # the closing table has no goal
        goals |= {(name, number) for number in numbers}
    assert goals == WRONG_WAYS.keys()


@pytest.mark.parametrize(("name", "step"), WRONG_WAYS)
def test_a_goal_is_not_met_without_the_idea(course, name, step):
    for settings, played, failing in WRONG_WAYS[name, step]:
        course.start(name, step)
        lesson, words = course.lesson, settings.split()
        for cvar, value in zip(words[::2], words[1::2], strict=True):
            lesson.set_cvar(cvar, value)
            assert lesson.probe.cvar(cvar, lesson.step.seat) == value
        lesson.start_step()
        lesson.session.shell.queue.start(played, Source())
        while not lesson.caption:
            lesson.tick()
        failed = [each.label for each in lesson.readings() if each.met is False]
        assert any(label.startswith(failing) for label in failed), (settings, played, failed)
        assert not lesson.met
