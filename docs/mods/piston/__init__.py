"""A solid entity: a block that slides to and fro, pushes players, and stops when it is shot.

Give a rectangle in a map the class `piston`. It slides TRAVEL units in the object's direction.
"""

import math
from dataclasses import dataclass, replace

from cgame.mod import CgameRegistry, ClientSolid, Moment
from engine.api import (
    Angle,
    Beam,
    EntityType,
    MapObject,
    Nothing,
    Point,
    Scene,
    Vec,
    Word,
    heading,
    snap,
)
from game.mod import Attack, Box, GameRegistry, Match, SolidEntity

TRAVEL = 160  # units
PERIOD = 240  # ticks


@dataclass(frozen=True)
class Stroke:
    """All that either end needs to say where the block is at any tick, so it is sent just once."""

    origin: Point
    size: Point
    angle: Angle
    jammed_at: Word | None = None  # the tick of its period at which it was shot

    def box_at(self, tick: float) -> Box:
        phase = tick if self.jammed_at is None else self.jammed_at
        out = TRAVEL * (1 - math.cos(phase % PERIOD / PERIOD * math.tau)) / 2
        return Box(self.origin + heading(self.angle, out), self.size, self.angle, opaque=True)


PISTON = EntityType("piston", 33, Stroke, Nothing, no_cull=True)


class Piston(SolidEntity):
    type = PISTON

    def __init__(self, match: Match, placed: MapObject) -> None:
        super().__init__(match, placed.origin)
        angle = round(placed.angle / 45) * 45  # the wire holds these exactly
        self.stroke = Stroke(snap(placed.origin), snap(placed.size), angle)

    def send(self, viewer: int | None) -> Stroke:
        return self.stroke

    def think(self) -> None:
        self.set_box(self.stroke.box_at(self.match.tick))

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if self.stroke.jammed_at is None:
            self.stroke = replace(self.stroke, jammed_at=self.match.tick % PERIOD)
            self.changed()


class ClientPiston(ClientSolid):
    stroke: Stroke | None = None

    def update(self, message: Stroke, new: bool, tick: int) -> None:
        self.stroke, self.origin = message, message.origin

    def box_at(self, tick: float) -> Box | None:
        return self.stroke.box_at(tick) if self.stroke else None

    def draw(self, scene: Scene, moment: Moment) -> None:
        super().draw(scene, moment)
        if box := self.box_at(moment.time):
            corners = box.corners()
            for index, corner in enumerate(corners):
                scene.beams.append(Beam(corners[index - 1], corner, 4, (255, 170, 60), 1))


def register_game(registry: GameRegistry) -> None:
    registry.entity_type(PISTON)
    registry.map_object("piston", lambda match, placed: Piston(match, placed).spawn())


def register_cgame(registry: CgameRegistry) -> None:
    registry.entity_type(PISTON, ClientPiston)
