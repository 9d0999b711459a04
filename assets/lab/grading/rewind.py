"""Exercise 5. The student's seat fires rails at a runner, aiming at just what its screen shows."""

import math
from statistics import fmean
from typing import NamedTuple

from assets.lab.grading.trial import (
    RANGE,
    FaultError,
    Link,
    Submission,
    Trial,
    at_time,
    ms,
    view_of,
)
from engine.api import TICK_RATE, ZERO, ShotFired, ShotTraced, Vec, ticks
from engine.common.taps import Tap
from game.shared.weapons import RAILGUN

# Each has its own `sv_maxRewind`, in ms. The last two are too slow for theirs.
LINKS = {
    Link(200, 0, 0): 400,
    Link(100, 30, 10): 400,
    Link(400, 20, 5): 800,
    Link(500, 20, 5): 400,
    Link(300, 0, 0): 150,
}
SECONDS = 4
TOLERANCE = 1  # units
ONE_TICK = 5.5  # units: a little more than a runner goes in one


class Shot(NamedTuple):
    tested: Vec  # where the student's code put the target
    fair: Vec  # where it should have
    seen: Vec  # where the shooter saw them
    present: Vec
    age: float  # of what the shooter saw, in ticks
    hit: bool


def check(submission: Submission) -> str:
    allowed: dict[Link, list[Shot]] = {}
    for seed, (link, limit) in enumerate(LINKS.items()):
        shots = _play(submission, seed, link, limit)
        allowed[link] = [each for each in shots if ms(each.age) <= limit]
        _check_allowed(allowed[link], link, ONE_TICK)
        _check_too_old([each for each in shots if ms(each.age) > limit], link, limit)
    for link, shots in allowed.items():  # last, as a fixed rewind can be nearly right on one link
        _check_allowed(shots, link, TOLERANCE)
    hits = _hits([each for shots in allowed.values() for each in shots])
    return f"{hits}, and a link that is too slow gets no more than the limit."


def _play(submission: Submission, seed: int, link: Link, limit: int) -> list[Shot]:
    trial = Trial(submission, seed, f"cl_seats 2; sv_maxRewind {limit}; {RANGE}; g_knockback 0")
    trial.match.retune(RAILGUN, reload=7, max_ammo=200)
    trial.run("give all; setviewpos 70 230; seat 2 god; seat 2 setviewpos 400 230")
    trial.run("lab_rewind yours; wait 2; weapon rail; wait 2")
    trial.set(link.cvars)
    view, runner, inputs = view_of(trial.session.seats[1]), trial.avatar(2), trial.inputs(1)
    origins: dict[int, Vec] = {}
    shots: list[Shot] = []

    def note(tap: Tap) -> None:
        now = trial.match.tick
        if isinstance(tap, ShotFired) and tap.target and tap.command.view_time:
            age = now - tap.command.view_time
            fair = at_time(origins, now - min(age, limit / 1000 * TICK_RATE))
            target = tap.target
            shots.append(Shot(target.rewound, fair, target.claimed, target.present, age, False))
        elif isinstance(tap, ShotTraced) and runner.id in tap.entities:
            shots[-1] = shots[-1]._replace(hit=True)

    trial.session.taps.listeners.append(note)
    for step in range(-ticks(1.5), ticks(SECONDS)):  # the clock settles first
        if step % 90 in (0, 30):  # it runs for a second, and stands for half of one
            trial.inputs(2).stick = Vec(0, 1 if runner.origin.y < 220 else -1)
        elif step % 90 == 60:
            trial.inputs(2).stick = ZERO
        if step == 0:
            inputs.press("attack", "")
        fraction = trial.random.random()  # the last frame was drawn between two ticks
        trial.session.seats.shown(fraction)
        aimed_at = view.replicated[runner.id].position(view.moment(fraction))
        inputs.aim = (aimed_at - trial.avatar(1).origin).angle_degrees
        trial.step()
        origins[trial.match.tick] = runner.origin
    return shots


def _hits(shots: list[Shot]) -> str:
    return f"{sum(each.hit for each in shots)} of {len(shots)} rails that hit on the screen hit"


def _check_allowed(shots: list[Shot], link: Link, tolerance: float) -> None:
    errors = [math.dist(each.tested, each.fair) for each in shots]
    if (worst := max(errors, default=0)) <= tolerance:
        return
    seen = (
        f"{_hits(shots)}, with the target up to {worst:.0f} units from where the shooter saw them"
    )
    if all(math.dist(each.tested, each.present) <= TOLERANCE for each in shots):
        hint = "that is where the target is now. Look up where they were at `view_time`."
    elif worst <= ONE_TICK:
        hint = "`view_time` has a fraction, so go part way between the places on each side of it."
    else:
        hint = "search `places` by their ticks for `view_time`, as some ticks have no place."
    raise FaultError(seen, link, hint)


def _check_too_old(shots: list[Shot], link: Link, limit: int) -> None:
    errors = [math.dist(each.tested, each.fair) for each in shots]
    if (worst := max(errors, default=0)) <= TOLERANCE:
        return
    if all(math.dist(each.tested, each.seen) <= TOLERANCE for each in shots):
        seen = f"you rewind {ms(fmean(it.age for it in shots))} ms, and the limit is {limit} ms"
    else:
        seen = f"at the limit of {limit} ms, the target is {worst:.0f} units from where they were"
    hint = "if `view_time` is more than `max_rewind` before `now`, go back by just `max_rewind`."
    raise FaultError(seen, link, hint)
