"""One session that plays a lesson from its seed. It can only go forwards.

A step waits while its `watch` is read, runs its script, stops the clock, and measures the figures
that its caption quotes. Until the student has a hand in it, every playthrough is the same.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from engine.api.media import Media
from engine.api.xray.lessons import LessonStep, StepPhase
from engine.client.input import InputState
from engine.client.muted_media import MutedMedia
from engine.common.clock import ticks
from engine.common.console.language import Args, parse, quote
from engine.common.console.queue import Source, When
from engine.common.errors import UserError
from engine.common.taps import SERVER, Tap
from engine.course.figures import Value
from engine.course.lesson_commands import SeatScripts
from engine.course.lesson_file import LessonFile
from engine.course.recorded_step import Moment, StepRecord
from engine.course.step_meter import StepLog, StepMeter
from engine.host.session import Session
from engine.record.recorder import Recorder
from engine.rivals.peers.duel import DuelCommand
from engine.xray.probe import SessionProbe
from engine.xray.side_by_side import Observer, SideBySide

MAX_SCRIPT = 60  # seconds
SETTLE = ticks(1.5)  # unseen, for the link and the clocks to follow the student's cvars


class Playthrough:
    """Every method that plays it raises UserError if a script fails.

    It adds each step that it plays as written to `records`, by the step's index.
    """

    _meter: StepMeter
    tried: Mapping[str, str]  # the goal's settings when the step began, or last ended

    def __init__(
        self,
        file: LessonFile,
        new_session: Callable[[int], Session],
        media: Media,
        records: dict[int, StepRecord],
    ) -> None:
        self._file = file
        self._records = records
        self.index = 0
        self.phase = StepPhase.READY
        self.solving = False
        self.met = False
        self.figures: Mapping[str, Value] = {}  # at the step's end
        self._earlier_figures: list[Mapping[str, Value]] = []  # of each step before this one
        self.as_written = True  # until the student changes a control, or attempts a goal
        self.on_tap: Callable[[Tap], None] | None = None
        self.failure = ""
        self._where = "setup"
        self._seat_media = MutedMedia(media, muted=True)
        self.session = session = new_session(file.seed)
        SeatScripts(session)  # first, so that what they do is recorded in the same step
        DuelCommand(session, self._seat_media, file.map)
        self._recorder = Recorder(session)
        self.probe = SessionProbe(session, self._recorder, media)
        self.side_by_side = SideBySide(session, new_session, media, file.seed)
        session.taps.listeners.append(self._pass_on)
        self._unseen: Iterator[None] | None = self._set_up()  # it yields after each tick

    @property
    def step(self) -> LessonStep:
        return self._file.steps[self.index]

    @property
    def log(self) -> StepLog:
        return self._meter.log

    @property
    def students_inputs(self) -> InputState | None:
        goal = self.step.goal
        playing = self.phase is StepPhase.PLAYING and not self.solving
        return self.session.seats.inputs[self.step.seat] if goal and goal.play and playing else None

    def compared(self) -> Sequence[Observer]:
        return self.side_by_side.shown(self.probe)

    def can_reach(self, index: int) -> bool:
        """Whether that step's start is not behind it."""
        return self.index < index or (self.index == index and self.phase is StepPhase.READY)

    def waits_at(self, index: int) -> bool:
        return self.index == index and self.phase is StepPhase.READY and not self._unseen

    def work(self) -> None:
        """Go on unseen, by a tick at most. A goal is met by its solution."""
        self.raise_any_failure()
        if self._unseen:
            try:
                next(self._unseen)
            except StopIteration:
                self._unseen = None
        elif self.phase is StepPhase.READY:
            self._unseen = self._start(solving=True)
            self.work()
        elif self.phase is StepPhase.PLAYING:
            self.tick()
        else:
            self._unseen = self._begin_next()
            self.work()

    def start(self, solving: bool) -> None:
        for _ in self._start(solving):
            pass

    def tick(self, heard: bool = False) -> None:
        self.probe.seek(None)
        self._seat_media.muted = not heard
        self._advance()
        self._seat_media.muted = True
        self._follow_server_view()
        with self._noting_failure():
            self._meter.sample()
        goal = self.step.goal
        if self.session.shell.queue.idle or (goal and goal.play and self._goal_holds):
            self._end_step()

    def finish(self) -> None:
        if self.students_inputs:  # nobody would be playing the rest
            self._end_step()
        while self.phase is not StepPhase.FINISHED:
            self.work()

    def settings(self) -> dict[str, str]:
        step, cvars = self.step, self.session.shell.cvars
        controls = step.goal.controls if step.goal else ()
        return {each.cvar: cvars.string(each.cvar, step.seat) for each in controls}

    def set_cvar(self, name: str, value: str) -> None:
        if self.settings().get(name, value) != value:
            self.as_written = False
            self.session.shell.cvars.set(name, value, self.step.seat)

    def raise_any_failure(self) -> None:
        """A failure is kept, so the engine meets it in its next frame even if ui met it first."""
        if self.failure:
            raise UserError(f"{self._file.name}: {self._where}: {self.failure}")

    def close(self) -> None:
        self.side_by_side.compare(1, ())
        self._recorder.close()
        self.session.stop()

    @property
    def _goal_holds(self) -> bool:
        checks = (each.met for each in self.log.readings[-1] if each.met is not None)
        return bool(self.step.goal) and all(checks)

    def _pass_on(self, tap: Tap) -> None:
        if self.on_tap:
            self.on_tap(tap)

    def _script(self) -> str:
        """The commands of the choice that is made in each option, and then the step's own."""
        lines, settings = [], self.settings()
        for name, choices in self.step.goal.options.items() if self.step.goal else ():
            if settings[name] not in choices:
                self._refused((name, settings[name]), f"it is one of {', '.join(choices)}")
            lines.append(choices.get(settings[name], ""))
        return "\n".join([*lines, self.step.script])

    def _set_up(self) -> Iterator[None]:
        file, session = self._file, self.session
        yield from self._run(file.before)
        # Seat 1 is heard, and those that join after it are only seen.
        services = session.seats.services
        session.seats.services = replace(services, media=self._seat_media)
        with self._noting_failure():
            session.start_map(session.server.maps.load(file.map), cheats=True)
        yield from self._run("wait")
        session.seats.services = services
        self._compare(self.step)
        yield from self._run(file.setup)
        yield from self._prepare()

    def _begin_next(self) -> Iterator[None]:
        self.session.shell.queue.clear()  # a goal that was met may have cut its script short
        self._meter.close()
        self._earlier_figures.append(self.figures)
        self.index += 1
        self.phase = StepPhase.READY
        self.met = self.solving = False
        yield from self._prepare()

    def _prepare(self) -> Iterator[None]:
        step = self.step
        self._where = f"step {self.index + 1}"
        self.probe.seek(None)
        self._compare(step)
        for name, choices in step.goal.options.items() if step.goal else ():
            self.session.shell.cvars.set(name, next(iter(choices)), step.seat)
        yield from self._run(step.prepare)
        self.tried = self.settings()
        self._start_meter()
        if self.index not in self._records:
            self._records[self.index] = StepRecord(self.log, self.tried, self._moment())

    def _start(self, solving: bool) -> Iterator[None]:
        step = self.step
        self.phase = StepPhase.PLAYING
        self.solving = solving and bool(step.goal)
        if step.goal and solving:
            self.session.shell.queue.start(step.goal.solution, Source(failed=self._refused))
        elif step.goal:
            self.as_written = False
        if step.goal and not step.goal.play:
            self._deadline = self.session.clock.steps + SETTLE
            for _ in range(SETTLE):
                self._advance()
                yield
            self._meter.close()
            self._start_meter()
        self.probe.armed_drops(step.seat).update(step.drops)
        self._queue(self._script())

    def _end_step(self) -> None:
        self.tried = self.settings()
        with self._noting_failure():
            self.figures = self._meter.measure_all(self._earlier_figures)
        self.phase = StepPhase.FINISHED
        self.met = self._goal_holds
        record = self._records[self.index]
        if not (self.step.goal or record.end):
            ended = record._replace(log=self.log, end=self._moment(), figures=self.figures)
            self._records[self.index] = ended

    def _moment(self) -> Moment:
        first_tick = self.session.tick - len(self.log.readings) + 1
        observers = [each.record(first_tick) for each in self.side_by_side.observers]
        return Moment(self._recorder.history.copy(), observers)

    def _compare(self, step: LessonStep) -> None:
        with self._noting_failure():
            self.side_by_side.compare(step.seat, step.compare)

    def _start_meter(self) -> None:
        self._follow_server_view()
        with self._noting_failure():
            self._meter = StepMeter(
                self.step, self.session, self.probe, self.side_by_side.observers
            )
        self.probe.began = self.log.began
        self.probe.selection = None

    def _follow_server_view(self) -> None:
        """That view is replayed on demand. If it skipped ticks, it would differ a little."""
        if SERVER in self.step.views:
            self.probe.cgame(SERVER)

    def _run(self, script: str) -> Iterator[None]:
        if script:
            self._queue(script)
        while not self.session.shell.queue.idle:
            self._advance()
            yield

    def _queue(self, script: str) -> None:
        self._deadline = self.session.clock.steps + ticks(MAX_SCRIPT)
        source = Source(failed=self._refused)
        self.session.shell.queue.add_statements(parse(script), When.APPEND, source)

    def _refused(self, args: Args, cause: str) -> None:
        self.failure = self.failure or f"{quote(args)}: {cause}"

    def _advance(self) -> None:
        self.session.step()
        self.session.seats.shown(1.0)
        if self.session.clock.steps > self._deadline:
            self.failure = f"it runs for more than {MAX_SCRIPT} s"
        self.raise_any_failure()

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.failure = str(error)
        self.raise_any_failure()
