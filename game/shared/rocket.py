"""A rocket is two messages: one when it is fired, and one when it is destroyed.

This is the first of the four files that a rocket passes through. The others are
game/weapons/rocket.py, engine/server/replication.py and cgame/entities/rocket.py.
"""

from dataclasses import dataclass

from engine.api import Byte, EntityType, Point, Tick, Velocity


@dataclass(frozen=True)
class Launched:
    """All that a client needs to fly it. None of this ever changes, so it is sent once."""

    origin: Point
    velocity: Velocity
    start_tick: Tick  # when it was at `origin`: however late this comes, it is drawn in its place
    quad: bool = False
    command: Byte | None = None  # for the shooter alone: which of its commands fired it

    @property
    def fired_tick(self) -> int:
        return self.start_tick


@dataclass(frozen=True)
class Impact:
    """Enough to explode it, even for a client that never heard of the launch."""

    origin: Point
    tick: Tick
    command: Byte | None = None


LIGHT_RADIUS = 300  # units

ROCKET = EntityType("rocket", 2, update=Launched, removal=Impact, reach=LIGHT_RADIUS)
