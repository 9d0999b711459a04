"""Exercise 2: draw other players smoothly, from a few snapshots a second.

See it:    glassarena --mod . +lesson lab-interpolate
Grade it:  pytest -k interpolate
"""

from netlab import Pose, Vec


def pose_at(poses: list[Pose], time: float) -> tuple[Vec, float]:
    """Return where another player is at `time`, and their angle. The client asks in every frame.

    `poses` are that player's last updates, oldest first. There is at least one. Each has a `tick`,
    an `origin`, an `angle` from 0 to 360 degrees, and `warped`, which flips at each teleport.
    Snapshots get lost, and none is sent of a player who stands still, so the ticks are uneven.

    `time` is the client's clock, in ticks with a fraction. It runs a little in the past, so there
    is usually a pose on each side of it. But it may be before the first, or after the last.

    A player must turn the short way round, and must not be seen sliding across a teleport.
    """
    newest = poses[-1]
    return newest.origin, newest.angle
