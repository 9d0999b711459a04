"""The other entity types and events. Rockets, grenades and items have files of their own."""

from dataclasses import dataclass
from enum import IntEnum

from engine.api import Angle, Byte, Bytes, EntityType, EventType, Nothing, Point, Velocity, Word
from game.shared.rocket import Impact, Launched

HEARING = 400  # units that a sound carries through walls


@dataclass(frozen=True)
class PlayerUpdate:
    """One life of a player. Only its owner is sent the optional fields, to predict from."""

    slot: Byte
    origin: Point
    aim: Angle
    weapon: Byte
    quad: bool = False
    warped: bool = False  # flips at each teleport, so that nobody interpolates across one
    command: Word | None = None  # the last of the owner's commands that the server has run
    velocity: Velocity | None = None
    cooldown: Byte | None = None
    owned: Byte | None = None
    ammo: Bytes | None = None
    noclip: bool = False


@dataclass(frozen=True)
class BodyUpdate:
    """A rigid body. It is sent while it moves, and costs nothing while it sleeps."""

    origin: Point
    angle: Angle
    slot: Byte | None = None  # whose corpse it is


@dataclass(frozen=True)
class FlagUpdate:
    blue: bool
    origin: Point
    carrier: Byte | None = None


PLAYER = EntityType("player", 1, PlayerUpdate, Nothing)
NAIL = EntityType("nail", 3, Launched, Impact)
FLAG = EntityType("flag", 5, FlagUpdate, Nothing, no_cull=True)
SPECTATOR = EntityType("spectator", 6, PlayerUpdate, Nothing)
CRATE = EntityType("crate", 8, BodyUpdate, Nothing)
BARREL = EntityType("barrel", 9, BodyUpdate, Impact, reach=300)
CORPSE = EntityType("corpse", 10, BodyUpdate, Nothing)


@dataclass(frozen=True)
class Launch:
    """A shot's sound and flash. First sight of a rocket is not its birth, so this is apart."""

    slot: Byte
    weapon: Byte


@dataclass(frozen=True)
class Rail:
    """A rail is over at once, so it is one event and no entity."""

    slot: Byte
    end: Point


class CueKind(IntEnum):
    PAIN = 1
    DEATH = 2
    SPAWN = 3
    BOOST = 4
    TELEPORT = 5  # at each end


@dataclass(frozen=True)
class Cue:
    """Something that happens to a player, to be seen and heard."""

    kind: Byte
    slot: Byte


LAUNCH = EventType("launch", 1, Launch, reach=HEARING)
RAIL = EventType("rail", 2, Rail, repaired=True)
CUE = EventType("cue", 3, Cue)
