"""Exercises 3 and 4. The student's player runs, is pushed by the server, and is teleported.

Nothing is in the way of the run, so after each command the client must have the player exactly
where the server has them once it has run that command.
"""

import math
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from assets.lab.grading.trial import RANGE, FaultError, Link, Submission, Trial, ms, view_of
from engine.api import ZERO, Vec, heading, ticks

LINKS = Link(200, 0, 0), Link(120, 30, 10, snaps=30), Link(300, 20, 15, burst=2)
MIDDLE = Vec(260, 280)
RUN = ticks(4)
WAIT = ticks(1.8)  # for the news of a push to come, and then a second for it to be shown
PUSH = 520  # units a second
TELEPORT = Vec(120, 0)  # short enough that it could be taken for a push
TOLERANCE = 1  # units
ONE_COMMAND = 8  # units: a little more than one moves a runner
OWN_MOVEMENT = 6  # units a tick that a pushed player may still be sliding


class Step(NamedTuple):
    """The client at the end of one step."""

    command: int
    state: Vec
    half_way: Vec  # where it draws the player, half way through the step
    drawn: Vec  # and at its end


class Scene:
    def __init__(self, submission: Submission, seed: int, link: Link, switch: str) -> None:
        self.link = link
        self._trial = trial = Trial(submission, seed, f"{RANGE}; setviewpos {MIDDLE.x} {MIDDLE.y}")
        self._view = view_of(trial.session.seats[1])
        self._avatar = trial.avatar(1)
        self._after: dict[int, Vec] = {}  # the server's origin after each command
        trial.set(link.cvars | {switch: "yours"})
        self._play(ticks(0.5))  # it draws, as the game does, before the student's first command

    def _play(self, count: int) -> list[Step]:
        steps, prediction = [], self._view.prediction
        for _ in range(count):
            self._trial.step()
            self._after[self._avatar.player.command.number] = self._avatar.origin
            assert prediction.state
            drawn = prediction.origin(0.5), prediction.origin(1)
            steps.append(Step(prediction.newest, prediction.state.origin, *drawn))
        return steps

    def check_run(self, hints: "Hints") -> None:
        steps = self._play(1)
        for _ in range(RUN // 30):
            self._trial.wander(1, MIDDLE)
            steps += self._play(30)
        self._trial.inputs(1).stick = ZERO
        self._play(ticks(1))
        self._check_response(steps, hints)
        self._check_states(steps, hints)
        if (error := max(math.dist(it.drawn, it.state) for it in steps)) > TOLERANCE:
            seen = f"your player is drawn {error:.0f} units from its state, with nothing to correct"
            raise FaultError(seen, self.link, hints.drawn)
        for before, step in pairwise(steps):
            if math.dist(step.half_way, (before.drawn + step.drawn) / 2) > TOLERANCE:
                jump = max(math.dist(a.drawn, b.drawn) for a, b in pairwise(steps))
                seen = f"between ticks your player does not move evenly, but jumps {jump:.0f} units"
                raise FaultError(seen, self.link, hints.between_ticks)

    def _check_response(self, steps: list[Step], hints: "Hints") -> None:
        waited = next((n for n, it in enumerate(steps) if it.state != steps[0].state), None)
        if waited != 1:
            when = f"moves {ms(waited)} ms after" if waited else "never moves when"
            raise FaultError(f"your player {when} you press a key", self.link, hints.response)

    def _check_states(self, steps: list[Step], hints: "Hints") -> None:
        after = self._after
        known = [it for it in steps if it.command in after and it.command - 1 in after]
        errors = [each.state - after[each.command] for each in known]
        if (worst := max(each.length for each in errors)) <= TOLERANCE:
            return
        ways = ((after[it.command] - after[it.command - 1]).normalized() for it in known)
        ahead = fmean(map(Vec.dot, errors, ways))
        if ahead > 0:
            seen = f"your player runs {ahead:.0f} units ahead of where the server will put it"
            raise FaultError(seen, self.link, hints.ahead)
        if worst <= ONE_COMMAND:
            seen = f"your player is {worst:.0f} units short of where the server will put it"
            raise FaultError(seen, self.link, hints.one_short)
        jump = max(math.dist(*pair) for pair in pairwise(errors))
        seen = (
            f"your player jumps back up to {jump:.0f} units after a snapshot, and ends up "
            f"{worst:.0f} behind your keys"
        )
        raise FaultError(seen, self.link, hints.behind)

    def check_push(self, hints: "Hints") -> float:
        """Returns the correction, in units."""
        steps = self._play(1)
        home = (MIDDLE - self._avatar.origin).angle_degrees
        self._avatar.push(heading(home, PUSH))
        steps += self._play(WAIT)
        if (drift := math.dist(steps[-1].state, self._avatar.origin)) > TOLERANCE:
            seen = f"after a push, your player stays {drift:.0f} units from the server's, for good"
            raise FaultError(seen, self.link, hints.drift)
        if (left := math.dist(steps[-1].drawn, self._avatar.origin)) > TOLERANCE:
            seen = f"a second after a correction, your player is still drawn {left:.0f} units out"
            raise FaultError(seen, self.link, hints.still_out)
        correction = max(math.dist(a.state, b.state) for a, b in pairwise(steps))
        jump = max(math.dist(a.drawn, b.drawn) for a, b in pairwise(steps))
        if jump > correction / 3 + OWN_MOVEMENT:
            seen = (
                f"a correction of {correction:.0f} units makes your player jump {jump:.0f} at once"
            )
            raise FaultError(seen, self.link, hints.jump)
        return correction

    def check_teleport(self, hints: "Hints") -> None:
        start = self._avatar.origin
        self._avatar.warp(start + TELEPORT)
        ends = start, self._avatar.origin
        drawn = [each for step in self._play(ticks(1)) for each in (step.half_way, step.drawn)]
        stray = max(min(math.dist(each, end) for end in ends) for each in drawn)
        if stray > TOLERANCE:
            seen = f"at a teleport your player slides across, {stray:.0f} units from either end"
            raise FaultError(seen, self.link, hints.teleport)


class Hints(NamedTuple):
    """The two exercises can go wrong in the same ways, for different reasons."""

    response: str
    ahead: str
    one_short: str
    behind: str
    drawn: str
    between_ticks: str
    drift: str
    still_out: str
    jump: str
    teleport: str


_FROM_STATE = "the game corrects `self.state`, so move on from that and draw from that."
_BETWEEN = "keep the state from before the command, and go `fraction` of the way to `self.state`."
_KEEP = "keep every command in `self.sent`, in order, so that the game can run it again."
PREDICT = Hints(
    response="that is input lag. Give each command to `move` at once, and keep the new state.",
    ahead="run each command once, and put it in `self.sent` once.",
    one_short=_KEEP,
    behind=f"the server's state is a round trip old: {_KEEP}",
    drawn=_BETWEEN,
    between_ticks=_BETWEEN,
    drift=_FROM_STATE,
    still_out=_FROM_STATE,
    jump=_FROM_STATE,
    teleport="if `warped` has changed since before the command, draw the player at `self.state`.",
)
_REPLAY = "the server's state is a round trip old. Run the commands after `confirmed` again."
_OFFSET = "add to `offset` the step from the new origin to the predicted one, and no more."
RECONCILE = Hints(
    response=_REPLAY,
    ahead="the server has already run the command numbered `confirmed`, and those before it.",
    one_short="one command is left out. Run all of those after `confirmed`, up to the newest.",
    behind=_REPLAY,
    drawn=_OFFSET,
    between_ticks=_OFFSET,
    drift="only the server knows of a push. Start from its state, and not from `predicted`.",
    still_out="make `offset` smaller in each `step`, so that it is gone within a second.",
    jump=f"hide it: {_OFFSET} Keep what was there already, and shrink it a little in each `step`.",
    teleport="if `warped` differs from the predicted state's, set `offset` to zero.",
)


def check_predict(submission: Submission) -> str:
    _check(submission, "lab_predict", PREDICT)
    return f"your player moves {ms(1)} ms after a key, to just where the server will put it."


def check_reconcile(submission: Submission) -> str:
    largest = _check(submission, "lab_reconcile", RECONCILE)
    return f"no key press is lost, and a correction of {largest:.0f} units is shown smoothly."


def _check(submission: Submission, switch: str, hints: Hints) -> float:
    """Returns the largest correction."""
    corrections = []
    for seed, link in enumerate(LINKS):
        scene = Scene(submission, seed, link, switch)
        scene.check_run(hints)
        corrections.append(scene.check_push(hints))
        scene.check_teleport(hints)
    return max(corrections)
