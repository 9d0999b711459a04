"""Solid entities: those that stop players and shots as walls do, but can move or go away.

One Box is all that an entity has to give. Movement slides along it, shots and blasts stop at it,
lag compensation rewinds it, props bounce off it, and bots look and walk round it. The client's
half, in cgame/solids.py, gives the same Box to prediction and to the renderer.
"""

import math
from collections.abc import Iterable

from engine.api import Vec, ticks
from game.match import Attack, Match, Player, Target
from game.shared.movement import MoveResult
from game.shared.shapes import CRATE_HALF, SEAM, Box

SMASH_DAMAGE = 1000  # to a fragile solid that something has gone through
SMASH = "smash"  # the cause of that damage
STILL_TIME = ticks(0.5)  # after which routes go round a solid; until then bots only steer round it


class SolidEntity(Target):
    """A subclass calls `set_box` once it is spawned, and may override `hurt` to be shot."""

    blocks_splash = True
    blocks_routes = True  # bots plan round it while it is still. If not, they expect to get through

    def __init__(self, match: Match, origin: Vec) -> None:
        super().__init__(match, origin)
        self.box: Box | None = None  # where it is solid; None while it is not
        self.still_since = match.tick  # when `box` last changed

    @property
    def obstacle(self) -> Box | None:
        return self.box

    def set_box(self, box: Box | None) -> None:
        """Take this shape, or with None let everything through. Nothing is sent to clients."""
        if box == self.box:
            return
        self.box = box
        self.still_since = self.match.tick
        if box:
            self.extent = box.extent
            self.move_to(box.origin)
        self.match.targets.place(self)
        self.match.physics.set_barrier(self, box)
        self.history.record(self.match.tick, box)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        """By default, shots do nothing to it."""

    def destroy(self) -> None:
        self.match.physics.set_barrier(self, None)
        super().destroy()


class RouteBarriers:
    """Tells the navigator which solids are standing still in the way."""

    def __init__(self, match: Match) -> None:
        self._match = match

    def think(self) -> None:
        match = self._match
        if match.tick % STILL_TIME == 0:
            solids = match.index.of(SolidEntity)
            still = (it for it in solids if match.tick - it.still_since >= STILL_TIME)
            match.navigator.set_barriers([it.box for it in still if it.box and it.blocks_routes])


def smash(near: Iterable[Target], moved: MoveResult, by: Player | None) -> None:
    """Break the fragile solids that a move went through."""
    for each in near if moved.smashed else ():
        if each.obstacle in moved.smashed:
            each.hurt(Attack(by, SMASH, SMASH_DAMAGE), moved.state.velocity.normalized())


def is_obstructed(match: Match, box: Box) -> bool:
    """Whether a player or a prop is where this box would be."""
    near = match.targets.within(box.origin, box.extent + CRATE_HALF)
    shapes = (each.obstacle for each in near)
    return any(
        shape and not isinstance(shape, Box) and box.overlap(shape.origin, shape.radius)
        for shape in shapes
    )


def solids_near(match: Match, point: Vec, radius: float) -> list[SolidEntity]:
    """The solids that come within `radius` of a point, and perhaps a few more."""
    solids = match.index.of(SolidEntity)
    return [each for each in solids if math.dist(each.origin, point) <= radius + each.extent]


def first_solid(match: Match, start: Vec, end: Vec, radius: float = 0) -> SolidEntity | None:
    """The first solid that a circle runs into on its way from `start` to `end`."""
    first, nearest = None, math.inf
    middle = start.interpolate_to(end, 0.5)
    for each in solids_near(match, middle, math.dist(start, end) / 2 + radius):
        hit = each.box and each.box.trace(start, end, radius + SEAM)
        if hit and hit.fraction < nearest:
            first, nearest = each, hit.fraction
    return first


def sees(match: Match, start: Vec, end: Vec) -> bool:
    """Whether no wall and no opaque solid lies between two points."""
    if not match.collision.sees(start, end):
        return False
    near = solids_near(match, start.interpolate_to(end, 0.5), math.dist(start, end) / 2)
    return not (near and any(each.box and each.box.hides(start, end) for each in near))
