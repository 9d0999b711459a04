"""Routes for all of a map's bots, within a fixed allowance of work each tick."""

import math
from functools import cached_property
from typing import NamedTuple

from engine.api import Vec, World
from game.navigation.distance_field import UNREACHED, DistanceField
from game.navigation.grid import STEP, NavigationGrid
from game.shared.pads import Pad
from game.shared.shapes import PLAYER_RADIUS, Box

WORK_PER_TICK = 8000  # nodes: a millisecond or two
MAX_NODES = 12_000_000  # in all fields together, at four to eight bytes each
LOOK_AHEAD = (12, 6, 3)  # nodes along the route; a bot runs at the furthest in a clear line
NEAR = 160  # units within which a goal in a clear line needs no route
KEEP_BEYOND = 90  # units: nearer to its waypoint than this, a bot asks for the next
ANCHOR_SPACINGS = (128, 64)  # units; see Navigator._anchor
CLEAR_RADIUS = PLAYER_RADIUS - 2  # units: less than a player's, as a player slides round corners


class Waypoint(NamedTuple):
    """The next point on a route."""

    point: Vec
    pad: Pad | None = None  # set if the point is a pad that the route takes


class Navigator:
    """Answers questions of distance and direction, from a cache of distance fields."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._collision = world.collision
        self._fields: dict[int, DistanceField] = {}  # by anchor, the least recently used first
        self._anchors: dict[int, int] = {}
        self._waiting: dict[DistanceField, int] = {}  # the node that each has yet to reach
        self._floor: DistanceField | None = None  # spreads from the first start asked about
        self._work = WORK_PER_TICK
        self._barriers: list[Box] = []

    @cached_property
    def _grid(self) -> NavigationGrid:
        return NavigationGrid(self._world, self._barriers)

    def set_barriers(self, boxes: list[Box]) -> None:
        """Have routes go round these as well as the walls. A change discards every route."""
        if boxes != self._barriers:
            self._barriers = boxes
            self._floor = None
            self._grid = NavigationGrid(self._world, boxes)
            for cache in (self._fields, self._anchors, self._waiting):
                cache.clear()

    def think(self) -> None:
        """Renew the allowance, and go on with the routes that ran out of it."""
        self._work = WORK_PER_TICK
        for field, node in list(self._waiting.items()):
            if self._spread(field, node):
                del self._waiting[field]

    def may_reach(self, start: Vec, goal: Vec) -> bool:
        """False only if it is known that there is no way.

        Most of a map is one connected floor, and two points on that need no field of their own.
        """
        ends = self._grid.node(start), self._grid.node(goal)
        floor = self._floor = self._floor or DistanceField(self._grid, ends[0], ())
        if all(self._spread(floor, each) and floor.steps[each] < UNREACHED for each in ends):
            return True
        return self.distance(start, goal) < math.inf

    def distance(self, start: Vec, goal: Vec) -> float:
        """The rough length of the route: inf if there is none; a straight line until known."""
        field, node = self._field_for(start, goal)
        if field.steps[node] < UNREACHED:
            return max(field.steps[node] * STEP, min(NEAR, math.dist(start, goal)))
        return math.inf if field.settled(node) else math.dist(start, goal)

    def waypoint(self, start: Vec, goal: Vec) -> Waypoint | None:
        """What to run at next; None if there is no way, or none is known yet."""
        if math.dist(start, goal) < NEAR and self.is_clear(start, goal):
            return Waypoint(goal)
        field, node = self._field_for(start, goal)
        if not field.settled(node):
            self._waiting[field] = node
        if field.steps[node] >= UNREACHED:
            return None
        way = field.descend(node, LOOK_AHEAD[0])
        if len(way) <= LOOK_AHEAD[-1]:
            end = self._end(field, way[-1], goal)
            if len(way) == 1 or self.is_clear(start, end.point):
                return end
        for ahead in LOOK_AHEAD:
            point = self._grid.point(way[min(ahead, len(way) - 1)])
            if self.is_clear(start, point):
                return Waypoint(point)
        return Waypoint(self._grid.point(way[1]))

    def _end(self, field: DistanceField, node: int, goal: Vec) -> Waypoint:
        """What comes after the last node of a route: a pad to take, or the goal itself."""
        for link in self._grid.links:
            if field.steps[link.landing] + link.steps == field.steps[node] and node in link.rim:
                return Waypoint(link.pad.origin, link.pad)
        return Waypoint(goal)

    def is_clear(self, start: Vec, end: Vec, radius: float = CLEAR_RADIUS) -> bool:
        if self._collision.trace(start, end, radius):
            return False
        return not any(box.trace(start, end, radius) for box in self._barriers)

    def _field_for(self, start: Vec, goal: Vec) -> tuple[DistanceField, int]:
        """The goal's field, spread as far towards the start as allowed, and the start's node."""
        grid = self._grid
        anchor, node = self._anchor(grid.node(goal)), grid.node(start)
        field = self._fields.pop(anchor, None) or DistanceField(grid, anchor, grid.links)
        self._fields[anchor] = field
        if len(self._fields) * len(self._grid) > MAX_NODES:
            self._waiting.pop(self._fields.pop(next(iter(self._fields))), None)
        self._spread(field, node)
        return field, node

    def _spread(self, field: DistanceField, node: int) -> bool:
        """Spread a field until it settles the node. False if this tick's allowance runs out."""
        while not field.settled(node):
            if self._work <= 0:
                return False
            self._work -= field.spread()
        return True

    def _anchor(self, goal: int) -> int:
        """A node of a coarser lattice that can stand in for a goal.

        Goals near each other then share a field, and one that moves seldom needs a new one.
        """
        if goal not in self._anchors:
            grid, point = self._grid, self._grid.point(goal)
            rounded = (
                Vec(round(point.x / spacing), round(point.y / spacing)) * spacing
                for spacing in ANCHOR_SPACINGS
            )
            fitting = (grid.node(each) for each in rounded if self._adjoins(point, each))
            self._anchors[goal] = next(fitting, goal)
        return self._anchors[goal]

    def _adjoins(self, goal: Vec, anchor: Vec) -> bool:
        """Whether a route to `anchor` also serves for `goal`."""
        pads = (link.pad for link in self._grid.links)
        by_a_pad = any(math.dist(pad.origin, goal) < NEAR for pad in pads)
        return not by_a_pad and self.is_clear(goal, anchor, STEP)


class RouteFollower:
    """One bot's use of the Navigator, which keeps it moving while a route is worked out.

    On a large map that takes several ticks, and a moving goal would start it afresh each time. So
    it waits for one goal at a time, and meanwhile goes on towards the one before.
    """

    def __init__(self, navigator: Navigator) -> None:
        self._navigator = navigator
        self._known: Vec | None = None
        self._awaited: Vec | None = None
        self._kept: Waypoint | None = None
        self._kept_for: Vec | None = None  # a goal
        self._gap = 0.0  # units from the kept waypoint, when last asked

    def waypoint(self, start: Vec, goal: Vec) -> Waypoint | None:
        """It keeps a waypoint while that is far ahead, getting nearer, and in a clear line."""
        kept = self._kept if goal == self._kept_for and not self._awaited else None
        nearing = kept and KEEP_BEYOND < math.dist(start, kept.point) < self._gap
        if not (kept and nearing and self._navigator.is_clear(start, kept.point)):
            self._kept = self._next_waypoint(start, goal)
            self._kept_for = goal
        self._gap = math.dist(start, self._kept.point) if self._kept else 0
        return self._kept

    def _next_waypoint(self, start: Vec, goal: Vec) -> Waypoint | None:
        goal, self._awaited = self._awaited or goal, None
        if waypoint := self._navigator.waypoint(start, goal):
            self._known = goal
            return waypoint
        if not self._navigator.may_reach(start, goal):
            return None
        self._awaited = goal
        return self._navigator.waypoint(start, self._known) if self._known else None
