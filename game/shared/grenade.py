"""A grenade: its message, and the bouncing that both ends work out alike."""

from dataclasses import dataclass

from engine.api import TICK, Byte, Collision, EntityType, Point, Tick, Vec, Velocity, ticks
from game.shared.rocket import Impact

FUSE = ticks(2.5)
RADIUS = 5  # units
DRAG = 0.982  # the speed that is left after a tick
BOUNCE = 0.7  # and after a bounce, square on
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


def rebound(velocity: Vec, normal: Vec) -> Vec:
    return velocity - normal * (min(0, velocity.dot(normal)) * (1 + BOUNCE))


def roll(origin: Vec, velocity: Vec, collision: Collision) -> tuple[Vec, Vec, bool]:
    """One tick: the new origin and velocity, and whether it bounced."""
    step = velocity * TICK
    clear = collision.clearance(origin) > RADIUS + step.length
    if clear or not (wall := collision.trace(origin, origin + step, RADIUS)):
        return origin + step, velocity * DRAG, False
    clear_of_wall = collision.push_out(wall.origin, RADIUS + _GAP)
    return clear_of_wall, rebound(velocity, wall.normal) * DRAG, True
