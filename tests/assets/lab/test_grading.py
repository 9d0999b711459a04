"""The grader passes two answers to each exercise, and fails each usual mistake with its hint."""

import re
from pathlib import Path

import pytest

import main
from assets.lab.mod import EXERCISES
from netlab import grade

HERE = Path(__file__).parent
STUBS = main.ROOT / "assets" / "lab_template"

pytestmark = pytest.mark.slow

# Each is an edit to the answer in first/, and what the grader must say of it.
# fmt: off
MISTAKES = {
    "rocket": {
        "ticks for seconds": (" * TICK", "", "at the wall or past it at once.*with TICK"),
        "no start tick": ("time - launch.start_tick", "time", "at once.*from the start tick"),
        "whole ticks": ("(0, time", "(0, int(time)", r"then jumps 17 units.*keep the fraction"),
        "a fixed speed": ("velocity *", "velocity.normalized() * 1000 *", "keeps to `launch.vel"),
        "no walls": ("place if wall is None else wall", "place", r"\d+ units through the wall"),
        "back to the gun": ("else wall", "else launch.origin", "from the wall that it hit"),
    },
    "interpolate": {
        "never moves": ("    if time <=", "    if True or time <=", "has stopped is drawn"),
        "no blending": (".origin) * share", ".origin) * 0", "stands still, then jumps up to 30"),
        "the last two": ("pairwise(poses)", "pairwise(poses[-2:])", "need not be the last two"),
        "even spacing": ("(after.tick - before.tick)", "6", "nor evenly spaced"),
        "extrapolates": (
            "return poses[-1].origin,",
            "a, b = poses[-2:][0], poses[-1]\n"
            "    return b.origin + (b.origin - a.origin) * (time - b.tick),",
            "After the last pose, stay there"),
        "the long way": (" + 180) % 360 - 180", ")", "spins the long way round"),
        "no angle": (" + turn * share", "", "interpolate the angle"),
        "the newest at first": ("return poses[0].origin", "return poses[-1].origin",
                                "comes into view is drawn 30 units.*the first pose"),
        "slides": ("before.warped != after.warped", "False", "teleports slides across"),
    },
    "predict": {
        "keeps nothing": ("self.sent.append(command)", "", r"jumps back.*keep every command"),
        "runs it twice": ("move(self.state,", "move(self.move(self.state, command),",
                          "units ahead.*each command once"),
        "no fraction": (".origin, fraction)", ".origin, 1)", "jumps 5 units.*go `fraction` of"),
        "a tick late": (".origin, fraction)", ".origin, 0)", "drawn 5 units from its state"),
        "its own state": ("self.state = self.move(self.state,",
                          "self.state = self.own = self.move(getattr(self, 'own', self.state),",
                          "for good.*the game corrects `self.state`"),
        "nothing before": ("self.state = self.before =", "self.state =",
                           "predict.py:13: AttributeError.*before"),
        "slides": ("self.before.warped != self.state.warped", "False", "teleport.*`warped`"),
    },
    "reconcile": {
        "ignores the server": ("self.offset +=", "state = predicted; self.offset +=",
                               r"stays \d+ units from the server's.*Start from its state"),
        "one too many": ("> confirmed", ">= confirmed", "units ahead.*already run"),
        "one too few": ("in sent:", "in sent[:-1]:", "5 units short.*up to the newest"),
        "no easing": ("*= 0.8", "*= 0", "jump.*at once.*hide it"),
        "the wrong way": ("offset +=", "offset -=", "jump.*from the new origin to the predicted"),
        "forgets the offset": ("offset +=", "offset =", "jump.*Keep what was there"),
        "never shrinks": ("*= 0.8", "*= 1", "still drawn.*smaller in each `step`"),
        "slides": ("state.warped != predicted.warped", "False", "teleport.*`offset` to zero"),
    },
    "rewind": {
        "whole ticks": ("time - tick)", "0)", "`view_time` has a fraction"),
        "a fixed time": ("max(view_time,", "max(now - 16,", r"\d+ of \d+ rails.*for `view_time`"),
        "counts places": ("next((it for it in reversed(places) if it.tick <= tick), places[0])",
                          "places[max(0, len(places) - max(1, now - tick))]", "some ticks have no"),
        "no limit": ("max(view_time, now - max_rewind)", "view_time", "the limit is 400 ms"),
        "a fixed limit": ("now - max_rewind", "now - 24", "units from where the shooter saw"),
        "gives up": ("max(view_time, now - max_rewind)",
                     "view_time + 99 * (now - view_time > max_rewind)",
                     "at the limit of 400 ms.*by just `max_rewind`"),
    },
    "repair": {
        "only the last": ("last < packet", "last == packet - 1", "never made good.*in a row"),
        "only one entity": ("return lost", "return lost[:1]", "never explode.*every entity"),
        "all that is unacked": ("last < packet", "last != packet", "needless.*may be on its way"),
        "old news": ("[entity] =", "[entity, packet] =", "needless.*a later packet had the entity",
                     "lost = [entity", "lost = [entity[0]"),
        "acks are in order": ("        lost = [",
                              "        assert packet > getattr(self, 'n', 0)\n"
                              "        self.n = packet\n        lost = [",
                              "repair.py:10: AssertionError"),
        "waits": ("return lost",
                  "self.due = [*getattr(self, 'due', [[]] * 3), lost]; return self.due.pop(0)",
                  "first ack of any later packet"),
    },
    "model": {
        "sends nothing": ("return data", "return b''", r"error is \d+ units, and the limit"),
        "sends everything": ("self.sent.get(id) != state and ", "", "and full only.*has acked"),
        "leaves out items": ("if self.sent.get(id)", "if state[0] != 7 and self.sent.get(id)",
                             "never reached the client"),
        "makes up states": ("data[3:end]", "data[3 : end - 1] + b'7'", "model.py:.*it never had"),
        "has no room": ("return data", "return data + bytes(room)", "model.py:.*room for only"),
    },
}
# fmt: on


def edited(folder, exercise, *edits):
    text = (HERE / "first" / f"{exercise}.py").read_text()
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    (folder / f"{exercise}.py").write_text(text)
    return folder


def assert_fails(folder, exercise, pattern):
    passed, report = grade(folder, exercise)
    assert not passed, report
    assert re.search(pattern, report, re.DOTALL), report


@pytest.mark.parametrize("answer", ["first", "second"])
@pytest.mark.parametrize("exercise", [each for each in EXERCISES if each != "model"])
def test_a_right_answer_passes(exercise, answer):
    passed, report = grade(HERE / answer, exercise)
    assert passed, report


def test_two_models_pass_and_the_docs_have_their_scores_and_ours():
    page = (main.ROOT / "docs" / "lab.md").read_text("utf-8")
    for answer in ("first", "second"):
        passed, report = grade(HERE / answer, "model")
        assert passed, report
        score = re.match(r"your score is ([\d,]+) bytes", report)[1]
        assert f" scores {score}" in page, f"renew docs/lab.md from this:\n{report}"
    ours = (line for line in report.splitlines()[2:] if "yours" not in line)
    assert "\n".join(ours) in page, f"renew docs/lab.md from this:\n{report}"


SAID_OF_STUBS = {
    "rocket": r"stays at the gun while the server's flies \d+ units",
    "interpolate": "stands still, then jumps up to 30 units",
    "predict": r"moves 2\d\d ms after you press a key.*input lag",
    "reconcile": r"jumps back up to \d\d units after a snapshot.*after `confirmed` again",
    "rewind": r"\b\d+ of \d\d rails.*where the target is now",
    "repair": r"\d+ rockets never explode.*note what each packet held",
    "model": r"error is \d+ units.*\n  yours .*\n  send-once .*\n  delta .*\n  full ",
}


@pytest.mark.parametrize("exercise", EXERCISES)
def test_a_stub_runs_and_fails(exercise):
    assert_fails(STUBS, exercise, SAID_OF_STUBS[exercise])


@pytest.mark.parametrize(
    ("exercise", "mistake"), [(name, each) for name in MISTAKES for each in MISTAKES[name]]
)
def test_a_usual_mistake_fails_with_its_hint(tmp_path, exercise, mistake):
    old, new, pattern, *more = MISTAKES[exercise][mistake]
    assert_fails(edited(tmp_path, exercise, old, new, *more), exercise, pattern)


def test_the_halves_of_a_model_can_share_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("builtins.lab_states", [], raising=False)
    edits = (
        *("class Sender:", "import builtins\nkept = builtins.lab_states\nclass Sender:"),
        *("return data\n", "kept.append(data); return str(len(kept)).encode()\n"),
        *("states = {}\n", "states, data = {}, kept[int(data) - 1]\n"),
    )
    assert_fails(edited(tmp_path, "model", *edits), "model", "alone in another process")


@pytest.mark.parametrize(
    ("exercise", "old", "new", "message"),
    [
        ("rocket", "* TICK", "/ 0", r"rocket.py:5: ZeroDivisionError: \w*.*by zero"),
        ("rocket", "* TICK", "* (", "rocket.py:5: SyntaxError: .*"),
        ("rocket", "def rocket_at", "def fly", ".*rocket.py must define rocket_at"),
        ("rocket", "return place if", "exit() if", "rocket.py:8: SystemExit: None"),
        ("rocket", ", first_wall)", ")", "rocket.py: TypeError: rocket_at.. takes 2 .*"),
        (
            "rocket",
            "return place",
            "return place * 1e999",
            r"rocket.py:4: .*Vec\(x=-?inf.*finite.*",
        ),
        ("interpolate", ", before.angle + turn * share", "", "interpolate.py:4: .*and an angle.*"),
        (
            "predict",
            "= self.move(",
            "= None and (",
            "predict.py:7: .*run left self.state as None.*",
        ),
        ("predict", "append(command)", "append(1)", "predict.py:7: .*a list of UserCommands"),
        ("predict", "(self.state, command)", "(command, 0)", "predict.py:9: .*move takes a Move.*"),
        ("reconcile", "return state", "return state.origin", "reconcile.py:9: .*not a MoveState.*"),
        ("reconcile", "*= 0.8", "*= float('nan')", r"reconcile.py:19: .*offset as Vec\(x=nan.*"),
        ("rewind", "return after", "after", "rewind.py:1: rewind returned None, and not a Vec.*"),
        ("repair", "return lost", "pass", "repair.py:9: Repairer.acked returned None.*"),
        ("model", "return data", "return 'x'", "model.py:9: .*returned 'x', and not bytes"),
        ("model", "return states", "return [1]", "model.py:29: .*not a dict of bytes.*"),
    ],
)
def test_a_slip_is_one_line_with_the_students_file(tmp_path, exercise, old, new, message):
    passed, report = grade(edited(tmp_path, exercise, old, new), exercise)
    assert not passed
    assert str(tmp_path.resolve()) in report
    assert re.fullmatch(f".*{message}", report), report
