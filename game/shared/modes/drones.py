"""Survival's enemies: their messages, and the figures that both ends need."""

from dataclasses import dataclass
from enum import IntEnum

from engine.api import Angle, EntityType, Point, ThreeBits, Tick, Velocity
from game.shared.rocket import Impact


class DroneKind(IntEnum):
    MITE = 0
    SPITTER = 1
    BOMBER = 2
    RAM = 3


@dataclass(frozen=True)
class DroneUpdate:
    origin: Point
    angle: Angle
    kind: ThreeBits  # a DroneKind
    warped: bool = False
    arriving: bool = False  # it has just appeared, and is harmless as yet
    winding_up: bool = False  # it is about to attack
    straggler: bool = False  # it is one of the last of its wave, so the HUD points to it


@dataclass(frozen=True)
class Wreck:
    origin: Point
    tick: Tick
    kind: ThreeBits


@dataclass(frozen=True)
class BoltUpdate:
    """A spitter's shot. Like a rocket, it is sent once, and the client flies it."""

    origin: Point
    velocity: Velocity
    fired_tick: Tick


DRONE = EntityType("drone", 26, DroneUpdate, Wreck, reach=60)
BOLT = EntityType("bolt", 27, BoltUpdate, Impact, reach=60)
