"""A rocket is two messages: one when it is fired, and one when it is destroyed.

This file declares them, for both ends. The server's half of a rocket is game/weapons/rocket.py, and
the client's is cgame/entities/rocket.py. docs/architecture.md follows one all the way.
"""

from dataclasses import dataclass

from engine.api import Byte, EntityType, Point, Tick, Velocity, Word


@dataclass(frozen=True)
class RocketUpdate:
    """The first message: all that a client needs to fly it. Unless it is steered, it goes once."""

    origin: Point
    velocity: Velocity
    start_tick: Tick  # when it was at `origin`, so a client that hears late can catch it up
    quad: bool = False  # its shooter had quad damage
    with_launch: bool = False  # this message stands for the launch's sound and flash as well
    shooter: Byte | None = None  # for everyone else: whose launcher flashes
    command: Byte | None = None  # for the shooter alone: which of its commands fired it
    steered_at: Word | None = None  # its age at `start_tick`, if a mod has given it a new course

    @property
    def fired_tick(self) -> int:
        return self.start_tick - (self.steered_at or 0)


@dataclass(frozen=True)
class Impact:
    """The second message: enough to explode it, even for a client that never got the first."""

    origin: Point
    tick: Tick
    command: Byte | None = None  # as in RocketUpdate
    parried: bool = False  # it did not explode: a dash turned it back, as a new rocket


LIGHT_RADIUS = 300  # units: a client is told of a rocket if it could see the rocket's light

ROCKET = EntityType("rocket", 2, update=RocketUpdate, removal=Impact, reach=LIGHT_RADIUS)
