"""Routes for all of a map's bots, within a fixed allowance of work each tick."""

import math
from functools import cached_property
from typing import NamedTuple

from engine.api import Vec, World
from game.bots.navigation.field import UNREACHED, Field
from game.bots.navigation.grid import STEP, Grid
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.pads import Pad

WORK_PER_TICK = 8000  # nodes: a millisecond or two
NODES_KEPT = 12_000_000  # in all fields together, at four to eight bytes each
LOOK_AHEAD = (12, 6, 3)  # nodes down the route, of which the first in a clear line is run at
NEAR = 160  # units within which a goal in a clear line needs no route
ANCHOR_SPACINGS = (128, 64)  # units
SQUEEZE = PLAYER_RADIUS - 2  # units: a line this clear will do, for a player slides round corners


class Waypoint(NamedTuple):
    point: Vec
    pad: Pad | None = None  # that is to be stepped on


class Navigator:
    def __init__(self, world: World) -> None:
        self._world, self._collision = world, world.collision
        self._fields: dict[int, Field] = {}  # by anchor, the least recently used first
        self._anchors: dict[int, int] = {}
        self._waiting: dict[Field, int] = {}  # the node that each has yet to reach
        self._floor: Field | None = None  # all that can be walked to from where a bot first asked
        self._work = WORK_PER_TICK

    @cached_property
    def _grid(self) -> Grid:
        return Grid(self._world)

    def think(self) -> None:
        """Renew the allowance, and go on with the routes that ran out of it."""
        self._work = WORK_PER_TICK
        for field, node in list(self._waiting.items()):
            if self._spread(field, node):
                del self._waiting[field]

    def may_reach(self, start: Vec, goal: Vec) -> bool:
        """False only if it is known that there is no way. On one floor it needs no new field."""
        ends = self._grid.node(start), self._grid.node(goal)
        floor = self._floor = self._floor or Field(self._grid, ends[0], ())
        if all(self._spread(floor, each) and floor.steps[each] < UNREACHED for each in ends):
            return True
        return self.distance(start, goal) < math.inf

    def distance(self, start: Vec, goal: Vec) -> float:
        """Roughly, in units on foot: inf if there is no way, and as the crow flies until known."""
        field, node = self._ask(start, goal)
        if field.steps[node] < UNREACHED:
            return max(field.steps[node] * STEP, min(NEAR, math.dist(start, goal)))
        return math.inf if field.settled(node) else math.dist(start, goal)

    def waypoint(self, start: Vec, goal: Vec) -> Waypoint | None:
        """What to run at next; None if there is no way, or none is known yet."""
        if math.dist(start, goal) < NEAR and self._is_clear(start, goal):
            return Waypoint(goal)
        field, node = self._ask(start, goal)
        if not field.settled(node):
            self._waiting[field] = node
        if field.steps[node] >= UNREACHED:
            return None
        way = field.descend(node, LOOK_AHEAD[0])
        if len(way) <= LOOK_AHEAD[-1]:
            end = self._end(field, way[-1], goal)
            if len(way) == 1 or self._is_clear(start, end.point):
                return end
        for ahead in LOOK_AHEAD:
            point = self._grid.point(way[min(ahead, len(way) - 1)])
            if self._is_clear(start, point):
                return Waypoint(point)
        return Waypoint(self._grid.point(way[1]))

    def _end(self, field: Field, node: int, goal: Vec) -> Waypoint:
        """What comes after the last node of a way."""
        for link in self._grid.links:
            if field.steps[link.landing] + link.steps == field.steps[node] and node in link.rim:
                return Waypoint(link.pad.origin, link.pad)
        return Waypoint(goal)

    def _is_clear(self, start: Vec, end: Vec) -> bool:
        return not self._collision.trace(start, end, SQUEEZE)

    def _ask(self, start: Vec, goal: Vec) -> tuple[Field, int]:
        anchor, node = self._anchor(self._grid.node(goal)), self._grid.node(start)
        field = self._fields.pop(anchor, None) or Field(self._grid, anchor, self._grid.links)
        self._fields[anchor] = field
        if len(self._fields) * len(self._grid) > NODES_KEPT:
            self._waiting.pop(self._fields.pop(next(iter(self._fields))), None)
        self._spread(field, node)
        return field, node

    def _spread(self, field: Field, node: int) -> bool:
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
        pads = (link.pad for link in self._grid.links)
        by_a_pad = any(math.dist(pad.origin, goal) < NEAR for pad in pads)
        return not by_a_pad and not self._collision.trace(goal, anchor, STEP)
