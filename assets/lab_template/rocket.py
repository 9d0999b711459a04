"""Exercise 1: fly a rocket from one message.

See it:    glassarena --mod . +lesson lab-rocket
Grade it:  pytest -k rocket
"""

from netlab import TICK, FirstWall, Launch, Vec  # noqa: F401


def rocket_at(launch: Launch, time: float, first_wall: FirstWall) -> Vec:
    """Return where the rocket is at `time`. The client asks in every frame.

    The server says nothing while a rocket flies. It sends one update, `launch`, which may come
    late: the rocket was at `launch.origin` in the tick `launch.start_tick`, and goes straight on
    at `launch.velocity`, in units a second.

    `time` is in ticks, each of TICK seconds. It has a fraction, as frames are drawn between ticks.

    The message that explodes the rocket may be late too. Until it comes, the rocket must wait at
    the wall that it has hit. `first_wall(start, end)` gives the point of the first wall between
    two points, or None if there is none.
    """
    return launch.origin
