"""Grades an exercise: plays the real game on the student's file, and says what it saw.

trial.py runs a match. Each of the other files has one exercise's scene and measurements. Its
`check` returns what it measured, or raises FaultError for the first thing that is wrong.
"""

from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from assets.lab.grading import interpolate, model, own_player, repair, rewind, rocket
from assets.lab.grading.loading import load_exercise
from assets.lab.grading.trial import FaultError, Submission
from assets.lab.mod import EXERCISES, Lab
from engine.api import UserError, WrongResultError, mod_line

CHECKS: dict[str, Callable[[Submission], str]] = {
    "rocket": rocket.check,
    "interpolate": interpolate.check,
    "predict": own_player.check_predict,
    "reconcile": own_player.check_reconcile,
    "rewind": rewind.check,
    "repair": repair.check,
    "model": model.check,
}


class Grade(NamedTuple):
    passed: bool
    report: str  # what was measured and, if it failed, a hint


def grade(folder: Path, exercise: str, match: int = 1) -> Grade:
    """Grade one file of the lab in `folder`. No other is run, unless that one imports it.

    `match` chooses the match on which the model is scored. The other exercises ignore it.
    """
    if exercise not in EXERCISES:
        raise ValueError(f"the exercises are {', '.join(EXERCISES)}")
    file = folder.resolve() / f"{exercise}.py"
    try:
        with TemporaryDirectory() as home:
            submission = Submission(file, Lab(load_exercise(file)), Path(home), match)
            return Grade(True, CHECKS[exercise](submission))
    except FaultError as fault:
        return Grade(False, str(fault))
    except SyntaxError as error:
        return Grade(False, f"{error.filename}:{error.lineno}: SyntaxError: {error.msg}")
    except (Exception, SystemExit) as error:
        plain = isinstance(error, UserError | WrongResultError)
        cause = str(error) if plain else f"{type(error).__name__}: {error}"
        where = mod_line(error) or f"the game could not run {file}"
        return Grade(False, f"{where}: {cause}")
