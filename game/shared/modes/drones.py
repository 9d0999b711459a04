"""Survival's entities: the drones, their attacks, and what upgrades put in the arena."""

from dataclasses import dataclass
from enum import IntEnum

from engine.api import (
    TICK,
    Angle,
    Byte,
    EntityType,
    EventType,
    Nothing,
    Point,
    Short,
    Tick,
    Vec,
    Velocity,
    Word,
    World,
    heading,
)
from game.shared.rocket import Impact

BOSS_RADIUS = 32  # units
BOSS_SEGMENTS = 4  # of its health
BOMB_SPLASH = 130  # units, of a bomber's blast
FULL_HEALTH = 255  # in a DroneUpdate


class DroneKind(IntEnum):
    """Demos hold these numbers."""

    MITE = 0
    SPITTER = 1
    BOMBER = 2
    RAM = 3
    KNIGHT = 4
    SNIPER = 5
    GUARDIAN = 6
    MORTAR = 7
    QUEEN = 8
    JUGGERNAUT = 9
    LIGHTHOUSE = 10

    @property
    def is_boss(self) -> bool:
        return self >= DroneKind.QUEEN


@dataclass(frozen=True)
class DroneUpdate:
    origin: Point
    angle: Angle
    kind: Byte  # a DroneKind
    warped: bool = False
    arriving: bool = False  # it has just appeared, and is harmless as yet
    winding_up: bool = False  # it is about to attack
    straggler: bool = False  # it is a boss, or one of the last of its wave: the HUD points to it
    exposed: bool = False  # a knight's shield is down, or a boss is resting
    slowed: bool = False
    immune: bool = False  # nothing hurts it
    health: Byte | None = None  # out of FULL_HEALTH, once it has been hurt
    guardian: Word | None = None  # the id of the guardian that protects it


@dataclass(frozen=True)
class Wreck:
    origin: Point
    tick: Tick
    kind: Byte


@dataclass(frozen=True)
class BoltUpdate:
    """A drone's shot, or a small rocket. It is sent once for each course that it takes."""

    origin: Point
    velocity: Velocity
    fired_tick: Tick


@dataclass(frozen=True)
class ShellUpdate:
    """A circle on the floor that is about to be blown up."""

    origin: Point
    radius: Byte  # units
    shown: Tick
    lands: Tick


@dataclass(frozen=True)
class LaserUpdate:
    """A line that is shown, and then burns as far as the first wall. It may turn as it burns."""

    origin: Point
    degrees: Short
    turn: Short  # degrees a second
    shown: Tick
    fires: Tick
    ends: Tick

    def end(self, tick: float, world: World) -> Vec:
        degrees = self.degrees + self.turn * max(0, tick - self.fires) * TICK
        beyond = self.origin + heading(degrees, world.level.size.length)
        wall = world.collision.trace(self.origin, beyond)
        return wall.origin if wall else beyond


DRONE = EntityType("drone", 26, DroneUpdate, Wreck, reach=60)
BOLT = EntityType("bolt", 27, BoltUpdate, Impact, reach=60)
SHELL = EntityType("shell", 28, ShellUpdate, Nothing, no_cull=True)
LASER = EntityType("laser", 29, LaserUpdate, Nothing, no_cull=True)


# What upgrades make.


SMALL_SPLASH = 70  # units, of a small rocket's blast


@dataclass(frozen=True)
class PatchUpdate:
    """A piece of floor that hurts drones: broken glass, or fire."""

    origin: Point
    radius: Byte  # units
    ends: Tick
    fire: bool = False


class SatelliteKind(IntEnum):
    BLADE = 0
    SENTRY = 1
    BARRIER = 2


ORBITS = {  # the radius in units, and degrees a tick
    SatelliteKind.BLADE: (58, 5.0),
    SatelliteKind.SENTRY: (36, -1.0),
    SatelliteKind.BARRIER: (0, 0.0),
}


@dataclass(frozen=True)
class SatelliteUpdate:
    """Something that goes round a player. It is sent once, as its place follows from theirs."""

    slot: Byte
    kind: Byte  # a SatelliteKind
    phase: Angle

    def offset(self, tick: float) -> Vec:
        radius, rate = ORBITS.get(SatelliteKind(self.kind % len(SatelliteKind)), (0, 0))
        return heading(self.phase + rate * tick, radius)


@dataclass(frozen=True)
class Arc:
    """Lightning, from the event's origin."""

    end: Point


@dataclass(frozen=True)
class Shockwave:
    radius: Byte  # units
    fire: bool = False


SMALL_ROCKET = EntityType("small_rocket", 23, BoltUpdate, Impact, reach=60)
PATCH = EntityType("patch", 30, PatchUpdate, Nothing, reach=60)
SATELLITE = EntityType("satellite", 31, SatelliteUpdate, Nothing, reach=60)
ARC = EventType("arc", 24, Arc, reach=60)
SHOCKWAVE = EventType("shockwave", 25, Shockwave, reach=60)
