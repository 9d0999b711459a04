"""Bending a course round what the routes do not know of: props, players, and pads by the way."""

import math

from engine.api import Vec, heading, ticks
from game.match import Avatar
from game.props import Prop
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.pads import Pad

FEELER = 44  # units: a little more than is run between two plans
SWERVES = (0, 25, -25, 50, -50, 75, -75, 100, -100)  # degrees, to its favoured side first
WIDE_SWERVE = 50  # degrees: from this on, it is hardly getting anywhere
PATIENCE = 6  # more wide swerves than narrow ones, after which it pushes props aside
SHOVE_TIME = ticks(1.2)
WALL_GIRTH = PLAYER_RADIUS - 5  # units: it may brush a wall, and slide along it
CORNERS = 1.25  # a square counts as a circle this much bigger than half its side
PAD_BERTH = 8  # units

Circle = tuple[float, float, float]  # x and y from the bot, and the radius that it cannot enter


class Steering:
    def __init__(self, avatar: Avatar) -> None:
        self._avatar, self._match = avatar, avatar.match
        self._side = self._match.random.choice((-1, 1))
        self._thwarted = 0
        self._shove_ends = 0  # a tick

    def steer(self, wish: Vec, taking: Pad | None) -> Vec:
        """The free way that is nearest to `wish`, as a unit vector. Nothing past its end counts."""
        swerve = self._free_swerve(wish, taking)
        if swerve is None or abs(swerve) >= WIDE_SWERVE:
            self._thwarted += 1
        elif self._thwarted:
            self._thwarted -= 1
        if self._thwarted > PATIENCE:
            self._thwarted, self._side = 0, -self._side
            self._shove_ends = self._match.tick + SHOVE_TIME
        return heading(wish.angle_degrees + (swerve or 0))

    def _free_swerve(self, wish: Vec, taking: Pad | None) -> float | None:
        origin, collision = self._avatar.origin, self._match.collision
        reach, degrees = min(FEELER, wish.length), wish.angle_degrees
        circles = self._circles(origin + heading(degrees, reach / 2), taking)
        for swerve in SWERVES:
            way = heading(degrees + swerve * self._side)
            if any(_meets(way, reach, each) for each in circles):
                continue
            if not collision.trace(origin, origin + way * reach, WALL_GIRTH):
                return swerve * self._side
        return None

    def _circles(self, ahead: Vec, taking: Pad | None) -> list[Circle]:
        match, (x, y), circles = self._match, self._avatar.origin, []
        shoving = match.tick < self._shove_ends
        for target in match.targets.near(ahead):
            ignored = target is self._avatar or (shoving and isinstance(target, Prop))
            if not ignored and (shape := target.obstacle):
                radius = shape.radius * (1 if shape.angle is None else CORNERS) + PLAYER_RADIUS
                circles.append((shape.origin[0] - x, shape.origin[1] - y, radius))
        for pad in match.ground.pads:
            if 0 < math.dist(pad.origin, (x, y)) - pad.radius < 2 * FEELER and pad != taking:
                circles.append((pad.origin[0] - x, pad.origin[1] - y, pad.radius + PAD_BERTH))
        return circles


def _meets(way: Vec, reach: float, circle: Circle) -> bool:
    x, y, radius = circle
    along = min(reach, x * way[0] + y * way[1])
    return along > 0 and math.hypot(x - way[0] * along, y - way[1] * along) < radius
