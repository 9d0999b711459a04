"""Last one standing: the circle that closes in. It is one message for a whole round."""

from dataclasses import dataclass

from engine.api import EntityType, Nothing, Point, Tick, Word, clamp, ticks

WAIT, CLOSING_TIME = ticks(5), ticks(25)


@dataclass(frozen=True)
class SafeZoneUpdate:
    origin: Point
    start_radius: Word  # units
    start_tick: Tick  # of the round

    def radius(self, tick: float) -> float:
        """It shrinks fast at first, and slowly once it is small enough to fight in."""
        left = 1 - clamp((tick - self.start_tick - WAIT) / CLOSING_TIME, 0, 1)
        return self.start_radius * left * (1 + left) / 2


SAFE_ZONE = EntityType("safe_zone", 25, SafeZoneUpdate, Nothing, no_cull=True)
