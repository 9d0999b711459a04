"""Reading `lessons/N-name.toml`. A step's keys may also be given at the top, for every step."""

import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, TypeVar

from engine.api.xray import OVERLAYS, PANELS, LessonListing, LessonStep
from engine.common.console.cvars import SEATS
from engine.common.errors import UserError
from engine.common.files import Files, describe
from engine.common.geometry import Rect
from engine.xray.figures import check_caption, parse_filter

T = TypeVar("T")

FOLDER = "lessons"
SPEEDS = (0.05, 4)
MAX_VIEW = 8192  # units
SHARED_KEYS = {
    "speed",
    "seat",
    "view",
    "hud",
    "panel",
    "overlays",
    "drop",
    "select",
    "follow",
    "only",
}
LESSON_KEYS = {"title", "summary", "map", "seed", "before", "setup", "step", *SHARED_KEYS}
STEP_KEYS = {"title", "prepare", "script", "caption", *SHARED_KEYS}

Table = Mapping[str, object]


class LessonFile(NamedTuple):
    name: str
    listing: LessonListing
    map: Path
    seed: int
    before: str  # commands that run before the map starts
    setup: str  # and after, unseen
    steps: Sequence[LessonStep]


def lesson_names(files: Files) -> dict[int, str]:
    numbered = ((name.partition("-")[0], name) for name in files.names(FOLDER, ".toml"))
    return dict(sorted((int(number), name) for number, name in numbered if number.isdecimal()))


def read_lesson(files: Files, number: int) -> LessonFile:
    names = lesson_names(files)
    if number not in names:
        raise UserError(f"there is no lesson {number}; there are {', '.join(map(str, names))}")
    name = names[number]
    try:
        text = files.find(f"{FOLDER}/{name}").read_text(encoding="utf-8-sig")
        return _lesson(files, number, name, tomllib.loads(text))
    except OSError as error:
        raise UserError(describe(error)) from None
    except (UserError, ValueError, RecursionError) as error:
        raise UserError(f"{name}: {error}") from None


def _lesson(files: Files, number: int, name: str, table: Table) -> LessonFile:
    _check_keys(table, LESSON_KEYS)
    shared = {key: value for key, value in table.items() if key in SHARED_KEYS}
    steps = []
    for index, each in enumerate(_list(table, "step", dict), 1):
        try:
            _check_keys(each, STEP_KEYS)
            steps.append(_step(shared | each))
        except UserError as error:
            raise UserError(f"step {index}: {error}") from None
    if not steps:
        raise UserError("it has no [[step]]")
    return LessonFile(
        name,
        LessonListing(number, _get(table, "title", str), _get(table, "summary", str, "")),
        files.find(f"{FOLDER}/{_get(table, 'map', str)}"),
        _get(table, "seed", int),
        _get(table, "before", str, ""),
        _get(table, "setup", str, ""),
        steps,
    )


def _step(table: Table) -> LessonStep:
    caption = " ".join(_get(table, "caption", str).split())
    check_caption(caption)
    speed, seat = table.get("speed", 1), _get(table, "seat", int, 1)
    view, select = _list(table, "view", int), _get(table, "select", str, "")
    panel, overlays = _get(table, "panel", str, ""), _list(table, "overlays", str)
    if not caption:
        raise UserError("caption is empty")
    if not (isinstance(speed, int | float) and SPEEDS[0] <= speed <= SPEEDS[1]):
        raise UserError(f"speed must be from {SPEEDS[0]} to {SPEEDS[1]}")
    if seat not in SEATS:
        raise UserError(f"seat must be from 1 to {len(SEATS)}")
    if len(view) != len(Rect._fields) or min(view[2:]) <= 0 or max(map(abs, view)) > MAX_VIEW:
        raise UserError("view must be [x, y, width, height], on the map")
    if panel and panel not in PANELS:
        raise UserError(f"panel must be one of {', '.join(PANELS)}")
    if not {*overlays} <= {*OVERLAYS}:
        raise UserError(f"overlays must be among {', '.join(OVERLAYS)}")
    return LessonStep(
        _get(table, "title", str),
        _get(table, "prepare", str, ""),
        _get(table, "script", str),
        caption,
        speed,
        seat,
        Rect(*view),
        _get(table, "hud", bool, False),
        panel,
        tuple(overlays),
        tuple(map(parse_filter, _list(table, "drop", str))),
        parse_filter(select) if select else None,
        _get(table, "follow", str, ""),
        tuple(_list(table, "only", str)),
    )


def _check_keys(table: Table, known: set[str]) -> None:
    if unknown := table.keys() - known:
        raise UserError(f"{min(unknown)} is not a key; the keys are {', '.join(sorted(known))}")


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
