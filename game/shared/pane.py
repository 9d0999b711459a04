"""Panes of glass that break. Both ends read them from the map, so a whole one is never sent."""

import math
from dataclasses import dataclass

from engine.api import (
    Angle,
    Byte,
    EntityType,
    Level,
    MapObject,
    Nothing,
    ThreeBits,
    Tick,
    Vec,
    Word,
    ticks,
)
from game.shared.box import Box

THICKNESS = 10  # units
MAX_LENGTH = 128  # units: a longer object is divided into equal panes, which break one by one
POINT_LENGTH = 96  # units, for a pane or a door that is placed as a point
CRACKS = 3  # stages between whole and broken
GROW_TIME = ticks(1)  # clients are told this long before it is solid, so they predict that too


@dataclass(frozen=True)
class PaneUpdate:
    """A pane that is cracked or broken. When it is whole again, it leaves the client's view."""

    index: Word  # in the result of `read_panes`
    cracks: ThreeBits  # 1 to CRACKS, or 0 if it is broken
    broke_tick: Tick | None = None  # a client that hears long after this shows no shatter
    blow: Angle | None = None  # the way that its shards fly
    breaker: Byte | None = None  # a slot
    whole_tick: Tick | None = None  # it is growing back, and is solid from this tick


# Breaking glass is heard everywhere, and no client is then wrong about a pane round a corner.
PANE = EntityType("pane", 20, PaneUpdate, Nothing, no_cull=True)


def long_axis(placed: MapObject) -> tuple[float, float]:
    """The length and the angle of a map's pane or door. It lies along the object's longer side."""
    width, height = placed.size
    return max(width, height) or POINT_LENGTH, placed.angle + (90 if height > width else 0)


def read_panes(level: Level) -> list[tuple[MapObject, Box]]:
    """Each pane of a map, with the object that it is a part of."""
    panes = []
    for placed in level.find("pane"):
        length, angle = long_axis(placed)
        count = math.ceil(length / MAX_LENGTH)
        each = Box(placed.origin, Vec(length / count, THICKNESS), angle, fragile=True)
        middles = ((index + 0.5 - count / 2) * each.size.x for index in range(count))
        panes += [(placed, each._replace(origin=each.point(along))) for along in middles]
    return panes
