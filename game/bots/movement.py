"""Which way a bot runs: along its route, round its enemy, or free of where it is stuck."""

import math
from typing import NamedTuple

from engine.api import Vec, clamp, heading, ticks
from game.bots.aiming import profile_of
from game.bots.pane_breaking import PaneBreaker
from game.bots.senses import Sighting
from game.bots.skills import Skill
from game.entities.props import Prop
from game.entities.solids import solids_near
from game.match import Avatar
from game.navigation.navigator import RouteFollower
from game.shared.pads import Pad
from game.shared.shapes import PLAYER_RADIUS, Obstacle

STRAFE_TIME = 0.35, 1.1  # seconds to one side, at the least and the most
MIN_PACE = 0.3  # the share of running speed that it never goes below
WEAVE = 0.7  # units sideways for each unit forwards, when it fights on its way to a goal
RANGE_SLACK = 120  # units from its preferred range at which it advances or retreats hardest
FURTHEST_FIGHT = 340  # units: from further off, an enemy slips out of view
STUCK_RADIUS = 56  # units
STUCK_TIME = ticks(1.2)  # a bot that stays within that radius for this long is stuck
BREAKOUT_TIME = ticks(0.5)
BREAKOUT_ROOM = 110  # units of clear floor that it looks for, to get free
BREAKOUT_TRIES = 8


class Destination(NamedTuple):
    """The place that a bot is heading for."""

    place: Vec
    urgent: bool = False  # it keeps going while it fights


class _OpenRun(NamedTuple):
    """A straight run with nothing near, which lasts for two plans unless something happens."""

    goal: Destination
    point: Vec
    length: float


class MoveControl:
    """Sets the move of a bot's user commands."""

    def __init__(self, avatar: Avatar, skill: Skill, route: RouteFollower) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._skill = skill
        self._route = route
        self._avoidance = ObstacleAvoidance(avatar)
        self.panes = PaneBreaker(avatar, skill)
        self._strafe_side = self._match.random.choice((-1, 1))
        self._strafe_ends = self._breakout_ends = 0  # ticks
        self._breakout = heading(0)
        self._run: _OpenRun | None = None
        self._was_at, self._since = avatar.origin, self._match.tick

    def plan(self, goal: Destination, enemy: Sighting | None, escape: Vec | None) -> Vec:
        """The move to make until the next plan.

        In order of priority it dodges, gets unstuck, circles an enemy, or follows its route. It
        breaks a pane that is on that route.
        """
        self._check_if_stuck()
        run, self._run = self._run, None
        if run and run.goal == goal and not (enemy or escape):
            rest = run.point - self._avatar.origin
            if PROBE_LENGTH < rest.length < run.length:
                return rest.normalized() * self._skill.pace
        pad = None
        if escape or (enemy and not goal.urgent):
            self.panes.forget()
        if escape:
            wish = escape * PROBE_LENGTH
        elif self._match.tick < self._breakout_ends:
            wish = self._breakout * PROBE_LENGTH
        elif enemy and not goal.urgent:
            wish = self._circle(enemy) * PROBE_LENGTH
        elif waypoint := self._route.waypoint(self._avatar.origin, goal.place):
            self.panes.notice(waypoint.point)
            if way := self.panes.way:
                return self.panes.move(way)
            wish, pad = waypoint.point - self._avatar.origin, waypoint.pad
            if enemy and wish.length > 2 * PROBE_LENGTH:
                wish += self._strafe(wish.normalized()) * (wish.length * WEAVE)
            elif wish.length > 2 * PROBE_LENGTH and self._avoidance.is_open(wish):
                self._run = _OpenRun(goal, waypoint.point, wish.length)
                return wish.normalized() * self._skill.pace
        else:
            wish = self._break_out() * PROBE_LENGTH
        # A near waypoint means a tight turn, which it would overshoot at a run.
        pace = clamp(wish.length / PROBE_LENGTH, MIN_PACE, self._skill.pace)
        return self._avoidance.steer(wish, pad) * pace

    def _circle(self, enemy: Sighting) -> Vec:
        """Strafe round an enemy, while moving towards the range that suits its weapon."""
        offset = enemy.origin - self._avatar.origin
        towards, distance = offset.normalized(), offset.length
        near, far, *_ = profile_of(self._avatar.weapon)
        wanted = self._skill.fight_range or min((near + far) / 2, FURTHEST_FIGHT)
        closing = clamp((distance - wanted) / RANGE_SLACK, -1, 1)
        return (towards * closing + self._strafe(towards)).normalized()

    def _strafe(self, forwards: Vec) -> Vec:
        """A sideways move. It changes side at random times, and at a wall."""
        match, origin = self._match, self._avatar.origin
        across = forwards.perpendicular() * self._strafe_side
        walled = match.collision.trace(origin, origin + across * PROBE_LENGTH, PLAYER_RADIUS / 2)
        if walled or match.tick >= self._strafe_ends:
            self._strafe_side = -self._strafe_side
            across = -across
            seconds = match.random.uniform(*STRAFE_TIME) / math.sqrt(self._skill.strafe)
            self._strafe_ends = match.tick + ticks(seconds)
        return across * self._skill.strafe

    def _check_if_stuck(self) -> None:
        origin, tick = self._avatar.origin, self._match.tick
        if math.dist(origin, self._was_at) > STUCK_RADIUS:
            self._was_at, self._since = origin, tick
        elif tick - self._since > STUCK_TIME:
            self._since = tick
            self._break_out()

    def _break_out(self) -> Vec:
        """Start a short run in a random direction that has room, and return that direction."""
        match, origin = self._match, self._avatar.origin
        for _ in range(BREAKOUT_TRIES):
            self._breakout = heading(match.random.uniform(0, 360))
            end = origin + self._breakout * BREAKOUT_ROOM
            if not match.collision.trace(origin, end, PLAYER_RADIUS / 2):
                break
        self._breakout_ends = match.tick + BREAKOUT_TIME
        return self._breakout


PROBE_LENGTH = 44  # units that it looks ahead: a little more than it runs between two plans
SWERVES = (0, 25, -25, 50, -50, 75, -75, 100, -100)  # degrees, in the order that it tries them
WIDE_SWERVE = 50  # degrees: a swerve this wide makes little progress
MAX_WIDE_SWERVES = 6  # more than the narrow ones; after that it pushes through props
SHOVE_TIME = ticks(1.2)
WALL_RADIUS = PLAYER_RADIUS - 5  # units: less than a player's, as it may slide along a wall
SQUARE_SCALE = 1.25  # a square counts as a circle this much bigger than half its side
OPEN_RADIUS = 64  # units round the end of a probe
PAD_MARGIN = 8  # units that it keeps from a pad's edge

Circle = tuple[float, float, float]  # x and y from the bot, and the radius that it cannot enter


class ObstacleAvoidance:
    """Steers round what routes ignore (props, players and moving solids), and round pads.

    It tries directions to each side of the one that is wanted, until it finds a clear one.
    """

    def __init__(self, avatar: Avatar) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._side = self._match.random.choice((-1, 1))
        self._wide_swerves = 0
        self._shove_ends = 0  # a tick

    def steer(self, wish: Vec, taking: Pad | None) -> Vec:
        """The clear direction that is nearest to `wish`, as a unit vector.

        It looks no further than the length of `wish`. `taking` is a pad that it means to step on.
        """
        swerve = self._free_swerve(wish, taking)
        if swerve is None or abs(swerve) >= WIDE_SWERVE:
            self._wide_swerves += 1
        elif self._wide_swerves:
            self._wide_swerves -= 1
        if self._wide_swerves > MAX_WIDE_SWERVES:
            self._wide_swerves = 0
            self._side = -self._side
            self._shove_ends = self._match.tick + SHOVE_TIME
        return heading(wish.angle_degrees + (swerve or 0))

    def is_open(self, wish: Vec) -> bool:
        """Whether there is no player, prop, solid or pad near the next two probes' length."""
        match, origin = self._match, self._avatar.origin
        ahead = origin.moved(wish, PROBE_LENGTH / wish.length)
        if any(each is not self._avatar for each in match.targets.within(ahead, OPEN_RADIUS)):
            return False
        return all(
            math.dist(ahead, it.origin) > it.radius + OPEN_RADIUS for it in match.move_world.pads
        )

    def _free_swerve(self, wish: Vec, taking: Pad | None) -> float | None:
        origin, collision = self._avatar.origin, self._match.collision
        reach, degrees = min(PROBE_LENGTH, wish.length), wish.angle_degrees
        circles = self._circles(origin + heading(degrees, reach / 2), taking)
        solids = solids_near(self._match, origin, reach + WALL_RADIUS)
        boxes = [each.box for each in solids if each.box and each.blocks_routes]
        for swerve in SWERVES:
            way = heading(degrees + swerve * self._side)
            if any(_meets(way, reach, each) for each in circles):
                continue
            end = origin + way * reach
            if any(box.trace(origin, end, WALL_RADIUS) for box in boxes):
                continue
            if not collision.trace(origin, end, WALL_RADIUS):
                return swerve * self._side
        return None

    def _circles(self, ahead: Vec, taking: Pad | None) -> list[Circle]:
        """The players, props and pads that it must keep out of."""
        match, (x, y), circles = self._match, self._avatar.origin, []
        shoving = match.tick < self._shove_ends
        for target in match.targets.near(ahead):
            ignored = target is self._avatar or (shoving and isinstance(target, Prop))
            if not ignored and isinstance(shape := target.obstacle, Obstacle):
                radius = shape.radius * (1 if shape.angle is None else SQUARE_SCALE) + PLAYER_RADIUS
                circles.append((shape.origin[0] - x, shape.origin[1] - y, radius))
        for pad in match.move_world.pads:
            if 0 < math.dist(pad.origin, (x, y)) - pad.radius < 2 * PROBE_LENGTH and pad != taking:
                circles.append((pad.origin[0] - x, pad.origin[1] - y, pad.radius + PAD_MARGIN))
        return circles


def _meets(way: Vec, reach: float, circle: Circle) -> bool:
    """Whether running `reach` units along the unit vector `way` would enter the circle."""
    x, y, radius = circle
    along = min(reach, x * way[0] + y * way[1])
    return along > 0 and math.hypot(x - way[0] * along, y - way[1] * along) < radius
