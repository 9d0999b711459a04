"""Exercise 5: lag compensation. Test a shot against what its shooter saw.

See it:    glassarena --mod . +lesson lab-rewind
Grade it:  pytest -k rewind
"""

from netlab import Place, Vec


def rewind(places: list[Place], view_time: float, now: int, max_rewind: float) -> Vec:
    """Return where to put a target, while the server tests a railgun's shot against them.

    This runs on the server, in the tick `now`. The shooter's command says that their screen was
    showing `view_time`, which is in ticks with a fraction.

    `places` are where the target has been, oldest first, and reach back far enough. Each has a
    `tick` and an `origin`. There is none for a tick in which the target stood still.

    A client can lie, and a slow link should not hit people long after they reach cover. So go
    back from `now` by `max_rewind` ticks at the most.
    """
    return places[-1].origin
