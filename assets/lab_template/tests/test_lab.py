"""Each test plays the real game on your code, over several bad links, and measures it."""

from pathlib import Path

import pytest

from netlab import grade

LAB = Path(__file__).parent.parent
EXERCISES = "rocket", "interpolate", "predict", "reconcile", "rewind", "repair", "model"


@pytest.mark.parametrize("exercise", EXERCISES)
def test(exercise: str, capsys: pytest.CaptureFixture[str], pytestconfig: pytest.Config) -> None:
    passed, report = grade(LAB, exercise, pytestconfig.getoption("match"))
    if not passed:
        pytest.fail(report, pytrace=False)
    with capsys.disabled():
        print(f"\n{exercise} passes: {report}")
