"""Finds the lessons, and numbers them in the order that `lessons/course.toml` gives."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TypeVar

from engine.api.xray.lessons import LessonListing, current_name
from engine.common.errors import UserError
from engine.common.files import Files, describe
from engine.common.schema import Schema
from engine.common.world import MapLibrary
from engine.course.lesson_file import LessonFile, Table, read_chapters, read_lesson

T = TypeVar("T")

FOLDER, SUFFIX, COURSE = "lessons", ".toml", "course.toml"
FIRST_OPEN_NUMBER = 17
_NUMBERED = re.compile(r"(\d{1,9})-(.*)")


class LessonLibrary:
    """The lessons in the user's folder, the mods' and the game's. Each is named as its file is."""

    def __init__(
        self, files: Files, maps: MapLibrary, schema: Schema, warn: Callable[[str], None]
    ) -> None:
        self._files = files
        self._maps = maps
        self._schema = schema
        self._warn = warn
        self._folders = [each / FOLDER for each in (*files.assets, files.home)]  # later ones win
        found = (path for each in self._folders for path in sorted(each.glob(f"*{SUFFIX}")))
        self._paths = {current_name(path.stem): path for path in found if path.name != COURSE}
        self._places = self._number_them()

    def listings(self) -> list[LessonListing]:
        """The course, in its order, and then the others. A broken one's summary is its error."""
        listings = []
        for place in self._places:
            try:
                listings.append(self._read(place).listing)
            except UserError as error:
                listings.append(place._replace(summary=str(error)))
        return listings

    def open(self, wanted: str) -> LessonFile:
        """A lesson by its number or its name. A name may leave out a number that it starts with."""
        by_word = {_split(each.name)[1].lower(): each for each in reversed(self._places)}
        by_word |= {each.name: each for each in self._places}
        by_word |= {str(each.number): each for each in self._places}
        if place := by_word.get(current_name(wanted)) or by_word.get(wanted.lower()):
            return self._read(place)
        known = ", ".join(f"{each.number} {each.name}" for each in self._places)
        raise UserError(f"there is no lesson {wanted[:40]}; there are {known}")

    def _read(self, place: LessonListing) -> LessonFile:
        path = self._paths[place.name]
        return _parse(path, lambda it: read_lesson(it, path.name, place, self._schema, self._map))

    def _map(self, name: str) -> Path:
        """A file beside the lessons, or else any map that `map` knows by name."""
        with suppress(UserError):
            return self._files.find(f"{FOLDER}/{name}", ".tmx")
        return self._maps.find(name)

    def _number_them(self) -> list[LessonListing]:
        """One course gives the chapters. Those that it replaces still order what it leaves out.

        A lesson that is in none keeps the number that its name starts with, if that is one of the
        open ones. The course then skips it, so a course that grows takes no number from a user.
        """
        courses = self._courses()
        listed = [name for course in courses for name in course if name in self._paths]
        chapters = courses[0] if courses else {}
        others = sorted(self._paths, key=lambda name: (not _split(name)[0], _split(name)))
        own = {_split(name)[0]: name for name in reversed(others) if name not in listed}
        kept = {name: number for number, name in own.items() if number >= FIRST_OPEN_NUMBER}
        places: list[LessonListing] = []
        last = 0
        for name in dict.fromkeys([*listed, *others]):
            number = kept.get(name) or next(n for n in count(last + 1) if n not in kept.values())
            last = max(last, number)
            title = self._paths[name].name  # until the file has been read
            places.append(LessonListing(name, number, title, "", chapters.get(name, "")))
        return places

    def _courses(self) -> list[dict[str, str]]:
        """Each that can be read, with the user's first."""
        courses = []
        for path in (each / COURSE for each in reversed(self._folders)):
            try:
                courses += [_parse(path, read_chapters)] if path.exists() else []
            except UserError as error:
                self._warn(f"{error}; that course is left out")
        return courses


def _split(name: str) -> tuple[int, str]:
    """The number that a name such as `17-mine` starts with, or else 0, and the rest."""
    found = _NUMBERED.fullmatch(name)
    return (int(found[1]), found[2]) if found else (0, name)


def _parse(path: Path, convert: Callable[[Table], T]) -> T:
    try:
        return convert(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise UserError(describe(error)) from None
    except (UserError, ValueError, RecursionError) as error:
        raise UserError(f"{path.name}: {error}") from None
