"""Switches X-ray on and off, starts lessons, and sets how fast the match runs."""

from collections.abc import Callable, Sequence

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride
from engine.api.media import Media
from engine.api.xray import DemoStatus, LagSample, LessonListing
from engine.client.demo.file import SUFFIX
from engine.common.console.cvars import Cvar, CvarFlag, Variable
from engine.common.errors import UserError
from engine.common.text import uncoloured
from engine.host.session import Session
from engine.xray.lagometer import Lagometer
from engine.xray.lesson import LessonRun
from engine.xray.lesson_file import lesson_names, read_lesson
from engine.xray.probe import SessionProbe

# fmt: off
XRAY = Cvar(
    "xray", "0", CvarFlag.NONE, "x-ray",
    "1 shows the server beside your view, and the packets between them.", (0, 1))
LAGOMETER = Cvar(
    "cg_lagometer", "0", CvarFlag.ARCHIVE, "x-ray",
    "1 draws a small graph of ping, loss and late snapshots.", (0, 1))
# fmt: on


class XrayController:
    """Implements `Xray` for ui.

    `new_session` makes a lesson's session from its seed. When `unattended`, as under --headless, a
    lesson turns its own pages and prints its captions.
    """

    def __init__(
        self,
        session: Session,
        media: Media,
        new_session: Callable[[int], Session],
        unattended: bool,
    ) -> None:
        self._session, self._media, self._new_session = session, media, new_session
        self._unattended = unattended
        self.rate, self.paused = 1.0, False
        self.lesson: LessonRun | None = None
        self._probe: SessionProbe | None = None
        self._lagometer: Lagometer | None = None
        self._pages_to_read = range(0)  # of an unattended lesson
        self._match = self._current_match()
        session.shell.cvars.listeners.append(self._cvar_changed)
        session.shell.cvars.declare((XRAY, LAGOMETER))

    @property
    def can_pause(self) -> bool:
        session = self._session
        return not session.seats.remote and all(s.local for s in session.server.slots.values())

    @property
    def speed(self) -> float:
        """Always 1 while a map is being joined or changed, since the queue is waiting for that."""
        if not (self._probe or self.lesson) or not self.can_pause:
            return 1.0
        if not self._session.seats.settled or self._match != self._current_match():
            return 1.0
        return 0.0 if self.paused or self.lesson else self.rate

    @property
    def probe(self) -> SessionProbe | None:
        return self.lesson.probe if self.lesson else self._probe

    @property
    def demo(self) -> DemoStatus | None:
        demo = self._session.demo
        return DemoStatus(demo.name, demo.position, demo.length) if demo else None

    def demos(self) -> list[str]:
        names = self._session.shell.files.names("demos", SUFFIX)
        return [name.removesuffix(SUFFIX) for name in names]

    def lag(self) -> Sequence[LagSample]:
        return self._lagometer.samples if self._lagometer else ()

    def step(self) -> None:
        if self.can_pause:
            self.paused = True
            self._session.advance()

    def draw(self, canvas: Canvas, who: int, override: CameraOverride) -> None:
        if self.probe and (cgame := self.probe.cgame(who)):
            cgame.draw(canvas, self.probe.fraction, override)

    def lessons(self) -> list[LessonListing]:
        files, listings = self._session.shell.files, []
        for number, name in lesson_names(files).items():
            try:
                listings.append(read_lesson(files, number).listing)
            except UserError as error:
                listings.append(LessonListing(number, name, str(error)))
        return listings

    def start_lesson(self, number: int, step: int | None = None) -> None:
        """`step` counts from 1. Unattended, that step alone is played."""
        file = read_lesson(self._session.shell.files, number)
        if step and step > len(file.steps):
            raise UserError(f"lesson {number} has {len(file.steps)} steps")
        lesson = LessonRun(file, self._new_session, self._media)
        if step and step > 1:
            lesson.turn_to(step - 1)
        self.leave_lesson()
        self.lesson, self._match = lesson, self._current_match()
        self._update_probe()
        lesson.on_tap, self._session.lesson_session = self._session.taps.emit, lesson.session
        if self._unattended:
            self._session.shell.log.print(f"Lesson {number}: {file.listing.title}")
            self._pages_to_read = range(lesson.index, step or len(file.steps))
            self._session.shell.queue.hold_until(lambda: not self._pages_to_read)

    def leave_lesson(self) -> None:
        lesson, self.lesson = self.lesson, None
        self._pages_to_read, self._session.lesson_session = range(0), None
        if lesson:
            lesson.close()
            self._update_probe()

    def frame(self, seconds: float, fraction: float) -> None:
        if self._match != self._current_match():
            self._match, self.paused = self._current_match(), False
            self.leave_lesson()
        if self._probe:
            self._probe.fraction = fraction
        if self.lesson:
            self._play_lesson(self.lesson, seconds)

    def close(self) -> None:
        self.leave_lesson()

    def _play_lesson(self, lesson: LessonRun, seconds: float) -> None:
        self._session.lesson_session = lesson.session  # turning back a page makes a new one
        try:
            if self._pages_to_read:
                self._play_unattended(lesson)
            else:
                lesson.play(seconds)
        except UserError as error:
            self._session.shell.log.error(str(error))
            self._session.seats.notice = str(error)
            self.leave_lesson()
        except Exception:
            self.leave_lesson()  # or every frame would meet the same bug
            raise

    def _play_unattended(self, lesson: LessonRun) -> None:
        if lesson.caption:
            lesson.turn_to(lesson.index + 1)
        lesson.tick()
        if lesson.caption:
            text = f"{lesson.index + 1}. {lesson.step.title}: {uncoloured(lesson.caption)}"
            self._session.shell.log.print(text)
            self._pages_to_read = self._pages_to_read[1:]

    def _current_match(self) -> tuple[object, object]:
        return self._session.server.map, self._session.seats.taken.get(1)

    def _cvar_changed(self, variable: Variable) -> None:
        if variable.cvar is XRAY:
            self._update_probe()
        elif variable.cvar is LAGOMETER:
            if self._lagometer:
                self._lagometer.close()
            wanted = self._session.shell.cvars.number(LAGOMETER.name)
            self._lagometer = Lagometer(self._session) if wanted else None

    def _update_probe(self) -> None:
        """Put a probe on the match if X-ray is on, unless a lesson is playing with its own."""
        if self._probe:
            self._probe.close()
        wanted = self._session.shell.cvars.number(XRAY.name) and not self.lesson
        self._probe = SessionProbe(self._session, self._media) if wanted else None
        self.rate, self.paused = 1.0, False
