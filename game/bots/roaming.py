"""Places to go for a bot with nowhere in particular to be. It never stands still."""

import math

from engine.api import Vec, heading, ticks
from game.bots.navigation.navigator import Navigator
from game.match import Avatar
from game.shared.obstacles import PLAYER_RADIUS

ARRIVED = 56  # units
BEAT_TIME, TOUR_TIME = ticks(2.5), ticks(15)  # after which it picks another place anyway
STROLL = 400  # units, when it knows of no place that it can reach
SHORTEST_LEG = 2 * ARRIVED
WALL_SHY = 0.8  # the share of the way to a wall at which a post is put
TRIES = 4


class Roaming:
    def __init__(self, avatar: Avatar, navigator: Navigator) -> None:
        self._avatar, self._match, self._navigator = avatar, avatar.match, navigator
        self._post = self._sight = avatar.origin
        self._post_ends = self._sight_ends = 0  # ticks

    def has_reached(self, place: Vec) -> bool:
        return math.dist(self._avatar.origin, place) < ARRIVED

    def can_reach(self, place: Vec) -> bool:
        return self._navigator.may_reach(self._avatar.origin, place)

    def patrol(self, centre: Vec, radius: float) -> Vec:
        """One post after another, each with a clear line to `centre`."""
        if math.dist(self._avatar.origin, centre) > 2 * radius:
            return centre
        stale = self._match.tick >= self._post_ends or math.dist(self._post, centre) > 2 * radius
        if stale or self.has_reached(self._post):
            self._post, self._post_ends = self._around(centre, radius), self._match.tick + BEAT_TIME
        return self._post

    def tour(self) -> Vec:
        """One of the map's objects after another: mappers put those where the play is."""
        match, origin = self._match, self._avatar.origin
        if match.tick >= self._sight_ends or self.has_reached(self._sight):
            self._sight = match.random.choice(match.world.level.objects).origin
            self._sight_ends = match.tick + TOUR_TIME
        on_a_pad = any(pad.origin == self._sight for pad in match.ground.pads)
        if on_a_pad or self.has_reached(self._sight) or not self.can_reach(self._sight):
            self._sight, self._sight_ends = self._around(origin, STROLL), match.tick + BEAT_TIME
        return self._sight

    def _around(self, centre: Vec, radius: float) -> Vec:
        match = self._match
        for _ in range(TRIES):
            place = centre + heading(match.random.uniform(0, 360), radius)
            if wall := match.collision.trace(centre, place, PLAYER_RADIUS / 2):
                place = centre.interpolate_to(wall.origin, WALL_SHY)
            if math.dist(place, self._avatar.origin) > SHORTEST_LEG:
                break
        return place
