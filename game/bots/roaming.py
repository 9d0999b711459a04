"""Patrolling and wandering, which keep a bot moving when it has no exact place to be."""

import math

from engine.api import Vec, heading, ticks
from game.match import Avatar
from game.navigation.navigator import Navigator
from game.shared.obstacles import PLAYER_RADIUS

ARRIVED = 56  # units
PATROL_TIME, WANDER_TIME = ticks(2.5), ticks(15)  # after this long it picks another place
RANDOM_WALK = 400  # units that it goes at random, if the object that it picked will not do
SHORTEST_LEG = 2 * ARRIVED  # it tries to pick a place at least this far from itself
SHORT_OF_WALL = 0.8  # if a wall is in the way, it goes this share of the distance to the wall
TRIES = 4


class Roaming:
    def __init__(self, avatar: Avatar, navigator: Navigator) -> None:
        self._avatar, self._match, self._navigator = avatar, avatar.match, navigator
        self._patrol_point = self._destination = avatar.origin
        self._patrol_ends = self._wander_ends = 0  # ticks

    def has_reached(self, place: Vec) -> bool:
        return math.dist(self._avatar.origin, place) < ARRIVED

    def can_reach(self, place: Vec) -> bool:
        return self._navigator.may_reach(self._avatar.origin, place)

    def patrol(self, centre: Vec, radius: float) -> Vec:
        """The place to go now: one random point after another, each in a clear line of `centre`."""
        if math.dist(self._avatar.origin, centre) > 2 * radius:
            return centre
        point, tick = self._patrol_point, self._match.tick
        stale = tick >= self._patrol_ends or math.dist(point, centre) > 2 * radius
        if stale or self.has_reached(point):
            self._patrol_point = self._around(centre, radius)
            self._patrol_ends = tick + PATROL_TIME
        return self._patrol_point

    def wander(self) -> Vec:
        """The place to go now: one map object after another, since those are where the play is."""
        match, origin = self._match, self._avatar.origin
        if match.tick >= self._wander_ends or self.has_reached(self._destination):
            objects = match.world.level.objects
            self._destination = match.random.choice(objects).origin if objects else origin
            self._wander_ends = match.tick + WANDER_TIME
        on_a_pad = any(pad.origin == self._destination for pad in match.move_world.pads)
        if on_a_pad or self.has_reached(self._destination) or not self.can_reach(self._destination):
            self._destination = self._around(origin, RANDOM_WALK)
            self._wander_ends = match.tick + PATROL_TIME
        return self._destination

    def _around(self, centre: Vec, radius: float) -> Vec:
        """A random point `radius` from `centre`, or nearer if a wall is in the way."""
        match = self._match
        for _ in range(TRIES):
            place = centre + heading(match.random.uniform(0, 360), radius)
            if wall := match.collision.trace(centre, place, PLAYER_RADIUS / 2):
                place = centre.interpolate_to(wall.origin, SHORT_OF_WALL)
            if math.dist(place, self._avatar.origin) > SHORTEST_LEG:
                break
        return place
