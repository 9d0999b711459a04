"""Measures one step of a lesson: its readouts and checks in every tick, and at its end the rest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.api.xray.lessons import Check, LessonStep, Reading
from engine.api.xray.packets import step_at
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.common.taps import SERVER
from engine.course.figures import (
    SIDES,
    FigureName,
    Value,
    as_number,
    fill_in,
    live_figures,
    measure,
    of_earlier_step,
    quoted_figures,
)
from engine.course.meter import ClientMeter
from engine.host.session import Session
from engine.xray.probe import SessionProbe
from engine.xray.scorer import ClientScorer
from engine.xray.side_by_side import SEAT, Observer

Paths = Mapping[int, Mapping[int, Vec]]  # for each followed entity, its place by the step


class StepLog(NamedTuple):
    """What has been measured in each tick of a step. It holds nothing of the session."""

    began: float
    readings: list[list[Reading]]  # at the start, and after each tick
    paths: Mapping[int | str, Paths]  # by SERVER, a seat, "left" or "right"

    def readings_at(self, time: float) -> Sequence[Reading]:
        index = step_at(time) - step_at(self.began)
        return self.readings[max(0, min(index, len(self.readings) - 1))]

    def paths_until(self, step: int, who: int | str) -> Mapping[int, Sequence[Vec]]:
        paths = self.paths.get(who, {})
        shown = {id: [path[at] for at in path if at <= step] for id, path in paths.items()}
        return {id: path for id, path in shown.items() if path}


class StepMeter:
    """`clients` has a meter for each client that is shown or quoted, by `FigureName.whose`."""

    def __init__(
        self, step: LessonStep, match: Session, probe: SessionProbe, observers: Sequence[Observer]
    ) -> None:
        self._step = step
        self._checks = step.goal.checks if step.goal else ()
        self._live = live_figures(step)
        self._quoted = quoted_figures(step)
        named = (FigureName.parse(each).whose.removeprefix("seat ") for each in self._quoted)
        seats = {step.seat, *filter(None, step.views), *(int(it) for it in named if it.isdecimal())}
        self.clients: dict[str, ClientMeter] = {}
        self._scorers: list[ClientScorer] = []  # the seats'; an observer keeps its own
        paths: dict[int | str, Paths] = {}
        for number in sorted(seats):
            meter = ClientMeter(match, match, probe, number, step.follow)
            self.clients[f"seat {number}"] = meter
            paths[number] = meter.paths
            seat = match.seats.taken.get(number)
            if seat and seat.state and seat.state.slot is not None:
                meter.scorer = ClientScorer(meter.running, seat, seat.state.slot, match.taps)
                meter.scorer.only = step.follow
                self._scorers.append(meter.scorer)
        if step.compare and not observers:
            raise UserError(f"seat {step.seat} must be in play before it can be compared")
        for side, observer in zip(SIDES, observers, strict=False):
            meter = ClientMeter(match, observer.session, observer.probe, SEAT, step.follow)
            self.clients[side] = meter
            paths[side] = meter.paths
            meter.scorer = observer.scorer
            observer.scorer.only = step.follow
        self._by_whose = self.clients | {"": self.clients[f"seat {step.seat}"]}
        paths[SERVER] = self._by_whose[""].server_paths
        self.log = StepLog(probe.span.end, [self._read()], paths)

    def close(self) -> None:
        for scorer in self._scorers:
            scorer.close()

    def sample(self) -> None:
        """Call this at the end of each tick."""
        for scorer in self._scorers:
            scorer.sample()
        for meter in self.clients.values():
            meter.probe.seek(None)
            meter.sample()
        self.log.readings.append(self._read())

    def measure_all(self, earlier: Sequence[Mapping[str, Value]]) -> dict[str, Value]:
        """`earlier` has the figures of each step before this one."""
        figures = {}
        for figure in self._quoted:
            number, own = of_earlier_step(figure)
            figures[figure] = earlier[number - 1][own] if number else measure(own, self._by_whose)
        return figures

    def _read(self) -> list[Reading]:
        values = {figure: measure(figure, self._by_whose) for figure in self._live}
        readouts = (Reading(label, fill_in(text, values)) for label, text in self._step.readouts)
        return [*(_judge(each, values[each.figure]) for each in self._checks), *readouts]


def _judge(check: Check, value: Value) -> Reading:
    if check.comparison == "==":
        return Reading(
            f"{check.label}, to be {check.target}", f"^3{value}", f"{value}" == check.target
        )
    number, target, at_least = as_number(value), float(check.target), check.comparison == ">="
    met = number >= target if at_least else number <= target
    wanted = f"{'at least' if at_least else 'at most'} {target:,g}"
    return Reading(f"{check.label}, {wanted}", f"^3{number:,g}", met)
