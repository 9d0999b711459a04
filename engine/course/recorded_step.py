"""Shows a lesson's step again from its history, so that no session has to play up to it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.api.xray.lessons import StepPhase
from engine.api.xray.scores import ScoreSample
from engine.common.clock import TICK
from engine.course.figures import Value
from engine.course.step_meter import StepLog
from engine.record.history import History
from engine.record.packet_log import RecordedPacket
from engine.xray.probe import RecordedProbe
from engine.xray.side_by_side import ObserverRecord

HEARD = 1  # a seat


class Moment(NamedTuple):
    """What a playthrough had recorded, up to some moment."""

    history: History
    observers: Sequence[ObserverRecord]


class StepRecord(NamedTuple):
    log: StepLog
    settings: Mapping[str, str]  # of its goal's controls, at its start
    start: Moment
    end: Moment | None = None  # a goal has none, since each attempt differs
    figures: Mapping[str, Value] = {}


class RecordedObserver:
    """Implements `ComparedClient`."""

    def __init__(self, record: ObserverRecord, probe: RecordedProbe) -> None:
        self._record = record
        self.settings = record.settings
        self.probe = probe
        self._shown_tick = 0

    def show_moment_of(self, match: RecordedProbe) -> bool:
        """As an `Observer` does."""
        self._shown_tick = match.tick
        self.probe.frame_fraction = match.fraction
        step = self.probe.past.end = self._record.steps.get(match.tick, -1)
        self.probe.seek(None if match.live else (step - 1 + match.fraction) * TICK)
        return step >= self.probe.past.start

    def samples(self, count: int) -> list[ScoreSample]:
        last = self._shown_tick
        return [each for each in self._record.samples if last - count < each.tick <= last]


class RecordedStep:
    """It is worked as a `Playthrough` is. One whose record has no end shows only its start."""

    solving = False
    met = False
    students_inputs = None

    def __init__(
        self, index: int, record: StepRecord, new_probe: Callable[[History], RecordedProbe]
    ) -> None:
        self.index = index
        self.phase = StepPhase.READY
        self.log = record.log
        self.tried = record.settings
        self.figures = record.figures
        self.ticks = 0  # that it has played
        self._last = last = record.end or record.start
        for history in (last.history, *(each.history for each in last.observers)):
            _link_packets(history)
        # It has the last tracks from the outset, so that no view is replayed when it starts.
        self.probe = new_probe(replace(record.start.history, tracks=last.history.tracks))
        self.probe.began = record.log.began
        self.probe.settings = dict(record.settings)
        self._observers = [
            RecordedObserver(each, new_probe(replace(each.history))) for each in last.observers
        ]

    def compared(self) -> Sequence[RecordedObserver]:
        return [each for each in self._observers if each.show_moment_of(self.probe)]

    def start(self, solving: bool) -> None:
        self.phase = StepPhase.PLAYING
        self.probe.past = replace(self._last.history, end=self.probe.past.end)

    def tick(self, heard: bool = False) -> None:
        probe = self.probe
        probe.seek(None)
        probe.heard = 0
        if heard:
            probe.cgame(HEARD)  # so that it has only this tick to play
        self.ticks += 1
        probe.past.end += 1
        if heard:
            probe.heard = HEARD
            probe.cgame(HEARD)
            probe.heard = 0
        if probe.past.end >= self._last.history.end:
            self.phase = StepPhase.FINISHED

    def finish(self) -> None:
        while self.phase is not StepPhase.FINISHED:
            self.tick()

    def settings(self) -> dict[str, str]:
        return dict(self.probe.settings)

    def set_cvar(self, name: str, value: str) -> None:
        if name in self.probe.settings:
            self.probe.settings[name] = value

    def raise_any_failure(self) -> None:
        """Only a step that has played without one is recorded."""


def _link_packets(history: History) -> None:
    """Mend the links to earlier packets, by which repairs are found. A recorder cuts old ones."""
    for packets in history.packets.values():
        newest: dict[bool, RecordedPacket] = {}  # by whether it went to the server
        for packet in packets:
            if isinstance(packet, RecordedPacket):
                packet.previous = packet.previous or newest.get(packet.to_server)
                newest[packet.to_server] = packet
