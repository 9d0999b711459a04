"""progress.json: medals, best times, survival's high scores, and which hints have been learnt.

A save reads the file again and keeps the better of each record, so two copies of the game lose
nothing of each other's. Rungs and maps that this release does not know are kept too. Each save
also writes a backup, which takes the place of a damaged file.
"""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from engine.api import UserError, describe, replacing
from ui.solo.rungs import Medal

FILE, FORMAT = "progress.json", 2
MAX_SIZE = 1 << 20  # bytes
MAX_FIGURE = 10**9
HIGH_SCORES = 5  # that are kept for each map, besides as many from before runs had upgrades
DAYS = 366  # whose runs' best scores are kept

T = TypeVar("T")


class RungRecord(NamedTuple):
    """The best medal and the best time, which may be from different wins."""

    medal: Medal
    seconds: float


class HighScore(NamedTuple):
    score: int
    wave: int
    seed: str = ""  # a score of format 1 has none: it is from before runs had upgrades
    players: int = 1
    won: bool = False


@dataclass
class Progress:
    rungs: dict[str, RungRecord] = field(default_factory=dict)  # those that are won, by key
    survival: dict[str, list[HighScore]] = field(default_factory=dict)  # by map, best first
    daily: dict[str, HighScore] = field(default_factory=dict)  # the best, by a date as its seed
    learnt: set[str] = field(default_factory=set)  # the controls that were used, and "training"

    def add_win(self, key: str, win: RungRecord) -> None:
        old = self.rungs.get(key, win)
        self.rungs[key] = RungRecord(max(old.medal, win.medal), min(old.seconds, win.seconds))

    def add_score(self, map: str, score: HighScore) -> None:
        scores = sorted({*self.survival.get(map, ()), score}, reverse=True)
        kinds = (
            [it for it in scores if bool(it.seed) is new][:HIGH_SCORES] for new in (True, False)
        )
        self.survival[map] = sorted(chain(*kinds), reverse=True)
        if re.fullmatch(r"\d{4}-\d\d-\d\d", score.seed):
            self.add_daily(score)

    def add_daily(self, score: HighScore) -> None:
        self.daily[score.seed] = max(score, self.daily.get(score.seed, score))
        self.daily = dict(sorted(self.daily.items())[-DAYS:])

    def merge(self, other: "Progress") -> None:
        for key, win in other.rungs.items():
            self.add_win(key, win)
        for map, scores in other.survival.items():
            for score in scores:
                self.add_score(map, score)
        for score in other.daily.values():
            self.add_daily(score)
        self.learnt |= other.learnt


class ProgressFile:
    """Loads and saves `progress`. It never raises: `report` is told what went wrong."""

    def __init__(self, path: Path, report: Callable[[str], None]) -> None:
        self._path = path
        self._report = report
        self._backup = path.with_name(f"{FILE}.bak")
        self.progress = Progress()
        self._restored = False
        self._last_error = ""  # which need not be reported again
        self._attempt(self._read)
        if self._restored:
            self.save()

    def save(self) -> None:
        self._attempt(self._write)

    def _attempt(self, step: Callable[[], None]) -> None:
        try:
            step()
            self._last_error = ""
        except (UserError, OSError) as error:
            if describe(error) != self._last_error:
                self._last_error = describe(error)
                self._report(f"{describe(error)}. Your progress is not saved until that is fixed.")

    def _write(self) -> None:
        with replacing(self._path) as file:
            self._read()
            file.write(_encode(self.progress))
            with suppress(OSError), replacing(self._backup) as backup:  # the next save tries again
                backup.write(_encode(self.progress))

    def _read(self) -> None:
        """Merge the file in. What cannot be read raises, and so is never written over."""
        try:
            with self._path.open("rb") as file:
                self.progress.merge(_decode(file.read(MAX_SIZE + 1)))
        except (FileNotFoundError, NotADirectoryError):
            pass
        except (ValueError, KeyError, RecursionError) as error:
            names = (f"{FILE}.damaged{number or ''}" for number in count())
            aside = next(it for it in map(self._path.with_name, names) if not it.exists())
            self._path.rename(aside)
            cause = f"it lacks {error}" if isinstance(error, KeyError) else error
            report = f"{FILE} is damaged ({cause}). It has been kept as {aside.name}."
            with suppress(OSError, UserError, ValueError, KeyError, RecursionError):
                self.progress.merge(_decode(self._backup.read_bytes()))
                self._restored = True
                report += " Your progress has been restored from its backup."
            self._report(report)


def _encode(progress: Progress) -> bytes:
    rungs = {
        key: {"medal": medal.name.lower(), "seconds": seconds}
        for key, (medal, seconds) in progress.rungs.items()
    }
    survival = {map: [it._asdict() for it in scores] for map, scores in progress.survival.items()}
    daily = [each._asdict() for each in progress.daily.values()]
    learnt = sorted(progress.learnt)
    document = {"rungs": rungs, "survival": survival, "daily": daily, "learnt": learnt}
    return json.dumps({"format": FORMAT, **document}, indent=1).encode() + b"\n"


def _decode(data: bytes) -> Progress:
    """Raises ValueError or KeyError for a damaged file, and UserError for a later release's."""
    if len(data) > MAX_SIZE:
        raise ValueError(f"it is over {MAX_SIZE >> 20} MiB")
    document, progress = _checked(json.loads(data), dict), Progress()
    if (stated := _figure(document["format"])) > FORMAT:
        raise UserError(f"{FILE} has format {stated:g}, from a later release")
    for key, win in _checked(document["rungs"], dict).items():
        medal = Medal[_checked(_checked(win, dict)["medal"], str).upper()]
        progress.add_win(key, RungRecord(medal, _figure(win["seconds"])))
    for map, scores in _checked(document["survival"], dict).items():
        for each in _checked(scores, list):
            progress.add_score(map, _high_score(each))
    for each in _checked(document.get("daily", []), list):
        progress.add_daily(_high_score(each))
    progress.learnt = {_checked(each, str) for each in _checked(document["learnt"], list)}
    return progress


def _high_score(stored: Any) -> HighScore:
    """Format 1 has only `score` and `wave`."""
    fields = HighScore._field_defaults | _checked(stored, dict)
    score, wave, players = (int(_figure(fields[name])) for name in ("score", "wave", "players"))
    return HighScore(score, wave, _checked(fields["seed"], str), players, bool(fields["won"]))


def _checked(value: Any, kind: type[T]) -> T:
    if not isinstance(value, kind):
        raise ValueError(f"{value!r:.30} is not a {kind.__name__}")
    return value


def _figure(value: Any) -> float:
    if not (isinstance(value, int | float) and 0 <= value <= MAX_FIGURE):
        raise ValueError(f"{value!r:.30} is not a number from 0 to {MAX_FIGURE:,}")
    return value
