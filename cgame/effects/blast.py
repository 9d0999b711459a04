"""All that goes with an explosion's fireball: sparks, smoke, debris, a mark and a jolt."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from cgame.effects.debris import Debris
from cgame.effects.particles import ParticleSystem, Spray
from cgame.effects.ring import Ring
from cgame.effects.scorches import Scorches
from cgame.schedule import Schedule
from engine.api import Vec

if TYPE_CHECKING:
    from cgame.view import View

SPARKS = Spray("spark", (255, 150, 40), life=40, reach=170, sizes=(12, 4))
SMOKE = Spray("smoke", (70, 74, 88), life=80, reach=66, sizes=(26, 62), shines=False, onset=0.4)
SMOKE_DELAY = 14  # ticks: it would dull the fireball
SHOCK_RADIUS, SHOCK_COLOUR = 120, (255, 170, 100)  # units: a rocket's splash
RUBBLE = (132, 140, 156)
FELT_WITHIN = 480  # units
SHAKE = 8  # units, at the very middle
RUMBLE_TIME = 0.25  # seconds


def blast(view: View, origin: Vec) -> None:
    particles = view.part(ParticleSystem)
    view.part(Schedule).at(view.now.time + SMOKE_DELAY, partial(particles.emit, SMOKE, origin, 8))
    particles.emit(SPARKS, origin, 26)
    Ring(view, origin, SHOCK_RADIUS, SHOCK_COLOUR)
    view.part(Scorches).add(origin)
    view.part(Debris).throw(origin, 4, RUBBLE)
    nearness = 1 - math.dist(origin, view.camera_rig.eye) / FELT_WITHIN
    if nearness > 0:
        view.camera_rig.shake(SHAKE * nearness**2)
        if view.own and not view.own.all_seeing:
            view.host.rumble(nearness**2, RUMBLE_TIME)
