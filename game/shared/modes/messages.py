"""The entities that only one mode has: their messages, and the figures that both ends need.

Survival's are in survival.py.
"""

from dataclasses import dataclass

from engine.api import Byte, EntityType, Nothing, Point, Tick, Word, clamp, ticks

# King of the hill.

HILL_RADIUS = 84  # units


@dataclass(frozen=True)
class HillUpdate:
    origin: Point
    moves: Tick  # when it goes to its next place
    king: Byte | None = None  # the slot of a player who is alone on it
    contested: bool = False


HILL = EntityType("hill", 24, HillUpdate, Nothing, no_cull=True)


# Last one standing.

ZONE_WAIT, ZONE_CLOSING_TIME = ticks(5), ticks(25)


@dataclass(frozen=True)
class SafeZoneUpdate:
    """The circle that closes in. It is one message for a whole round."""

    origin: Point
    start_radius: Word  # units
    start_tick: Tick  # of the round

    def radius(self, tick: float) -> float:
        """It shrinks fast at first, and slowly once it is small enough to fight in."""
        left = 1 - clamp((tick - self.start_tick - ZONE_WAIT) / ZONE_CLOSING_TIME, 0, 1)
        return self.start_radius * left * (1 + left) / 2


SAFE_ZONE = EntityType("safe_zone", 25, SafeZoneUpdate, Nothing, no_cull=True)
