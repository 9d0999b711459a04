"""Exercise 2. Two clients watch a player run, turn, stop and teleport, over the same losses.

Each is held to where the server had the player at the time that its clock shows. After a loss no
client can know that, so the student's need only be about as near as ours.
"""

import math
from collections.abc import Iterator
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from assets.lab.drawing import checked_pose
from assets.lab.grading.trial import RANGE, FaultError, Link, Submission, Trial, at_time, view_of
from cgame.entities.player import ClientPlayer
from cgame.interpolation import Pose
from engine.api import ZERO, Vec, ticks, turn
from engine.xray.side_by_side import Observer

# Each has its own `cl_interp`, in ms. With 0 the client chooses.
LINKS = {Link(100, 0, 0, snaps=10): 0, Link(150, 40, 10): 250, Link(200, 20, 20, 2, snaps=30): 0}
MIDDLE, FAR_CORNER = Vec(260, 280), Vec(660, 330)
RUN, STAND, AFTER_TELEPORT = ticks(4), ticks(1.5), ticks(1)
SETTLED = ticks(0.5)  # at the end of the stand, by when the client must have the player at rest
FRAMES = 0.5, 1  # in each tick
TURN = 5  # degrees a tick
# How much worse than ours it may be:
MEAN_UNITS, MEAN_DEGREES, MOST_DEGREES, MOST_UNITS = 1, 2, 60, 2


class Frame(NamedTuple):
    origin: Vec
    error: float  # units
    turned: float  # degrees from the true angle


def check(submission: Submission) -> str:
    errors = []
    for seed, link in enumerate(LINKS):
        frames = list(_play(submission, seed, link))
        running, standing = frames[: RUN * len(FRAMES)], frames[: (RUN + STAND) * len(FRAMES)]
        _check_at_rest(standing[-SETTLED * len(FRAMES) :], link)
        _check_running(running, link)
        _check_angle(running, link)
        _check_teleport([yours.origin for yours, _ in frames[len(standing) :]], link)
        errors += [(yours.error, ours.error) for yours, ours in running]
    _check_before_first(submission)
    yours, ours = map(fmean, zip(*errors, strict=True))
    return f"your runner is smooth, and {yours:.1f} units from the true path. Ours is {ours:.1f}."


def _play(submission: Submission, seed: int, link: Link) -> Iterator[tuple[Frame, Frame]]:
    trial = Trial(submission, seed, f"cl_seats 2; {RANGE}")
    trial.run(f"setviewpos 60 370; seat 2 setviewpos {MIDDLE.x} {MIDDLE.y}; wait 2")
    cvars = link.cvars | {"cl_interp": str(LINKS[link])}
    yours, ours = (trial.observe(cvars | {"lab_interpolate": it}) for it in ("yours", "ours"))
    runner, inputs = trial.avatar(2), trial.inputs(2)
    origins: dict[int, Vec] = {}
    angles: dict[int, float] = {}

    def frame(observer: Observer, fraction: float) -> Frame:
        view = view_of(observer.seat)
        moment = view.moment(fraction)
        drawn = next(each for each in view.find(ClientPlayer) if each.id == runner.id)
        origin, angle = drawn.pose(moment)
        error = math.dist(origin, at_time(origins, moment.time))
        tick, share = divmod(moment.time, 1)
        before, after = angles[int(tick)], angles.get(int(tick) + 1, angles[int(tick)])
        return Frame(origin, error, abs(turn(before + turn(before, after) * share, angle)))

    for step in range(-ticks(2), RUN + STAND + AFTER_TELEPORT):  # the clocks settle first
        if step < RUN:
            inputs.aim = step * TURN * (-1) ** seed % 360
            if step % 25 == 0:
                trial.wander(2, MIDDLE)
        elif step == RUN:
            inputs.stick = ZERO
        elif step == RUN + STAND:
            runner.warp(FAR_CORNER)
        trial.step()
        origins[trial.match.tick] = runner.origin
        angles[trial.match.tick] = runner.player.command.degrees
        for fraction in FRAMES if step >= 0 else ():
            yield frame(yours, fraction), frame(ours, fraction)


def _check_before_first(submission: Submission) -> None:
    """The clock is in the past, so it is before every pose of a player who has just come."""
    pose_at = submission.lab.code["pose_at"]
    poses = [Pose(100 + 3 * n, MIDDLE + Vec(15 * n, 0), 0, False) for n in range(3)]
    origin, _ = checked_pose(pose_at, poses, 94.5)
    if (error := math.dist(origin, MIDDLE)) > MOST_UNITS:
        seen = f"a runner who comes into view is drawn {error:.0f} units from their first place"
        raise FaultError(seen, None, "until `time` reaches the first pose, draw them there.")


def _check_at_rest(frames: list[tuple[Frame, Frame]], link: Link) -> None:
    if (error := max(yours.error - ours.error for yours, ours in frames)) > MOST_UNITS:
        seen = f"a player who has stopped is drawn {error:.0f} units from where they stand"
        hint = "no more updates come of a player who is still. After the last pose, stay there."
        raise FaultError(seen, link, hint)


def _check_running(frames: list[tuple[Frame, Frame]], link: Link) -> None:
    yours, ours = ([each[side] for each in frames] for side in (0, 1))
    moves, our_moves = (
        [math.dist(a.origin, b.origin) for a, b in pairwise(side)] for side in (yours, ours)
    )
    if fmean(each == 0 for each in moves) > fmean(each == 0 for each in our_moves) + 0.25:
        seen = f"the runner stands still, then jumps up to {max(moves):.0f} units"
        hint = "find the poses on each side of `time`, fraction and all, and go part way between."
        raise FaultError(seen, link, hint)
    error, our_error = (fmean(each.error for each in side) for side in (yours, ours))
    if error > our_error + MEAN_UNITS:
        seen = (
            f"the runner is drawn {error:.1f} units from where they were, and by us {our_error:.1f}"
        )
        hint = (
            "the poses on each side of `time` need not be the last two, nor evenly spaced. "
            "Work out the share of the way from their ticks."
        )
        raise FaultError(seen, link, hint)


def _check_angle(frames: list[tuple[Frame, Frame]], link: Link) -> None:
    worse = [yours.turned - ours.turned for yours, ours in frames]
    if max(worse) > MOST_DEGREES and fmean(each > MEAN_DEGREES for each in worse) < 0.5:
        seen = f"the runner spins the long way round, and faces {max(worse):.0f} degrees wrong"
        raise FaultError(seen, link, "from 350 degrees to 10 is a turn of 20, and not of -340.")
    if fmean(worse) > MEAN_DEGREES:
        seen = f"the runner's aim is {fmean(yours.turned for yours, _ in frames):.0f} degrees out"
        raise FaultError(seen, link, "interpolate the angle as well as the origin.")


def _check_teleport(drawn: list[Vec], link: Link) -> None:
    stray = max(min(math.dist(each, drawn[0]), math.dist(each, FAR_CORNER)) for each in drawn)
    if stray > MOST_UNITS:
        seen = f"a player who teleports slides across, {stray:.0f} units from either end"
        hint = "if two poses differ in `warped`, draw the player at one of them and not between."
        raise FaultError(seen, link, hint)
    if (error := math.dist(drawn[-1], FAR_CORNER)) > MOST_UNITS:
        seen = f"a player who has teleported is still drawn {error:.0f} units away"
        raise FaultError(seen, link, "once `time` has reached the new pose, draw them there.")
