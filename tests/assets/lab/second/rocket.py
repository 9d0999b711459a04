"""Finds the wall first, stops a little short of it, and returns a plain tuple."""

import math


def rocket_at(launch, time, first_wall):
    way = launch.velocity.normalized()
    room = math.dist(launch.origin, first_wall(launch.origin, launch.origin + way * 9000)) - 4
    flown = min(room, launch.velocity.length * (time - launch.start_tick) / 60)
    return launch.origin.x + way.x * flown, launch.origin.y + way.y * flown
