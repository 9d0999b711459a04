"""What a rocket leaves behind it: a flame, and a trail of smoke and embers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.effects.particles import ParticleSystem, Spray
from cgame.moment import Moment
from engine.api import Scene, Sprite, Vec, heading

if TYPE_CHECKING:
    from cgame.view import View

SMOKE = Spray("smoke", (186, 196, 216), life=50, reach=7, sizes=(14, 32), alpha=0.7, shines=False)
EMBERS = Spray("glow", (255, 100, 20), life=9, reach=5, sizes=(24, 8), alpha=0.8)
PUFF_GAP = 9  # units
TAIL = 25  # units behind the rocket's centre
FLICKER = (1.0, 0.75, 0.9)


def lay_trail(view: View, start: Vec, end: Vec) -> None:
    """For one step's flight, which is shorter than TAIL: so no puff is ahead of the rocket."""
    step = end - start
    if length := step.length:
        particles, behind = view.part(ParticleSystem), start - step * (TAIL / length)
        particles.emit(SMOKE, behind, length / PUFF_GAP, along=step)
        particles.emit(EMBERS, behind, length / PUFF_GAP, along=step)


def draw_flame(view: View, scene: Scene, moment: Moment, origin: Vec, angle: float) -> None:
    flicker, image = FLICKER[int(moment.time) % len(FLICKER)], view.media.image
    middle = origin - heading(angle, TAIL)
    scene.glows.append(Sprite(image("flame"), middle, angle, alpha=flicker))
