"""Reads the tables of a lesson's file, and of a course's. docs/teaching.md describes every key.

Most of a step's keys may also be given at the top, for every step.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from engine.api.xray.lessons import (
    OVERLAYS,
    PANELS,
    Check,
    Goal,
    LessonListing,
    LessonStep,
    Question,
    current_name,
)
from engine.api.xray.link import CONTROLS, Control
from engine.common.console.cvars import SEATS
from engine.common.errors import UserError
from engine.common.geometry import Rect
from engine.common.schema import Schema
from engine.common.taps import SERVER
from engine.course.figures import (
    AGAINST_FULL,
    SIDES,
    FigureName,
    check_figure,
    check_name,
    figures_in,
    live_figures,
    of_earlier_step,
    parse_filter,
    quoted_figures,
)
from engine.course.lesson_commands import OPTIONS
from engine.xray.side_by_side import parse_settings

T = TypeVar("T")

SPEEDS = (0.05, 4)
MAX_VIEW = 8192  # units
MAX_CHOICES, MAX_CONTROLS = 3, len(OPTIONS)
MAX_READINGS = 4
MAX_ROWS, MAX_COLUMNS = 8, 6  # of a table
SHARED_KEYS = {
    *("speed", "seat", "view", "views", "compare", "hud", "link", "panel", "overlays"),
    *("drop", "select", "follow", "only", "readouts"),
}
QUESTION_KEYS = {"question", "choices", "answer"}
GOAL_KEYS = {"goal", "checks", "controls", "options", "play", "solution"}
LESSON_KEYS = {"title", "summary", "map", "seed", "before", "setup", "step", *SHARED_KEYS}
STEP_KEYS = {"title", "watch", "prepare", "script", "caption", "table"}
STEP_KEYS |= QUESTION_KEYS | GOAL_KEYS | SHARED_KEYS
_CHECK = re.compile(r"([^{}]+): \{([^{}]+)\} (==|[<>]=(?= \d{1,9}(?:\.\d+)?$)) (.+)")

Table = Mapping[str, object]


class LessonFile(NamedTuple):
    name: str
    listing: LessonListing
    map: Path
    seed: int
    before: str  # commands that run before the map starts
    setup: str  # and after, unseen
    steps: Sequence[LessonStep]


def read_chapters(table: Table) -> dict[str, str]:
    """A course's chapter for each of its lessons, in its order."""
    return {current_name(name): each for each in table for name in _list(table, each, str)}


def read_lesson(
    table: Table,
    file_name: str,
    place: LessonListing,
    schema: Schema,
    find_map: Callable[[str], Path],
) -> LessonFile:
    _check_keys(table, LESSON_KEYS)
    shared = {key: value for key, value in table.items() if key in SHARED_KEYS}
    tables = [shared | each for each in _list(table, "step", dict)]
    steps: list[LessonStep] = []
    against_full = any(map(_has_saving, tables)) and not any("compare" in it for it in tables)
    for index, each in enumerate(tables, 1):
        try:
            _check_keys(each, STEP_KEYS)
            step = _step(_without_saving(each) if against_full else each, schema)
            _check_figures(step, schema, steps)
            steps.append(step)
        except UserError as error:
            raise UserError(f"step {index}: {error}") from None
    if not steps:
        raise UserError("it has no [[step]]")
    title, summary = _get(table, "title", str), _get(table, "summary", str, "")
    return LessonFile(
        file_name,
        place._replace(title=title, summary=summary),
        find_map(_get(table, "map", str)),
        _get(table, "seed", int),
        _get(table, "before", str, ""),
        _get(table, "setup", str, ""),
        steps,
    )


def _has_saving(step: Table) -> bool:
    """Whether it uses release 1.0's second encoding, of every entity in every snapshot."""
    names = (FigureName.parse(each).name for each in figures_in(str(step.get("caption"))))
    return step.get("panel") == "saving" or any(name in AGAINST_FULL for name in names)


def _without_saving(step: Table) -> Table:
    """That encoding is now a real client's, which runs unseen beside the step's own views."""
    compared = {"compare": ["", "net_model full"], "views": [SERVER, step.get("seat", 1)]}
    return {**compared, **step, **({"panel": "compare"} if step.get("panel") == "saving" else {})}


def _step(table: Table, schema: Schema) -> LessonStep:
    _require(_words(table, "caption"), "caption is empty")
    openings = [_words(table, key, "") for key in ("watch", "question", "goal") if key in table]
    _require(len(openings) <= 1, "it can have only one of watch, question and goal")
    _require(all(openings) and not figures_in(*openings), "its opening needs words, and no figures")
    speed = table.get("speed", 1)
    if not (isinstance(speed, int | float) and SPEEDS[0] <= speed <= SPEEDS[1]):
        raise UserError(f"speed must be from {SPEEDS[0]} to {SPEEDS[1]}")
    seat = _get(table, "seat", int, 1)
    _require(seat in SEATS, f"seat must be from 1 to {len(SEATS)}")
    view = _list(table, "view", int)
    if len(view) != len(Rect._fields) or min(view[2:]) <= 0 or max(map(abs, view)) > MAX_VIEW:
        raise UserError("view must be [x, y, width, height], on the map")
    compare = _list(table, "compare", str)
    _require(len(compare) in (0, len(SIDES)), "compare must give the cvars of two clients")
    views = _list(table, "views", int) or ([] if compare else [SERVER, seat])
    if len(views) > 2 or not {*views} <= {SERVER, *SEATS}:
        raise UserError("views takes two seats at most, or 0")
    panel = _get(table, "panel", str, "")
    _require(panel in ("", *PANELS), f"panel must be one of {', '.join(PANELS)}")
    _require(compare or panel != "compare", "the compare panel needs the key compare")
    overlays = _list(table, "overlays", str)
    _require({*overlays} <= {*OVERLAYS}, f"overlays must be among {', '.join(OVERLAYS)}")
    readouts = [each.partition(": ")[::2] for each in _list(table, "readouts", str)]
    _require(all(text for _, text in readouts), 'each of readouts must be like "Hits: {hits}"')
    if follow := _get(table, "follow", str, ""):
        check_name(follow, "entity type", schema)
    select = _get(table, "select", str, "")
    return LessonStep(
        title=_get(table, "title", str),
        watch="".join(openings),
        question=_question(table) if QUESTION_KEYS & table.keys() else None,
        goal=_goal(table) if GOAL_KEYS & table.keys() else None,
        prepare=_get(table, "prepare", str, ""),
        script=_get(table, "script", str),
        caption=_words(table, "caption"),
        readouts=tuple(readouts),
        speed=speed,
        seat=seat,
        views=tuple(views),
        compare=tuple(map(parse_settings, compare)),
        view=Rect(*view),
        hud=_get(table, "hud", bool, False),
        link=_get(table, "link", bool, bool(views)),
        panel=panel,
        overlays=tuple(overlays),
        drops=tuple(parse_filter(each, schema) for each in _list(table, "drop", str)),
        select=parse_filter(select.removeprefix("up "), schema) if select else None,
        select_up=select.startswith("up "),
        follow=follow,
        only=tuple(_list(table, "only", str)),
        table=_rows(table),
    )


def _rows(table: Table) -> tuple[tuple[str, ...], ...]:
    rows = [_list({"table": each}, "table", str) for each in _list(table, "table", list)]
    fits = len(rows) <= MAX_ROWS and all(0 < len(it) == len(rows[0]) <= MAX_COLUMNS for it in rows)
    _require(fits, f"table must have up to {MAX_ROWS} equal rows, of up to {MAX_COLUMNS} texts")
    return tuple(map(tuple, rows))


def _question(table: Table) -> Question:
    _words(table, "question")
    choices, answer = _list(table, "choices", str), _get(table, "answer", int)
    _require(2 <= len(choices) <= MAX_CHOICES, f"choices must hold 2 to {MAX_CHOICES} answers")
    _require(1 <= answer <= len(choices), f"answer must be from 1 to {len(choices)}")
    return Question(tuple(choices), answer - 1)


def _goal(table: Table) -> Goal:
    _words(table, "goal")
    found = [_CHECK.fullmatch(each) for each in _list(table, "checks", str)]
    cvars, own = _list(table, "controls", str), _get(table, "options", dict, {})
    play = _get(table, "play", bool, False)
    _require(found and all(found), 'checks must be a list such as ["Hits: {hits} >= 3"]')
    _require(cvars or own or play, "a goal needs controls, options, or play = true")
    allowed = {*cvars} <= {*CONTROLS} and len(cvars) + len(own) <= MAX_CONTROLS
    _require(allowed, f"controls must be up to {MAX_CONTROLS} of {', '.join(CONTROLS)}")
    controls, options = [CONTROLS[each] for each in cvars], {}
    for cvar, label in zip(OPTIONS, own, strict=False):
        choices = _get(own, label, dict)
        _require(choices, f"the option {label} has no choices")
        options[cvar.name] = {each.lower(): _get(choices, each, str) for each in choices}
        controls.append(Control(cvar.name, label, "", choices=tuple(options[cvar.name])))
    checks = (Check(*it.groups()) for it in found if it)
    return Goal(tuple(checks), tuple(controls), options, play, _get(table, "solution", str))


def _check_figures(step: LessonStep, schema: Schema, earlier: Sequence[LessonStep]) -> None:
    readings = (len(step.goal.checks) if step.goal else 0) + len(step.readouts)
    _require(readings <= MAX_READINGS, f"it can have {MAX_READINGS} checks and readouts in all")
    for figure in quoted_figures(step):
        number, own = of_earlier_step(figure)
        if number:
            quoted = number <= len(earlier) and own in quoted_figures(earlier[number - 1])
            _require(quoted, f"{{{figure}}} needs an earlier step {number} that has {{{own}}}")
            _require(figure not in live_figures(step), f"{{{figure}}} is for a caption or a table")
            continue
        check_figure(figure, schema)
        compared = FigureName.parse(figure).whose in SIDES or figure.startswith(AGAINST_FULL)
        _require(step.compare or not compared, f"{{{figure}}} needs the key compare")


def _require(condition: object, error: str) -> None:
    if not condition:
        raise UserError(error)


def _check_keys(table: Table, known: set[str]) -> None:
    if unknown := table.keys() - known:
        raise UserError(f"{min(unknown)} is not a key; the keys are {', '.join(sorted(known))}")


def _words(table: Table, key: str, default: str | None = None) -> str:
    return " ".join(_get(table, key, str, default).split())


def _get(table: Table, key: str, kind: type[T], default: T | None = None) -> T:
    value = table.get(key, default)
    if value is None:
        raise UserError(f"{key} is missing")
    if not isinstance(value, kind):
        raise UserError(f"{key} must be of the type {kind.__name__}")
    return value


def _list(table: Table, key: str, kind: type[T]) -> list[T]:
    values = table.get(key, [])
    if not (isinstance(values, list) and all(isinstance(each, kind) for each in values)):
        raise UserError(f"{key} must be a list of {kind.__name__}")
    return values
