"""Opens a lesson in X-ray, and plays it there frame by frame."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.api.media import Media
from engine.api.xray.lessons import LessonListing, StepPhase
from engine.api.xray.scores import ComparedClient
from engine.common.errors import UserError
from engine.common.taps import Tap
from engine.common.text import uncoloured
from engine.course.lesson import LessonRun
from engine.course.library import LessonLibrary
from engine.host.session import Session
from engine.xray.probe import GrowingProbe
from engine.xray.timeline import Timeline
from engine.xray.viewer import Viewer

TABLE_COLUMN = 16  # characters, as a table is printed


@dataclass
class Course:
    """Implements `Course`."""

    viewer: Viewer
    session: Session  # the player's own
    media: Media
    new_session: Callable[[int], Session]  # makes a lesson's, from its seed
    unattended: bool

    @property
    def _library(self) -> LessonLibrary:
        shell = self.session.shell
        schema = self.session.modules.cgame.registry.schema
        return LessonLibrary(shell.files, self.session.server.maps, schema, shell.log.warn)

    @property
    def lesson(self) -> LessonRun | None:
        timeline = self.viewer.timeline
        return timeline.lesson if isinstance(timeline, LessonTimeline) else None

    def listings(self) -> list[LessonListing]:
        return self._library.listings()

    def start(self, name: str, step: int | None = None) -> None:
        """`step` counts from 1. Unattended, that step alone is played."""
        file = self._library.open(name)
        shell = self.session.shell
        number = file.listing.number
        if step and step > len(file.steps):
            raise UserError(f"lesson {number} has {len(file.steps)} steps")
        lesson = LessonRun(file, self.new_session, self.media)
        if step and step > 1:
            lesson.turn_to(step - 1)
        timeline = LessonTimeline(lesson, shell.log.print)
        self.viewer.open(timeline)
        lesson.listeners = self._listeners
        if self.unattended:
            shell.log.print(f"Lesson {number}: {file.listing.title}")
            timeline.unattended_steps = (step or len(file.steps)) - lesson.index
            shell.queue.hold_until(lambda: not timeline.unattended_steps)

    def _listeners(self) -> list[Callable[[Tap], None]]:
        """A lesson's taps go to `trace`, but are no part of the match's own history."""
        return [each for each in self.session.taps.listeners if each != self.viewer.recorder.on_tap]


class LessonTimeline(Timeline):
    """A lesson that is open. Unattended, it turns its own pages and prints its captions."""

    lesson: LessonRun

    def __init__(self, lesson: LessonRun, print: Callable[[str], None]) -> None:
        super().__init__()
        self.lesson = lesson
        self.unattended_steps = 0  # that it has yet to play so
        self._print = print

    @property
    def probe(self) -> GrowingProbe:
        return self.lesson.probe

    @property
    def playback_rate(self) -> float:
        return self.rate * self.lesson.step.speed

    def compared(self) -> Sequence[ComparedClient]:
        return self.lesson.compared()

    def advance(self, steps: int) -> None:
        self.probe.frame_fraction = 1.0
        for _ in range(steps):
            if not self.lesson.caption:
                self.lesson.tick()

    def frame(self, seconds: float, fraction: float) -> None:
        if not self.unattended_steps:
            self.lesson.work_ahead()
        if self.paused or not self.probe.live:
            return
        if self.unattended_steps:
            self._play_unattended()
        else:
            self.lesson.play(seconds * self.rate)

    def close(self) -> None:
        self.unattended_steps = 0
        self.lesson.close()

    def _play_unattended(self) -> None:
        lesson = self.lesson
        if lesson.caption:
            lesson.turn_to(lesson.index + 1)
        if lesson.phase is StepPhase.READY:
            self._print(f"{lesson.index + 1}. {uncoloured(lesson.step.watch)}")
            lesson.start_step(solving=True)
        lesson.tick()
        if lesson.caption:
            step = lesson.step
            words = uncoloured(lesson.caption)
            answer = f"{step.question.choices[step.question.answer]}. " if step.question else ""
            self._print(f"{lesson.index + 1}. {step.title}: {answer}{words}")
            for row in lesson.table:
                self._print("".join(f"{uncoloured(cell):{TABLE_COLUMN}}" for cell in row).rstrip())
            self.unattended_steps -= 1
