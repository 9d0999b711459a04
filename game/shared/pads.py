"""Boost pads and teleporters. They come from the map alone, so a client can predict them."""

from typing import NamedTuple

from engine.api import MAX_SPEED, Level, MapError, MapObject, Vec, heading, snap

BOOST_RADIUS, TELEPORTER_RADIUS = 24, 22  # units
BOOST_SPEED, EXIT_SPEED = 900, 300  # units a second


class Pad(NamedTuple):
    """A circle on the floor that throws or teleports a player who enters it."""

    origin: Vec
    radius: float
    velocity: Vec  # what a player's velocity is set to
    exit: Vec | None  # where a teleporter leads; None for a boost


def read_pads(level: Level) -> list[Pad]:
    """A map's boosts and teleporters. Raises MapError for a bad speed or a missing target."""
    boosts = [_boost(level, placed) for placed in level.find("boost")]
    return boosts + [_teleporter(level, placed) for placed in level.find("teleporter")]


def _boost(level: Level, placed: MapObject) -> Pad:
    try:
        speed = float(placed.properties.get("speed", BOOST_SPEED))
    except ValueError:
        speed = 0
    if not 0 < speed <= MAX_SPEED:
        raise MapError(f"{level.path.name}: {placed} needs a speed from 1 to {int(MAX_SPEED)}")
    return Pad(placed.origin, BOOST_RADIUS, snap(heading(placed.angle, speed)), None)


def _teleporter(level: Level, placed: MapObject) -> Pad:
    target = placed.properties.get("target", "").strip().casefold()
    for end in level.find("destination"):
        if target and target in (end.name.strip().casefold(), str(end.id)):
            velocity = snap(heading(end.angle, EXIT_SPEED))
            return Pad(placed.origin, TELEPORTER_RADIUS, velocity, end.origin)
    raise MapError(
        f'{level.path.name}: {placed} has the target "{target}", which is no destination'
    )
