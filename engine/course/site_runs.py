"""Plays a lesson's steps for the site, and records each. A goal is played at several settings."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from engine.api.xray.history import TimeSpan
from engine.api.xray.lessons import LessonStep, StepPhase
from engine.api.xray.link import Control, Slider
from engine.api.xray.packets import Cause
from engine.common.work import finish
from engine.course.lesson import LessonRun
from engine.xray.export.page.art import Art
from engine.xray.export.page.document import pack
from engine.xray.export.page.export import PageTools
from engine.xray.export.page.recording import Recording

RUNS = 10  # of one goal, unless its switches and FEWEST_VALUES of each slider make more
FEWEST_VALUES, MOST_VALUES = 3, 7
RUNS_FOR_NEAR_MISSES, NEAR = 15, 0.1  # and how near to the solution, as a share of a slider


class RecordedRun(NamedTuple):
    data: str  # packed
    caption: str
    table: Sequence[Sequence[str]]
    met: bool
    settings: Mapping[str, str]  # of the goal's controls
    span: TimeSpan
    messages: Sequence[Cause]  # about the entities that the step follows


class OfferedControl(NamedTuple):
    control: Control
    values: Mapping[str, str]  # those that were recorded, each with its label
    first: str
    solution: str


class SiteStep(NamedTuple):
    step: LessonStep
    controls: Sequence[OfferedControl]
    runs: Sequence[RecordedRun]  # one for each combination of the controls' values


def record_steps(lesson: LessonRun, tools: PageTools, art: Art) -> Iterator[SiteStep]:
    """The lesson must be on show in X-ray, at its first step."""
    for index, step in enumerate(lesson.steps):
        if index:
            lesson.turn_to(index)
        if not step.goal or step.goal.play or not step.goal.controls:
            if lesson.phase is StepPhase.READY:
                lesson.start_step(solving=True)
            yield SiteStep(step, (), [_record(lesson, tools, art)])
            continue
        first = _settings(lesson)
        lesson.start_step(solving=True)
        lesson.finish_step()
        controls = offer(step.goal.controls, first, _settings(lesson))
        runs = []
        for values in product(*(each.values for each in controls)):
            for each, value in zip(controls, values, strict=True):
                lesson.set_cvar(each.control.cvar, value)
            lesson.start_step()
            runs.append(_record(lesson, tools, art))
        yield SiteStep(step, controls, runs)


def _settings(lesson: LessonRun) -> dict[str, str]:
    step = lesson.step
    controls = step.goal.controls if step.goal else ()
    return {each.cvar: lesson.probe.cvar(each.cvar, step.seat) for each in controls}


def _record(lesson: LessonRun, tools: PageTools, art: Art) -> RecordedRun:
    step = lesson.step
    recording = Recording(tools.screen(step.seat), art, step.speed)
    recording.add_frame(lesson.readings())
    while lesson.phase is StepPhase.PLAYING:
        lesson.tick()
        recording.add_frame(lesson.readings(), last=bool(lesson.caption))
    span = TimeSpan(lesson.began, lesson.probe.now)
    data = finish(pack(finish(recording.packed(lesson.probe, span))))
    sent = (each for each in lesson.probe.packets(step.seat) if each.sent > span.start)
    messages = [(it, each) for it in sent for each in it.segments if each.name == step.follow]
    return RecordedRun(
        data, lesson.caption, lesson.table, lesson.met, _settings(lesson), span, messages
    )


def offer(
    controls: Sequence[Control], first: Mapping[str, str], solution: Mapping[str, str]
) -> list[OfferedControl]:
    """Every choice of a switch is recorded, and the sliders share what is left of RUNS.

    If there is room, a slider that the solution moves also has a near miss on each side of that.
    """
    sliders = sum(bool(each.slider) for each in controls)
    choices = math.prod(len(each.choices) or 2 for each in controls if not each.slider)
    count = int((RUNS / choices) ** (1 / max(1, sliders)) + 1e-6)
    count = max(FEWEST_VALUES, min(count, MOST_VALUES))
    room = choices * count ** (sliders - 1) * (FEWEST_VALUES + 2) <= RUNS_FOR_NEAR_MISSES
    offered = []
    for each in controls:
        start, solved = first[each.cvar], solution[each.cvar]
        values = {it: it for it in each.choices} or {"0": "off", "1": "on"}
        if slider := each.slider:
            chosen, wanted = {float(start), float(solved)}, count
            if room and start != solved:
                chosen |= _either_side(slider, float(solved))
                wanted, room = max(count, FEWEST_VALUES + 2), False
            values = {f"{it:g}": _label(slider, it) for it in _spread(slider, chosen, wanted)}
        offered.append(OfferedControl(each, values, start, solved))
    return offered


def _label(slider: Slider, value: float) -> str:
    return slider.zero if slider.zero and not value else slider.form.format(value)


def _either_side(slider: Slider, value: float) -> set[float]:
    low, high, step = slider[:3]
    gap = step * max(1, round(NEAR * (high - low) / step))
    return {each for each in (value - gap, value + gap) if low <= each <= high}


def _spread(slider: Slider, chosen: set[float], count: int) -> list[float]:
    """Add the notches that are furthest from those that have been chosen."""
    low, high, step = slider[:3]
    notches = [low + step * index for index in range(round((high - low) / step) + 1)]
    while len(chosen) < min(count, len(notches)):
        chosen.add(max(notches, key=lambda notch: min(abs(notch - each) for each in chosen)))
    return sorted(chosen)
