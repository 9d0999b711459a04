"""Plays a lesson. It has a session of its own, so there is nothing to restore afterwards.

A step waits while its `watch` is read, runs its script, stops the clock, and measures the figures
that its caption quotes. To go back a step, or on from one that the student has had a hand in, the
lesson is played again from its seed. So each step always starts the same.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from engine.api.media import Media
from engine.api.xray.history import TimeSpan
from engine.api.xray.lessons import LessonStep, Reading, StepPhase
from engine.client.input import InputState
from engine.client.muted_media import MutedMedia
from engine.common.clock import TICK, ticks
from engine.common.console.language import Args, parse, quote
from engine.common.console.queue import Source, When
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.common.taps import SERVER, Tap
from engine.course.figures import Value, fill_in
from engine.course.lesson_commands import SeatScripts
from engine.course.lesson_file import LessonFile
from engine.course.step_meter import StepMeter
from engine.host.session import Session
from engine.record.recorder import Recorder
from engine.xray.probe import SessionProbe
from engine.xray.side_by_side import SideBySide

MAX_SCRIPT = 60  # seconds
MAX_FRAME = 0.1  # seconds: a lesson would rather slow down than skip
SETTLE = ticks(1.5)  # unseen, for the link and the clocks to follow the student's cvars


class StepProbe(SessionProbe):
    """Its span is the present step, so nothing unseen can be sought or exported."""

    began = 0.0

    @property
    def span(self) -> TimeSpan:
        start, end = super().span
        return TimeSpan(max(start, self.began), end)


class LessonRun:
    """Implements `Lesson` for ui. Every method that plays it raises UserError if a script fails."""

    index: int
    phase: StepPhase
    caption: str
    met: bool
    solving: bool
    _meter: StepMeter
    _tried: Mapping[str, str]

    def __init__(
        self, file: LessonFile, new_session: Callable[[int], Session], media: Media
    ) -> None:
        self._file = file
        self._new_session = new_session
        self._media = media
        self.listing = file.listing
        self.steps = file.steps
        self.figures: dict[int, dict[str, Value]] = {}  # by step, at its end
        self.on_tap: Callable[[Tap], None] = lambda tap: None  # hears every session that it makes
        self._seat_media = MutedMedia(media, muted=True)
        self._unmet = {index for index, step in enumerate(self.steps) if step.goal}
        self._start_session()

    @property
    def goals_left(self) -> int:
        return len(self._unmet)

    @property
    def untried(self) -> bool:
        return self._settings() != self._tried

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def began(self) -> float:
        return self._meter.began

    def readings(self) -> Sequence[Reading]:
        return self._meter.readings_at(self.probe.now)

    def paths(self, who: int | str) -> Mapping[int, Sequence[Vec]]:
        whose = who if isinstance(who, str) else f"seat {who or self.step.seat}"
        meter, tick = self._meter.clients.get(whose), self.probe.tick
        paths = {} if not meter else meter.server_paths if who == SERVER else meter.paths
        shown = {id: [path[at] for at in path if at <= tick] for id, path in paths.items()}
        return {id: path for id, path in shown.items() if path}

    def play(self, seconds: float) -> None:
        self._raise_any_failure()
        if self.phase is StepPhase.PLAYING:
            self._seat_media.muted = False
            self._ticks_due += min(seconds, MAX_FRAME) * self.step.speed / TICK
            while self._ticks_due >= 1 and self.phase is StepPhase.PLAYING:
                self._ticks_due -= 1
                self.tick()
            self._seat_media.muted = True
        self.probe.frame_fraction = self._ticks_due if self.phase is StepPhase.PLAYING else 1.0
        if self._students_inputs:
            self.session.seats.shown(self.probe.frame_fraction)

    def tick(self) -> None:
        if self.phase is StepPhase.READY:
            self.start_step()
        self.probe.seek(None)
        self._advance()
        self._follow_server_view()
        with self._noting_failure():
            self._meter.sample()
        goal = self.step.goal
        if self.session.shell.queue.idle or (goal and goal.play and self._goal_holds):
            self._end_step()

    def start_step(self, solving: bool = False) -> None:
        step = self.step
        if self.phase is not StepPhase.READY or (solving and self.untried):
            kept = {} if solving else self._settings()
            self.turn_to(self.index)
            for name, value in kept.items():
                self.set_cvar(name, value)
        self.phase = StepPhase.PLAYING
        self.solving = solving and bool(step.goal)
        if step.goal and solving:
            self.session.shell.queue.start(step.goal.solution, Source(failed=self._refused))
        if step.goal and not step.goal.play:
            self._deadline = self.session.clock.steps + SETTLE
            for _ in range(SETTLE):
                self._advance()
            self._meter.close()
            self._start_meter()
        self.probe.armed_drops(step.seat).update(step.drops)
        self._queue(self._script())

    def finish_step(self) -> None:
        if self._students_inputs:  # nobody would be playing the rest
            self._end_step()
        while self.phase is not StepPhase.FINISHED:
            self.tick()

    def turn_to(self, index: int) -> None:
        if index <= self.index or self.step.goal:
            self.close()
            self._start_session()
        while self.index < index:
            if self.phase is StepPhase.READY:
                self.start_step(solving=True)
            self.finish_step()
            self.session.shell.queue.clear()  # a goal that was met may have cut its script short
            self._meter.close()
            self._begin(self.index + 1)

    def set_cvar(self, name: str, value: str) -> None:
        if name in self._settings():
            self.session.shell.cvars.set(name, value, self.step.seat)

    def press(self, button: str, key: str, down: bool) -> None:
        if inputs := self._students_inputs:
            (inputs.press if down else inputs.release)(button, key)

    def steer(self, stick: Vec, aim: float | None) -> None:
        if inputs := self._students_inputs:
            inputs.stick = stick
            inputs.aim = inputs.aim if aim is None else aim % 360

    def close(self) -> None:
        self.side_by_side.compare(1, ())
        self._recorder.close()
        self.session.stop()

    @property
    def _students_inputs(self) -> InputState | None:
        goal = self.step.goal
        playing = self.phase is StepPhase.PLAYING and not self.solving
        return self.session.seats.inputs[self.step.seat] if goal and goal.play and playing else None

    @property
    def _goal_holds(self) -> bool:
        checks = (each.met for each in self._meter.readings[-1] if each.met is not None)
        return bool(self.step.goal) and all(checks)

    def _settings(self) -> dict[str, str]:
        """The value of each of the goal's controls."""
        step, cvars = self.step, self.session.shell.cvars
        controls = step.goal.controls if step.goal else ()
        return {each.cvar: cvars.string(each.cvar, step.seat) for each in controls}

    def _script(self) -> str:
        """The commands of the choice that is made in each option, and then the step's own."""
        lines, settings = [], self._settings()
        for name, choices in self.step.goal.options.items() if self.step.goal else ():
            if settings[name] not in choices:
                self._refused((name, settings[name]), f"it is one of {', '.join(choices)}")
            lines.append(choices.get(settings[name], ""))
        return "\n".join([*lines, self.step.script])

    def _end_step(self) -> None:
        self._tried = self._settings()
        with self._noting_failure():
            self.figures[self.index] = self._meter.measure_all()
        self.caption = fill_in(self.step.caption, self.figures[self.index])
        self.phase = StepPhase.FINISHED
        self.met = self._goal_holds
        if self.met and not self.solving:
            self._unmet.discard(self.index)

    def _start_session(self) -> None:
        file = self._file
        self._where = "setup"
        self._failure = ""
        self.session = session = self._new_session(file.seed)
        self._recorder = Recorder(session)
        self.probe = StepProbe(session, self._recorder, self._media)
        self.side_by_side = SideBySide(session, self._new_session, self._media, file.seed)
        SeatScripts(session)
        session.taps.listeners.append(lambda tap: self.on_tap(tap))
        self._run(file.before)
        # Seat 1 is heard, and those that join after it are only seen.
        services = session.seats.services
        session.seats.services = replace(services, media=self._seat_media)
        try:
            session.start_map(session.server.maps.load(file.map), cheats=True)
        except UserError as error:
            raise UserError(f"{file.name}: {error}") from None
        self._run("wait")
        session.seats.services = services
        self._compare(self.steps[0])
        self._run(file.setup)
        self._begin(0)

    def _begin(self, index: int) -> None:
        self.index = index
        self.phase = StepPhase.READY
        self.caption = ""
        self.met = self.solving = False
        self._ticks_due = 0.0
        self._where = f"step {index + 1}"
        self.probe.seek(None)
        self._compare(self.step)
        for name, choices in self.step.goal.options.items() if self.step.goal else ():
            self.set_cvar(name, next(iter(choices)))
        self._run(self.step.prepare)
        self._tried = self._settings()
        self._start_meter()
        if not self.step.watch:
            self.start_step()

    def _compare(self, step: LessonStep) -> None:
        with self._noting_failure():
            self.side_by_side.compare(step.seat, step.compare)

    def _start_meter(self) -> None:
        self._follow_server_view()
        with self._noting_failure():
            self._meter = StepMeter(
                self.step, self.session, self.probe, self.side_by_side.observers
            )
        self.probe.began = self._meter.began
        self.probe.selection = None

    def _follow_server_view(self) -> None:
        """That view is replayed on demand. If it skipped ticks, it would differ a little."""
        if SERVER in self.step.views:
            self.probe.cgame(SERVER)

    def _run(self, script: str) -> None:
        if script:
            self._queue(script)
        while not self.session.shell.queue.idle:
            self._advance()

    def _queue(self, script: str) -> None:
        self._deadline = self.session.clock.steps + ticks(MAX_SCRIPT)
        source = Source(failed=self._refused)
        self.session.shell.queue.add_statements(parse(script), When.APPEND, source)

    def _refused(self, args: Args, cause: str) -> None:
        self._failure = self._failure or f"{quote(args)}: {cause}"

    def _advance(self) -> None:
        self.session.step()
        self.session.seats.shown(1.0)
        if self.session.clock.steps > self._deadline:
            self._failure = f"it runs for more than {MAX_SCRIPT} s"
        self._raise_any_failure()

    def _raise_any_failure(self) -> None:
        """A failure is kept, so the engine meets it in its next frame even if ui met it first."""
        if self._failure:
            raise UserError(f"{self._file.name}: {self._where}: {self._failure}")

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self._failure = str(error)
        self._raise_any_failure()
