"""What `full` takes for a projectile, from a type's declaration alone.

A full frame gives only a projectile's place and heading. Its update is said once, as Quake 1 said
the sound of a shot once. If that is lost, the projectile must still be shown from the next frame
on, so the client makes up an update from the place and heading, to use until the real one comes.
"""

import dataclasses
from functools import lru_cache
from typing import Any

from engine.common import codec
from engine.common.clock import ticks
from engine.common.geometry import heading
from engine.common.schema import EntityType
from engine.rivals.frames import Place

STAND_IN_AGE = ticks(0.25)  # so that cgame does not take it for a shot that is being fired now
STAND_IN_SPEED = 16  # units a second: enough to give it a direction


@lru_cache(maxsize=256)
def is_projectile(type: EntityType[Any, Any]) -> bool:
    """Whether an update of this type can be made from a place, a heading and a tick."""
    kinds = _needed_kinds(type)
    has_origin = kinds.pop("origin", None) is codec.POINT
    return has_origin and all(each in (codec.VELOCITY, codec.TICK) for each in kinds.values())


def stand_in(place: Place, tick: int) -> Any:
    """An update for a projectile whose own has not come."""
    values = {
        codec.POINT: place.origin,
        codec.VELOCITY: codec.snap(heading(place.heading, STAND_IN_SPEED)),
        codec.TICK: tick - STAND_IN_AGE,
    }
    kinds = _needed_kinds(place.type)
    return place.type.update.message(**{name: values[kind] for name, kind in kinds.items()})


def _needed_kinds(type: EntityType[Any, Any]) -> dict[str, codec.FieldKind]:
    """Those of the update's fields that have no default, by name."""
    declared = dataclasses.fields(type.update.message)
    needed = {each.name for each in declared if each.default is dataclasses.MISSING}
    return {each.name: each.kind for each in type.update.fields if each.name in needed}
