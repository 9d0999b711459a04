"""Turns a lesson's pages. It has sessions of its own, so there is nothing to restore afterwards.

A new step is played by a `Playthrough`. One that has been seen is shown from its record. Each
attempt at a goal uses up a playthrough, so another is brought to the goal, a few ticks in each
frame. So each step always starts the same, and turning to it does not replay those before it.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from engine.api.media import Media
from engine.api.xray.lessons import LessonStep, Reading, StepPhase
from engine.api.xray.scores import ComparedClient
from engine.common.clock import TICK
from engine.common.geometry import Vec
from engine.common.taps import Tap
from engine.course.figures import Value, fill_in
from engine.course.lesson_file import LessonFile
from engine.course.playthrough import Playthrough
from engine.course.recorded_step import RecordedStep, StepRecord
from engine.course.spares import Spares
from engine.host.session import Session
from engine.xray.probe import GrowingProbe, RecordedProbe
from engine.xray.side_by_side import SideBySide

MAX_FRAME = 0.1  # seconds: a lesson would rather slow down than skip
AHEAD_WHILE_PLAYING, AHEAD_WHILE_STOPPED = 2, 8  # ticks in each frame, of a spare playthrough


class LessonRun:
    """Implements `Lesson` for ui. Every method that plays it raises UserError if a script fails."""

    _shown: Playthrough | RecordedStep

    def __init__(
        self, file: LessonFile, new_session: Callable[[int], Session], media: Media
    ) -> None:
        self.listing = file.listing
        self.steps = file.steps
        self.figures: dict[int, Mapping[str, Value]] = {}  # by step, at its end
        self.listeners: Callable[[], Sequence[Callable[[Tap], None]]] = tuple  # to its taps
        self._unmet = {index for index, step in enumerate(self.steps) if step.goal}
        self._furthest = 0  # the last step that has been on show
        self._ticks_due = 0.0
        self._records: dict[int, StepRecord] = {}
        self._spares = Spares(partial(Playthrough, file, new_session, media, self._records))
        session = self._play_to(0).session
        module, files = session.modules.cgame, session.shell.files
        self._new_probe = partial(RecordedProbe, module=module, files=files, media=media)
        self._start_unless_it_waits()

    @property
    def index(self) -> int:
        return self._shown.index

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def phase(self) -> StepPhase:
        return self._shown.phase

    @property
    def began(self) -> float:
        return self._shown.log.began

    @property
    def caption(self) -> str:
        finished = self.phase is StepPhase.FINISHED
        return fill_in(self.step.caption, self._shown.figures) if finished else ""

    @property
    def table(self) -> list[list[str]]:
        rows = self.step.table if self.phase is StepPhase.FINISHED else ()
        return [[fill_in(cell, self._shown.figures) for cell in row] for row in rows]

    @property
    def met(self) -> bool:
        return self._shown.met

    @property
    def solving(self) -> bool:
        return self._shown.solving

    @property
    def goals_left(self) -> int:
        return len(self._unmet)

    @property
    def untried(self) -> bool:
        return self._shown.settings() != self._shown.tried

    @property
    def probe(self) -> GrowingProbe:
        return self._shown.probe

    @property
    def session(self) -> Session:
        """For `report`. If a record is on show, the lesson is first played up to its moment."""
        return self._really_play().session

    @property
    def side_by_side(self) -> SideBySide:
        """Likewise."""
        return self._really_play().side_by_side

    def compared(self) -> Sequence[ComparedClient]:
        return self._shown.compared()

    def readings(self) -> Sequence[Reading]:
        return self._shown.log.readings_at(self.probe.now)

    def paths(self, who: int | str) -> Mapping[int, Sequence[Vec]]:
        return self._shown.log.paths_until(self.probe.step, who)

    def play(self, seconds: float) -> None:
        self._shown.raise_any_failure()
        if self.phase is StepPhase.PLAYING:
            self._ticks_due += min(seconds, MAX_FRAME) * self.step.speed / TICK
            while self._ticks_due >= 1 and self.phase is StepPhase.PLAYING:
                self._ticks_due -= 1
                self.tick(heard=True)
        self.probe.frame_fraction = self._ticks_due if self.phase is StepPhase.PLAYING else 1.0
        if self._shown.students_inputs:
            self.session.seats.shown(self.probe.frame_fraction)

    def work_ahead(self) -> None:
        """Call this in each frame, so that a playthrough is ready when a goal needs one."""
        playing = self.phase is StepPhase.PLAYING
        ticks = AHEAD_WHILE_PLAYING if playing else AHEAD_WHILE_STOPPED
        # From a record it does not look ahead: the furthest playthrough would be sent on too far.
        last = self.index if isinstance(self._shown, RecordedStep) else len(self.steps) - 1
        wanted = [index for index in range(self.index, last + 1) if self.steps[index].goal][:1]
        if self.met and not self.solving and self._furthest == self.index < last:
            wanted.insert(0, self.index + 1)  # the next step follows the solution, not the attempt
        for index in wanted:
            if self._spares.work_towards(index, ticks):
                break

    def tick(self, heard: bool = False) -> None:
        if self.phase is StepPhase.READY:
            self.start_step()
        if self.listeners():  # a record has no taps
            self._really_play()
        self._shown.tick(heard)
        self._note_any_result()

    def start_step(self, solving: bool = False) -> None:
        if not self.step.goal:
            if self.phase is not StepPhase.READY:
                self._show(self.index)
        elif not self._can_be_attempted(solving):
            kept = {} if solving else self._shown.settings()
            self._put_away()
            self._play_to(self.index)
            for name, value in kept.items():
                self.set_cvar(name, value)
        self._ticks_due = 0.0
        self._shown.start(solving)

    def finish_step(self) -> None:
        if self.phase is StepPhase.READY:
            self.start_step()
        if self.listeners():
            self._really_play()
        self._shown.finish()
        self._note_any_result()

    def turn_to(self, index: int) -> None:
        self._show(index)
        self._start_unless_it_waits()

    def set_cvar(self, name: str, value: str) -> None:
        self._shown.set_cvar(name, value)

    def press(self, button: str, key: str, down: bool) -> None:
        if inputs := self._shown.students_inputs:
            (inputs.press if down else inputs.release)(button, key)

    def steer(self, stick: Vec, aim: float | None) -> None:
        if inputs := self._shown.students_inputs:
            inputs.stick = stick
            inputs.aim = inputs.aim if aim is None else aim % 360

    def close(self) -> None:
        self._put_away()
        self._spares.close()

    def _can_be_attempted(self, solving: bool) -> bool:
        shown = self._shown
        ready = isinstance(shown, Playthrough) and shown.phase is StepPhase.READY
        return ready and not (solving and self.untried)

    def _start_unless_it_waits(self) -> None:
        if not self.step.watch:
            self.start_step()

    def _note_any_result(self) -> None:
        if self.phase is StepPhase.FINISHED:
            self.figures[self.index] = self._shown.figures
            if self.met and not self.solving:
                self._unmet.discard(self.index)

    def _show(self, index: int) -> None:
        """Show a step's start."""
        self._put_away()
        has_goal = self.steps[index].goal
        from_record = index <= self._furthest and not self.listeners()
        self._furthest = max(self._furthest, index)
        if from_record and not has_goal:
            self._spares.finish_step(index)
        record = self._records.get(index)
        if from_record and record and (record.end or has_goal):
            self._shown = RecordedStep(index, record, self._new_probe)
        else:
            self._play_to(index)

    def _put_away(self) -> None:
        if isinstance(self._shown, Playthrough):
            self._shown.on_tap = None
            self._spares.keep(self._shown)

    def _play_to(self, index: int) -> Playthrough:
        self._shown = playthrough = self._spares.take(index)
        playthrough.on_tap = self._pass_on
        while not playthrough.waits_at(index):
            playthrough.work()
        playthrough.probe.seek(None)
        playthrough.probe.frame_fraction = 1.0
        return playthrough

    def _really_play(self) -> Playthrough:
        """Put a playthrough in the place of any record that is on show, at the same moment."""
        if isinstance(recorded := self._shown, Playthrough):
            return recorded
        listeners, self.listeners = self.listeners, tuple
        try:
            playthrough = self._play_to(recorded.index)
            for name, value in recorded.settings().items():
                playthrough.set_cvar(name, value)
            if recorded.phase is not StepPhase.READY:
                playthrough.start(solving=False)
            for _ in range(recorded.ticks):
                playthrough.tick()
        finally:
            self.listeners = listeners
        playthrough.probe.seek(None if recorded.probe.live else recorded.probe.now)
        playthrough.probe.selection = recorded.probe.selection
        return playthrough

    def _pass_on(self, tap: Tap) -> None:
        for listener in self.listeners():
            listener(tap)
