"""The entity types and events, apart from rockets, grenades and items, which have their own files.

Each message is a dataclass of wire types, from which the engine derives how to write and read it.
"""

from dataclasses import dataclass
from enum import IntEnum

from engine.api import (
    Angle,
    Byte,
    Bytes,
    EntityType,
    EventType,
    FiveBits,
    Nothing,
    Packed,
    Point,
    Tick,
    Velocity,
    Word,
)
from game.shared.rocket import Impact, RocketUpdate

HEARING = 400  # units that a sound carries through walls


@dataclass(frozen=True)
class PlayerUpdate:
    """A living player, or a spectator's camera.

    The fields from `command` to `factors` go to its owner alone, who needs them to predict its
    movement. The rare ones are last, so that their flags seldom take a byte.
    """

    slot: Byte
    origin: Point
    aim: Angle
    weapon: FiveBits
    quad: bool = False
    warped: bool = False  # flips at each teleport, so that nobody interpolates across one
    shielded: bool = False
    command: Word | None = None  # the last of the owner's commands that the server has run
    velocity: Velocity | None = None
    cooldown: Byte | None = None
    owned: Packed | None = None
    ammo: Bytes | None = None
    dash: Byte | None = None
    noclip: bool = False
    factors: Bytes | None = None
    pull: Point | None = None
    pull_speed: Word | None = None


@dataclass(frozen=True)
class BodyUpdate:
    """A rigid body. It is sent while it moves, and costs nothing while it sleeps."""

    origin: Point
    angle: Angle


@dataclass(frozen=True)
class CorpseUpdate:
    """How a player fell. It is sent once, and each client scatters the shards by itself."""

    origin: Point
    angle: Angle
    slot: Byte
    velocity: Velocity | None = None
    tick: Tick | None = None  # of the death


@dataclass(frozen=True)
class FlagUpdate:
    blue: bool
    origin: Point
    carrier: Byte | None = None  # a slot


PLAYER = EntityType("player", 1, PlayerUpdate, Nothing)
NAIL = EntityType("nail", 3, RocketUpdate, Impact)
FLAG = EntityType("flag", 5, FlagUpdate, Nothing, no_cull=True)
SPECTATOR = EntityType("spectator", 6, PlayerUpdate, Nothing)
CRATE = EntityType("crate", 8, BodyUpdate, Nothing)
BARREL = EntityType("barrel", 9, BodyUpdate, Impact, reach=300)
CORPSE = EntityType("corpse", 10, CorpseUpdate, Nothing)


@dataclass(frozen=True)
class Launch:
    """The sound and flash of a shot being fired, for a projectile whose update does not say so."""

    slot: Byte
    weapon: Byte


@dataclass(frozen=True)
class Rail:
    """A rail is over at once, so it is one event and no entity."""

    slot: Byte
    end: Point
    bounced: bool = False  # it starts at a wall, and not at its shooter


class CueKind(IntEnum):
    PAIN = 1
    DEATH = 2
    SPAWN = 3
    BOOST = 4
    TELEPORT = 5  # emitted twice: where the player left, and where they arrived
    DASH = 6
    PARRY = 7  # a dash has turned a rocket back


@dataclass(frozen=True)
class Cue:
    """The event for a sound and effect on a player. `kind` is a CueKind."""

    kind: Byte
    slot: Byte


LAUNCH = EventType("launch", 1, Launch, reach=HEARING)
RAIL = EventType("rail", 2, Rail, repaired=True)
CUE = EventType("cue", 3, Cue)
