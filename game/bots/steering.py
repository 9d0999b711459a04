"""Bending a course round what the routes do not know of: props and players, and pads."""

import math

from engine.api import Vec, heading
from game.avatar import Avatar
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.pads import Pad

FEELER = 44  # units: a little more than is run between two plans
SWERVES = (0, 25, -25, 50, -50, 75, -75, 100, -100)  # degrees, to its favoured side first
WALL_GIRTH = PLAYER_RADIUS - 5  # units: it may brush a wall, and slide along it
CORNERS = 1.25  # a square counts as a circle this much bigger than half its side
PAD_BERTH = 8  # units

Circle = tuple[float, float, float]  # x and y from the bot, and the radius that it cannot enter


def steer(avatar: Avatar, wish: Vec, side: int, taking: Pad | None = None) -> Vec:
    """The unit vector nearest to `wish` along which the way is free.

    Nothing beyond the end of `wish` matters. If no way is free it goes straight on, and pushes.
    """
    origin, collision = avatar.origin, avatar.match.collision
    reach, degrees = min(FEELER, wish.length), wish.angle_degrees
    circles = _circles(avatar, origin + heading(degrees, reach / 2), taking)
    in_the_open = collision.clearance(origin) > reach + WALL_GIRTH
    for swerve in SWERVES:
        way = heading(degrees + swerve * side)
        if any(_meets(way, reach, each) for each in circles):
            continue
        if in_the_open or not collision.trace(origin, origin + way * reach, WALL_GIRTH):
            return way
    return heading(degrees)


def _circles(avatar: Avatar, ahead: Vec, taking: Pad | None) -> list[Circle]:
    match, (x, y), circles = avatar.match, avatar.origin, []
    for target in match.targets.near(ahead):
        if target is not avatar and (shape := target.obstacle):
            radius = shape.radius * (1 if shape.angle is None else CORNERS) + PLAYER_RADIUS
            circles.append((shape.origin[0] - x, shape.origin[1] - y, radius))
    for pad in match.ground.pads:
        if pad != taking and pad.radius < math.dist(pad.origin, (x, y)) < pad.radius + 2 * FEELER:
            circles.append((pad.origin[0] - x, pad.origin[1] - y, pad.radius + PAD_BERTH))
    return circles


def _meets(way: Vec, reach: float, circle: Circle) -> bool:
    x, y, radius = circle
    along = min(reach, x * way[0] + y * way[1])
    return along > 0 and math.hypot(x - way[0] * along, y - way[1] * along) < radius
