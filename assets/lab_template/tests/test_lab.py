"""Each test plays the real game on your code, over several bad links, and measures it."""

from pathlib import Path

import pytest

import modtest  # noqa: F401  (it puts the installed game on sys.path, wherever this folder is)
from netlab import grade

LAB = Path(__file__).parent.parent
EXERCISES = "rocket", "interpolate", "predict", "reconcile", "rewind", "repair", "model"
PRINTED = 20  # of the lines that your code prints, a failure shows the last so many


@pytest.mark.parametrize("exercise", EXERCISES)
def test(exercise: str, capsys: pytest.CaptureFixture[str], pytestconfig: pytest.Config) -> None:
    passed, report = grade(LAB, exercise, pytestconfig.getoption("match"))
    print(*capsys.readouterr().out.splitlines()[-PRINTED:], sep="\n", end="")
    if not passed:
        pytest.fail(report, pytrace=False)
    with capsys.disabled():
        print(f"\n{exercise} passes: {report}")
