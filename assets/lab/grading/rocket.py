"""Exercise 1. Two players fire all round, and each drawn rocket is held to the server's flight."""

import math
from collections.abc import Iterator
from statistics import fmean
from typing import NamedTuple

from assets.lab.grading.trial import RANGE, FaultError, Link, Submission, Trial, view_of
from cgame.entities.rocket import IN_BARREL, ClientRocket
from engine.api import TICK, Vec, ticks
from game.shared.flight import Flight
from game.shared.weapons import ROCKETS

# Each has its own speed of rocket, in units a second.
LINKS = {Link(100, 0, 10): 1000, Link(200, 30, 20): 700, Link(300, 20, 25, burst=2): 1300}
SECONDS = 4
TOLERANCE = 2  # units
NEAR_WALL = 10  # units: it may stop this far short


class Sample(NamedTuple):
    """One rocket in one frame. The distances are along its line of flight."""

    fraction: float  # of the tick
    drawn: float
    true: float
    wall: float
    error: float
    step: float  # that it flies in a tick


def check(submission: Submission) -> str:
    worst = 0.0
    for seed, (link, speed) in enumerate(LINKS.items()):
        samples = list(_play(submission, seed, link, speed))
        flying = [each for each in samples if each.true < each.wall - NEAR_WALL]
        _check_flight(flying, link)
        _check_wall([each for each in samples if each.true >= each.wall - NEAR_WALL], link)
        worst = max(worst, *(each.error for each in flying))
    return f"your rockets fly within {worst:.1f} units of the server's, and wait at the wall."


def _play(submission: Submission, seed: int, link: Link, speed: int) -> Iterator[Sample]:
    trial = Trial(submission, seed, f"cl_seats 2; lab_rocket yours; {RANGE}; g_knockback 0")
    trial.match.retune(ROCKETS, speed=speed, reload=12, max_ammo=200)
    trial.run("god; give all; setviewpos 200 300; seat 2 god; seat 2 give all")
    trial.run("seat 2 setviewpos 380 240; wait 2")
    trial.set(link.cvars)
    trial.run("wait 30; +attack; seat 2 +attack")
    view = view_of(trial.session.seats[1])
    for _ in range(ticks(SECONDS)):
        for seat in (1, 2):
            trial.inputs(seat).aim = trial.random.uniform(0, 360)
        trial.step()
        for rocket in view.find(ClientRocket):
            for moment in map(view.moment, (0.5, 1)):
                if (age := rocket.age(moment)) >= IN_BARREL:
                    launch = rocket.launched
                    flight = Flight(launch.origin, launch.velocity, view.world)
                    yield _sample(flight, age, rocket.flown(rocket.clock(moment)))


def _sample(flight: Flight, age: float, drawn: Vec) -> Sample:
    way, true = flight.velocity.normalized(), flight.at(age)
    along = ((each - flight.origin).dot(way) for each in (drawn, true, flight.end))
    drawn_along, true_along, wall = along
    step = flight.velocity.length * TICK
    return Sample(age % 1, drawn_along, true_along, wall, math.dist(drawn, true), step)


def _check_flight(samples: list[Sample], link: Link) -> None:
    worst = max(samples, key=lambda each: each.error)
    if worst.error <= TOLERANCE:
        return
    ahead = fmean(each.drawn - each.true for each in samples)
    if all(abs(each.drawn) <= TOLERANCE for each in samples):
        seen = f"your rocket stays at the gun while the server's flies {worst.true:.0f} units"
        hint = "its place is its origin, plus its velocity times the time since its start tick."
    elif fmean(each.drawn >= each.wall - NEAR_WALL for each in samples) > 0.9:
        seen = f"your rocket is at the wall or past it at once, {ahead:.0f} units too far"
        hint = "take its age from the start tick, and turn those ticks into seconds with TICK."
    elif all(abs(it.true - it.drawn - it.fraction * it.step) <= TOLERANCE for it in samples):
        seen = f"your rocket stands still between ticks, then jumps {worst.step:.0f} units"
        hint = "frames are drawn between ticks, so keep the fraction of `time`."
    else:
        seen = f"your rocket is drawn up to {worst.error:.0f} units from the server's"
        hint = "it is at `launch.origin` in `launch.start_tick`, and keeps to `launch.velocity`."
    raise FaultError(seen, link, hint)


def _check_wall(samples: list[Sample], link: Link) -> None:
    if (past := max(each.drawn - each.wall for each in samples)) > TOLERANCE:
        seen = f"your rocket flies {past:.0f} units through the wall before its removal comes"
        raise FaultError(seen, link, "ask `first_wall` about all the way that it has flown.")
    if (error := max(each.error for each in samples)) > NEAR_WALL:
        seen = f"your rocket waits for its removal {error:.0f} units from the wall that it hit"
        raise FaultError(seen, link, "draw it at the point that `first_wall` gives.")
