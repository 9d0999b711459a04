"""Plays a lesson. It has a session of its own, so there is nothing to restore afterwards.

A step runs its script, stops the clock, and measures the figures that its caption quotes. To go
back a step, the lesson is played again from its seed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from engine.api.media import Media
from engine.api.xray import LessonStep
from engine.client.muted_media import MutedMedia
from engine.common.clock import TICK, ticks
from engine.common.console.language import Args, parse, quote
from engine.common.console.queue import Source, When
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.common.taps import Tap
from engine.common.text import uncoloured
from engine.host.session import Session
from engine.xray.figures import StepMeter, fill_in, measure
from engine.xray.lesson_file import LessonFile
from engine.xray.probe import SessionProbe
from engine.xray.recorder import HistoryRecorder

MAX_SCRIPT = 60  # seconds
MAX_FRAME = 0.1  # seconds: a lesson would rather slow down than skip


class LessonRun:
    """Implements `Lesson` for ui. Every method that plays it raises UserError if a script fails."""

    index: int
    caption: str
    _meter: StepMeter

    def __init__(
        self, file: LessonFile, new_session: Callable[[int], Session], media: Media
    ) -> None:
        self._file, self._new_session, self._media = file, new_session, media
        self.listing, self.steps = file.listing, file.steps
        self.figures: dict[int, dict[str, int | str]] = {}  # by step
        self.on_tap: Callable[[Tap], None] = lambda tap: None
        self._audible = MutedMedia(media, muted=True)
        self._start_session()

    @property
    def step(self) -> LessonStep:
        return self.steps[self.index]

    @property
    def began(self) -> float:
        return self._meter.began

    def paths(self, who: int) -> Mapping[int, Sequence[Vec]]:
        return self._meter.paths.get(who, {})

    def play(self, seconds: float) -> None:
        self._audible.muted = False
        self._ticks_due += min(seconds, MAX_FRAME) * self.step.speed / TICK
        while self._ticks_due >= 1 and not self.caption:
            self._ticks_due -= 1
            self.tick()
        self.probe.frame_fraction = 1.0 if self.caption else self._ticks_due
        self._audible.muted = True

    def tick(self) -> None:
        self.probe.seek(None)
        self._advance()
        self._meter.sample()
        if self.session.shell.queue.idle:
            self.figures[self.index] = measure(self.step.caption, self._meter)
            self.caption = fill_in(self.step.caption, self.figures[self.index])

    def finish_step(self) -> None:
        while not self.caption:
            self.tick()

    def turn_to(self, index: int) -> None:
        if index <= self.index:
            self.close()
            self._start_session()
        while self.index < index:
            self.finish_step()
            self._begin(self.index + 1)

    def close(self) -> None:
        self.probe.close()
        self._recorder.close()
        self.session.stop()

    def _start_session(self) -> None:
        file, self._where, self._failure = self._file, "setup", ""
        self.session = session = self._new_session(file.seed)
        self._recorder = HistoryRecorder(session)
        self.probe = SessionProbe(session, self._recorder, self._media)
        session.taps.listeners.append(lambda tap: self.on_tap(tap))
        self._run(file.before)
        # Seat 1 is heard, and those that join after it are only seen.
        services = session.seats.services
        session.seats.services = replace(services, media=self._audible)
        try:
            session.start_map(session.server.maps.load(file.map), cheats=True)
        except UserError as error:
            raise UserError(f"{file.name}: {error}") from None
        self._run("wait")
        session.seats.services = services
        self._run(file.setup)
        self._begin(0)

    def _begin(self, index: int) -> None:
        self.index, self.caption, self._ticks_due = index, "", 0.0
        self.probe.seek(None)
        step, self._where = self.step, f"step {index + 1}"
        self._run(step.prepare)
        self._meter = StepMeter(self.session, self.probe, step.seat, step.follow)
        self.probe.armed_drops(step.seat).update(step.drops)
        self._queue(step.script)

    def _run(self, script: str) -> None:
        if script:
            self._queue(script)
        while not self.session.shell.queue.idle:
            self._advance()

    def _queue(self, script: str) -> None:
        self._deadline = self.session.clock.steps + ticks(MAX_SCRIPT)
        source = Source(failed=self._refused)
        self.session.shell.queue.add_statements(parse(script), When.APPEND, source)

    def _refused(self, args: Args) -> None:
        cause = uncoloured(self.session.shell.log.lines[-1])
        self._failure = self._failure or f"{quote(args)}: {cause}"

    def _advance(self) -> None:
        self.session.step()
        if self.session.clock.steps > self._deadline:
            self._failure = f"it runs for more than {MAX_SCRIPT} s"
        if self._failure:
            raise UserError(f"{self._file.name}: {self._where}: {self._failure}")
