"""A grenade: its message, and the bouncing that both ends work out alike."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.api import TICK, Byte, Collision, EntityType, Point, Tick, Tuning, Vec, Velocity, ticks
from game.shared.rocket import Impact

FUSE = Tuning("grenade fuse", ticks(2.5))
RADIUS = Tuning("grenade radius", 5)  # units
DRAG = Tuning("grenade drag", 0.982)  # the speed that is left after a tick
BOUNCE = Tuning("grenade bounce", 0.7)  # and after a bounce, square on
TUNING = FUSE, RADIUS, DRAG, BOUNCE
_GAP = 0.25  # units left to a wall, which rounding to the wire cannot close


@dataclass(frozen=True)
class Lobbed:
    """Sent again only when a crate or a barrel deflects it, for a client cannot foresee those."""

    origin: Point
    velocity: Velocity
    start_tick: Tick  # when it was at `origin`
    fired_tick: Tick
    command: Byte | None = None


GRENADE = EntityType("grenade", 4, Lobbed, Impact, reach=300)


class Rolling:
    """`value_of` gives each figure: in a demo, as it was when that was recorded."""

    def __init__(self, collision: Collision, value_of: Callable[[Tuning], float]) -> None:
        self._collision = collision
        self.fuse, self.radius = int(value_of(FUSE)), value_of(RADIUS)
        self._drag, self._bounce = value_of(DRAG), value_of(BOUNCE)

    def rebound(self, velocity: Vec, normal: Vec) -> Vec:
        return velocity - normal * (min(0, velocity.dot(normal)) * (1 + self._bounce))

    def roll(self, origin: Vec, velocity: Vec) -> tuple[Vec, Vec, bool]:
        """One tick: the new origin and velocity, and whether it bounced."""
        collision, step = self._collision, velocity * TICK
        if not (wall := collision.trace(origin, origin + step, self.radius)):
            return origin + step, velocity * self._drag, False
        clear_of_wall = collision.push_out(wall.origin, self.radius + _GAP)
        return clear_of_wall, self.rebound(velocity, wall.normal) * self._drag, True
