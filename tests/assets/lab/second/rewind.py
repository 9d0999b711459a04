"""Goes straight between the places on each side, even across ticks that have none."""

import numpy

from netlab import Vec


def rewind(places, view_time, now, max_rewind):
    time, ticks = now - min(now - view_time, max_rewind), [it.tick for it in places]
    return Vec(*(numpy.interp(time, ticks, [it.origin[axis] for it in places]) for axis in (0, 1)))
