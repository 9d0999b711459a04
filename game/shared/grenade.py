"""A grenade: its message, and the bouncing that both ends work out alike."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.api import TICK, Byte, Collision, EntityType, Point, Tick, Tuning, Vec, Velocity, ticks
from game.shared.rocket import Impact

FUSE = Tuning("grenade fuse", ticks(2.5))
RADIUS = Tuning("grenade radius", 5)  # units
DRAG = Tuning("grenade drag", 0.982)  # the share of its speed that is left after a tick
BOUNCE = Tuning("grenade bounce", 0.7)  # the share that is left after a head-on bounce
TUNING = FUSE, RADIUS, DRAG, BOUNCE
_GAP = 0.25  # units kept from a wall: more than rounding for the wire can move it


@dataclass(frozen=True)
class GrenadeUpdate:
    """A grenade's course. It is sent again only when a prop or a solid deflects the grenade."""

    origin: Point
    velocity: Velocity
    start_tick: Tick  # when it was at `origin`
    fired_tick: Tick
    command: Byte | None = None  # for the shooter alone: which of its commands fired it


GRENADE = EntityType("grenade", 4, GrenadeUpdate, Impact, reach=300)


class GrenadePhysics:
    """How a grenade slows down and bounces off walls. Server and client run the same steps.

    `value_of` looks up each Tuning, so that a demo can supply the values that it was recorded with.
    """

    def __init__(self, collision: Collision, value_of: Callable[[Tuning], float]) -> None:
        self._collision = collision
        self.fuse, self.radius = int(value_of(FUSE)), value_of(RADIUS)
        self._drag, self._bounce = value_of(DRAG), value_of(BOUNCE)

    def rebound(self, velocity: Vec, normal: Vec) -> Vec:
        """The velocity after a bounce off a surface with this normal."""
        return velocity - normal * (min(0, velocity.dot(normal)) * (1 + self._bounce))

    def roll(self, origin: Vec, velocity: Vec) -> tuple[Vec, Vec, bool]:
        """Move for one tick. Returns the new origin and velocity, and whether it bounced."""
        collision, step = self._collision, velocity * TICK
        if not (wall := collision.trace(origin, origin + step, self.radius)):
            return origin + step, velocity * self._drag, False
        clear_of_wall = collision.push_out(wall.origin, self.radius + _GAP)
        return clear_of_wall, self.rebound(velocity, wall.normal) * self._drag, True
