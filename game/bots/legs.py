"""Which way a bot runs: along its route, round its enemy, or out of a jam."""

import math
from typing import NamedTuple

from engine.api import Vec, clamp, heading, ticks
from game.bots.armoury import handling, in_hand
from game.bots.navigation.route import Route
from game.bots.senses import Sighting
from game.bots.skills import Skill
from game.bots.steering import FEELER, Steering
from game.match import Avatar
from game.shared.obstacles import PLAYER_RADIUS

STRAFE_TIME = 0.35, 1.1  # seconds to one side, at the least and the most
CREEP = 0.3  # the least share of running speed
WEAVE = 0.7  # sideways for each unit forwards, when it has somewhere to be
RANGE_SLACK = 120  # units off its favourite range at which it closes as hard as it can strafe
FURTHEST_FIGHT = 340  # units: from further off, an enemy slips out of view
JAM_RADIUS = 56  # units
JAM_TIME = ticks(1.2)  # within that radius, after which it is jammed
BREAKOUT_TIME = ticks(0.5)
BREAKOUT_ROOM = 110  # units
BREAKOUT_TRIES = 8


class Goal(NamedTuple):
    place: Vec
    pressing: bool = False  # it keeps going while it fights


class Legs:
    def __init__(self, avatar: Avatar, skill: Skill, route: Route) -> None:
        self._avatar, self._match = avatar, avatar.match
        self._skill, self._route = skill, route
        self._steering = Steering(avatar)
        self._strafe_side = self._match.random.choice((-1, 1))
        self._strafe_ends = self._breakout_ends = 0  # ticks
        self._breakout = heading(0)
        self._was_at, self._since = avatar.origin, self._match.tick

    def plan(self, goal: Goal, foe: Sighting | None, escape: Vec | None) -> Vec:
        """The move for its commands until the next plan."""
        self._watch_for_jam()
        pad = None
        if escape:
            wish = escape * FEELER
        elif self._match.tick < self._breakout_ends:
            wish = self._breakout * FEELER
        elif foe and not goal.pressing:
            wish = self._circle(foe) * FEELER
        elif waypoint := self._route.waypoint(self._avatar.origin, goal.place):
            wish, pad = waypoint.point - self._avatar.origin, waypoint.pad
            if foe and wish.length > 2 * FEELER:
                wish += self._strafe(wish.normalized()) * (wish.length * WEAVE)
        else:
            wish = self._break_out() * FEELER
        # A near waypoint means a tight turn, which it would overshoot at a run.
        pace = clamp(wish.length / FEELER, CREEP, self._skill.pace)
        return self._steering.steer(wish, pad) * pace

    def _circle(self, foe: Sighting) -> Vec:
        """Across the line of fire, and towards the range that suits its weapon."""
        offset = foe.origin - self._avatar.origin
        towards, distance = offset.normalized(), offset.length
        near, far, *_ = handling(in_hand(self._avatar))
        closing = clamp((distance - min((near + far) / 2, FURTHEST_FIGHT)) / RANGE_SLACK, -1, 1)
        return (towards * closing + self._strafe(towards)).normalized()

    def _strafe(self, forwards: Vec) -> Vec:
        match, origin = self._match, self._avatar.origin
        across = forwards.perpendicular() * self._strafe_side
        walled = match.collision.trace(origin, origin + across * FEELER, PLAYER_RADIUS / 2)
        if walled or match.tick >= self._strafe_ends:
            self._strafe_side, across = -self._strafe_side, -across
            seconds = match.random.uniform(*STRAFE_TIME) / math.sqrt(self._skill.strafe)
            self._strafe_ends = match.tick + ticks(seconds)
        return across * self._skill.strafe

    def _watch_for_jam(self) -> None:
        origin, tick = self._avatar.origin, self._match.tick
        if math.dist(origin, self._was_at) > JAM_RADIUS:
            self._was_at, self._since = origin, tick
        elif tick - self._since > JAM_TIME:
            self._since = tick
            self._break_out()

    def _break_out(self) -> Vec:
        """Run for a moment in any direction that has room."""
        match, origin = self._match, self._avatar.origin
        for _ in range(BREAKOUT_TRIES):
            self._breakout = heading(match.random.uniform(0, 360))
            end = origin + self._breakout * BREAKOUT_ROOM
            if not match.collision.trace(origin, end, PLAYER_RADIUS / 2):
                break
        self._breakout_ends = match.tick + BREAKOUT_TIME
        return self._breakout
