"""X-ray's page of the main menu, and its lists of lessons and of demos and captures."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from engine.api import PEERS, Canvas, Cvar, CvarFlag, Rect, TextStyle, UiHost, UserError, theme
from engine.api.xray.lessons import LessonListing, current_name
from ui.couch.lobby import LobbyMenu
from ui.interface import Interface
from ui.page import Page
from ui.rows import Button, Choice, ListedRows, Row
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
DUEL_LINKS = {
    "net_ping 0; net_loss 0": "Perfect",
    "net_ping 60; net_loss 2": "60 ms, 2% loss",
    "net_ping 120; net_loss 10": "120 ms, 10% loss",
    "net_ping 300; net_loss 10": "300 ms, 10% loss",
}


def _ticks(host: UiHost, progress: Cvar) -> list[str]:
    return [current_name(each) for each in host.cvars.read(progress.name).split()]


def _name(lesson: LessonListing) -> str:
    """As it is stored."""
    return quote(lesson.name, errors="replace")


def remember(host: UiHost, progress: Cvar, lesson: LessonListing) -> None:
    if _name(lesson) not in (ticks := _ticks(host, progress)):
        names = " ".join([*ticks, _name(lesson)])
        host.cvars.set(progress.name, names[-MAX_REMEMBERED:].strip())


class XrayMenu(Page):
    title, width = "X-ray", 620

    def rows(self) -> list[Row]:
        play = partial(self.host.queue_for_match, "exec lessons/xray.cfg")
        return [
            Button("X-ray a match", play, help="Play with the server's view and packets on show."),
            self.link("Lessons", "lessons", "A short course in how netcode works."),
            self.link("Peer duel", "peerduel", "Play with no server, by lockstep or rollback."),
            self.link("Demos", "demos", "Watch a demo, or open an X-ray capture."),
        ]


class DuelMenu(Page):
    title, width = "Peer duel", 680

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._chosen = {"model": "rollback", "link": "net_ping 120; net_loss 10", "xray": "0"}

    def rows(self) -> list[Row]:
        def choice(label: str, key: str, options: Mapping[str, str], help: str) -> Row:
            choose = partial(self._chosen.__setitem__, key)
            return Choice(label, options, self._chosen[key], choose, help=help)

        def with_friend() -> None:
            self.ui.push(LobbyMenu(self.ui, self.seat, self._start))

        def alone() -> None:
            self.ui.seating.reset(self.ui.last_pad or 1)
            self._start()

        models = {"rollback": "Rollback", "lockstep": "Lockstep"}
        waits = "Lockstep waits for the other player's keys. Rollback guesses them."
        return [
            Button("Play the script", alone, help="A scripted opponent plays the other peer."),
            Button("Play a friend", with_friend, help="Two at this machine, with a view each."),
            choice("Model", "model", models, waits),
            choice("Link", "link", DUEL_LINKS, "The simulated link between the two peers."),
            choice("X-ray", "xray", {"0": "Off", "1": "On"}, "X switches it in the duel, too."),
            Button("Back", self.back),
        ]

    def _start(self) -> None:
        self.host.queue_for_match("peerduel {model}; {link}; xray {xray}".format(**self._chosen))
        if len(self.ui.seating.seated()) > len(PEERS):
            self.ui.notify(None, "A duel is for players 1 and 2")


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
        self._seen = set(_ticks(ui.host, SEEN))
        self._done = set(_ticks(ui.host, DONE))
        self._count_done = sum(_name(each) in self._done for each in self._lessons)
        unseen = (n for n, each in enumerate(self._lessons) if _name(each) not in self._seen)
        self.row_list.focus = next(unseen, 0)

    def subtitle(self) -> str:
        done = self._count_done
        return f"{done} of {len(self._lessons)} done" if done else "Start at the top"

    def rows(self) -> ListedRows:
        return ListedRows(len(self._lessons), self._row, after=[Button("Back", self.back)])

    def _row(self, index: int) -> Row:
        lesson = self._lessons[index]
        seen, done = _name(lesson) in self._seen, _name(lesson) in self._done
        goes_on = index and self._lessons[index - 1].chapter == lesson.chapter
        chapter = "" if goes_on else lesson.chapter or OTHERS
        help = "^3Its goal is still to be met.^7 " * (seen and not done) + lesson.summary
        start, number = partial(self._start, lesson.name), f"lesson {lesson.number}"
        return LessonRow(lesson.title, start, number, chapter, seen, done, help=help)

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

    def rows(self) -> ListedRows:
        count = len(self._names) + len(self._captures)
        advice = "There are none yet. The results screen can save a match's demo."
        back = Button("Back", self.back, help="" if count else advice)
        return ListedRows(count, self._row, after=[back])

    def _row(self, index: int) -> Row:
        if index < len(self._names):
            keys = "Space pauses, left and right seek, up and down change the speed."
            return Button(self._names[index], partial(self._play, self._names[index]), help=keys)
        name = self._captures[index - len(self._names)]
        about = "A minute of a match and its packets, which opens in X-ray."
        return Button(name, partial(self.ui.run, "playcapture", name), "capture", help=about)

    def _play(self, name: str) -> None:
        self.host.cvars.set("cl_demoSpeed", "1")
        self.host.run("playdemo", name)
