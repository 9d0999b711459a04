"""The menus of lessons, with a tick for each that is done, and of demos and captures."""

from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from engine.api import Canvas, Cvar, CvarFlag, Rect, TextStyle, UiHost, UserError, theme
from engine.api.xray.lessons import LessonListing, current_name
from ui.interface import Interface
from ui.page import Page
from ui.rows import Button, Row
from ui.xray import styles

# fmt: off
SEEN = Cvar("ui_lessonsSeen", "", CvarFlag.ARCHIVE, "menu",
            "The lessons that have been played to their end.")
DONE = Cvar("ui_lessonsDone", "", CvarFlag.ARCHIVE, "menu",
            "Those of them whose goals were all met.")
# fmt: on
CVARS = (SEEN, DONE)
MAX_REMEMBERED = 7000  # characters of each
CHAPTER, MARK, NUMBER = 232, 34, 110  # units wide
OTHERS = "More"


def _ticks(host: UiHost, progress: Cvar) -> list[str]:
    return [current_name(each) for each in host.cvars.read(progress.name).split()]


def has(host: UiHost, progress: Cvar, lesson: LessonListing) -> bool:
    return quote(lesson.name, errors="replace") in _ticks(host, progress)


def remember(host: UiHost, progress: Cvar, lesson: LessonListing) -> None:
    if not has(host, progress, lesson):
        names = " ".join([*_ticks(host, progress), quote(lesson.name, errors="replace")])
        host.cvars.set(progress.name, names[-MAX_REMEMBERED:].strip())


@dataclass
class LessonRow(Button):
    chapter: str = ""  # on the first row of each
    seen: bool = False
    done: bool = False

    def draw(self, canvas: Canvas, rect: Rect, style: TextStyle, focused: bool) -> None:
        y, x = rect.centre.y, rect.x + CHAPTER
        if self.chapter:
            canvas.fill(rect._replace(height=1), theme.EDGE, 0.6)
            heading = styles.STRONG._replace(colour=theme.TRIM, size=21)
            theme.fit(canvas, self.chapter, (rect.x + 14, y), heading, CHAPTER - 24)
        if self.done:
            styles.tick(canvas, (x + 10, y), 9)
        else:
            canvas.circle((x + 10, y), 7, styles.AMBER if self.seen else theme.EDGE, 2)
        style = style._replace(colour=theme.BRIGHT if focused else theme.TEXT)
        theme.fit(canvas, self.label, (x + MARK, y), style, rect.right - x - MARK - NUMBER)
        canvas.text(self.value, (rect.right - 10, y), theme.right(theme.SMALL._replace(size=18)))


class LessonsMenu(Page):
    """It opens at the first lesson that has not been seen."""

    title = "Lessons"
    width = 940
    _pitch = 28
    _row_style = theme.LABEL._replace(size=22)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._lessons = ui.xray.course.listings()
        unseen = (n for n, each in enumerate(self._lessons) if not has(ui.host, SEEN, each))
        self.row_list.focus = next(unseen, 0)

    def subtitle(self) -> str:
        done = sum(has(self.host, DONE, each) for each in self._lessons)
        return f"{done} of {len(self._lessons)} done" if done else "Start at the top"

    def rows(self) -> list[Row]:
        rows: list[Row] = []
        for before, each in zip([None, *self._lessons], self._lessons, strict=False):
            seen, done = has(self.host, SEEN, each), has(self.host, DONE, each)
            chapter = "" if before and before.chapter == each.chapter else each.chapter or OTHERS
            help = "^3Its goal is still to be met.^7 " * (seen and not done) + each.summary
            start, number = partial(self._start, each.name), f"lesson {each.number}"
            rows.append(LessonRow(each.title, start, number, chapter, seen, done, help=help))
        return [*rows, Button("Back", self.back)]

    def _start(self, name: str) -> None:
        try:
            self.ui.xray.course.start(name)
        except UserError as error:
            self.ui.show_message(self.seat, "Sorry", str(error))
        else:
            self.ui.close_all()


class DemosMenu(Page):
    title = "Demos"

    def __init__(self, ui: Interface, seat: int) -> None:
        self._names = ui.xray.demos.names()
        self._captures = ui.xray.captures.names()
        super().__init__(ui, seat)

    def rows(self) -> list[Row]:
        keys = "Space pauses, left and right seek, up and down change the speed."
        demos = [Button(name, partial(self._play, name), help=keys) for name in self._names]
        about = "A minute of a match and its packets, which opens in X-ray."
        demos += [
            Button(name, partial(self.ui.run, "playcapture", name), "capture", help=about)
            for name in self._captures
        ]
        advice = "There are none yet. The results screen can save a match's demo."
        return [*demos, Button("Back", self.back, help="" if demos else advice)]

    def _play(self, name: str) -> None:
        self.host.cvars.set("cl_demoSpeed", "1")
        self.host.run("playdemo", name)
