"""King of the hill: what the server and its clients share."""

from dataclasses import dataclass

from engine.api import Byte, EntityType, Nothing, Point, Tick

RADIUS = 84  # units


@dataclass(frozen=True)
class HillUpdate:
    origin: Point
    moves: Tick  # when it goes to its next place
    king: Byte | None = None  # the slot of a player who is alone on it
    contested: bool = False


HILL = EntityType("hill", 24, HillUpdate, Nothing, no_cull=True)
