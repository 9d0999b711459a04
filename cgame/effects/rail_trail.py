"""The trail that a rail leaves hanging in the air."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.effects.particles import ParticleSystem, Spray
from cgame.entity import ClientEntity
from cgame.lens import shine
from cgame.moment import Moment
from engine.api import WHITE, Beam, Colour, Scene, Vec, ticks

if TYPE_CHECKING:
    from cgame.view import View

LIFE = ticks(0.55)
WIDTH = 8  # units
BARREL = 36  # units from the shooter's centre
LIGHT_RADIUS = 140  # units
MOTES = Spray("spark", WHITE, life=55, reach=13, sizes=(9, 4))
MOTE_GAP = 11  # units
SPARKS = Spray("spark", WHITE, life=26, reach=80, sizes=(11, 4))


class RailTrail(ClientEntity):
    def __init__(self, view: View, start: Vec, end: Vec, colour: Colour) -> None:
        super().__init__(view)
        way, length = (end - start).normalized(), (end - start).length
        self.origin, self.end, self.colour = start + way * min(BARREL, length), end, colour
        self._age = 0
        emit, along = view.part(ParticleSystem).emit, end - self.origin
        emit(MOTES._replace(paint=colour), self.origin, length / MOTE_GAP, along=along)
        emit(SPARKS._replace(paint=colour), end, 14, way.angle_degrees + 180, 80)

    def think(self) -> None:
        self._age += 1
        if self._age >= LIFE:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        left = 1 - self._age / LIFE
        scene.beams.append(Beam(self.origin, self.end, WIDTH * (1 + left) / 2, self.colour, left))
        shine(scene, self.end, LIGHT_RADIUS, self.colour, 2 * left - 1)
