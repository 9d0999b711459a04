"""Blocks that slide to and fro, push players and stop shots. One that is shot jams for a while.

It is a solid entity. The mutator finds room for some on any map, or a map may have rectangles of
the class `piston`, each of which slides TRAVEL units in its own direction.
"""

import math
from dataclasses import dataclass, replace

from cgame.mod import CgameRegistry, ClientSolid, Moment
from engine.api import (
    AUTO,
    Angle,
    Beam,
    EntityType,
    Nothing,
    Point,
    Scene,
    Sprite,
    Tick,
    Vec,
    heading,
    snap,
)
from game.mod import Attack, Box, GameRegistry, Hooks, Match, Mutator, SolidEntity, open_places

MOD_NAME = "Pistons"

PISTONS = Mutator("piston", "Pistons", "Sliding blocks give cover, and jam when they are shot.")
SIDE, CLEARANCE, SPACING = 56, 64, 330  # units: of the mutator's, from walls, and between them
MOST = 4
TRAVEL = 160  # units
PERIOD = 240  # ticks


@dataclass(frozen=True)
class Stroke:
    """All that either end needs to say where the block is at any tick, so it is seldom sent."""

    origin: Point
    size: Point
    angle: Angle
    jammed_at: Tick | None = None  # it stands for a whole period, and so goes on where it stopped

    def box_at(self, tick: float) -> Box:
        jammed_at = self.jammed_at
        phase = jammed_at if jammed_at is not None and 0 <= tick - jammed_at < PERIOD else tick
        out = TRAVEL * (1 - math.cos(phase % PERIOD / PERIOD * math.tau)) / 2
        return Box(self.origin + heading(self.angle, out), self.size, self.angle, opaque=True)


PISTON = EntityType("piston", AUTO, Stroke, Nothing, no_cull=True)


class Piston(SolidEntity):
    type = PISTON

    def __init__(self, match: Match, origin: Vec, size: Vec, angle: float) -> None:
        super().__init__(match, origin)
        angle = round(angle / 45) * 45  # the wire holds these exactly
        self.stroke = Stroke(snap(origin), snap(size), angle)

    def send(self, viewer: int | None) -> Stroke:
        return self.stroke

    def think(self) -> None:
        self.set_box(self.stroke.box_at(self.match.tick))
        if self.stroke.jammed_at == self.match.tick - 2 * PERIOD:  # it has since had a free stroke
            self.stroke = replace(self.stroke, jammed_at=None)
            self.changed()

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if self.stroke.jammed_at is None:
            self.stroke = replace(self.stroke, jammed_at=self.match.tick)
            self.changed()


def place_pistons(match: Match) -> Hooks:
    """Nearest the middle first, wherever one has room to slide."""
    centre, placed = match.world.level.size / 2, list[Vec]()
    for middle in sorted(open_places(match.world, CLEARANCE), key=lambda it: (it - centre).length):
        if len(placed) < MOST and all(math.dist(each, middle) >= SPACING for each in placed):
            half = heading(90 * (len(placed) % 2), TRAVEL / 2)
            if all(has_room(match, middle, end) for end in (middle - half, middle, middle + half)):
                Piston(match, middle - half, Vec(SIDE, SIDE), half.angle_degrees).spawn()
                placed.append(middle)
    return Hooks(match)


def has_room(match: Match, middle: Vec, end: Vec) -> bool:
    in_the_way = (math.dist(each.origin, end) < SIDE for each in match.world.level.objects)
    return not (match.collision.trace(middle, end, SIDE) or any(in_the_way))


class ClientPiston(ClientSolid):
    stroke: Stroke | None = None

    def update(self, message: Stroke, new: bool, tick: int) -> None:
        self.stroke, self.origin = message, message.origin

    def box_at(self, tick: float) -> Box | None:
        return self.stroke.box_at(tick) if self.stroke else None

    def draw(self, scene: Scene, moment: Moment) -> None:
        super().draw(scene, moment)
        if box := self.box_at(moment.time):
            image = self.view.media.image("piston")
            scene.sprites.append(Sprite(image, box.origin, box.angle, min(box.size) / SIDE))
            corners = box.corners()
            for index, corner in enumerate(corners):
                scene.beams.append(Beam(corners[index - 1], corner, 3, (255, 170, 60), 0.8))


def register_game(registry: GameRegistry) -> None:
    registry.entity_type(PISTON)
    registry.map_object(
        "piston", lambda match, at: Piston(match, at.origin, at.size, at.angle).spawn()
    )
    registry.mutator(PISTONS, place_pistons)


def register_cgame(registry: CgameRegistry) -> None:
    registry.entity_type(PISTON, ClientPiston)
