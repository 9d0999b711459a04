"""Rings of light: one that spreads and fades, and the training room's, which marks a place."""

import math

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import GOLD
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.view import ClientEntity, Part, View
from engine.api import Colour, Scene, Sprite, Vec
from game.shared.configstrings import CS_TRAINING, RING_RADIUS, read_training

SIZES = 7  # it grows through only these few, as the renderer caches a picture for each
SIZE_TIME = 2  # ticks
_LEFT = tuple(1 - size / (SIZES + 1) for size in range(1, SIZES + 1))  # of its life, at each
SPRITE_RADIUS = 64  # units
ALPHA = 0.6
GLITTER = ParticleKind("spark", (255, 255, 255), life=34, reach=52, sizes=(11, 4))

# The training room's:
ARROW_AT = 62  # units from the player
ARROW_FROM = 150  # units: there is no arrow if the ring is nearer
ANGLE_STEP = 5  # degrees: angles are rounded, as the renderer caches a picture for each
PULSE_RATE = 0.1  # radians a tick


class Ring(ClientEntity):
    """It is for a shock wave, a spawn or a pick-up."""

    def __init__(self, view: View, origin: Vec, radius: float, colour: Colour) -> None:
        super().__init__(view)
        self.origin = origin
        self._sprites = rings(view, origin, radius, colour)
        self._age = 0

    def think(self) -> None:
        self._age += 1
        if self._age >= SIZES * SIZE_TIME:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        scene.glows.append(self._sprites[self._age // SIZE_TIME])


def rings(view: View, origin: Vec, radius: float, colour: Colour) -> list[Sprite]:
    """A Ring at each of its sizes."""
    image, scale = view.media.image("ring"), radius / SPRITE_RADIUS
    return [
        Sprite(image, origin, 0, scale * (1 - left * left), ALPHA * left, colour) for left in _LEFT
    ]


def sparkle(view: View, origin: Vec, radius: float, colour: Colour) -> None:
    """Start a ring, with sparks. A larger ring has more of them."""
    Ring(view, origin, radius, colour)
    view.part(ParticleSystem).emit(GLITTER._replace(paint=colour, reach=radius), origin, radius / 3)


class TrainingRing(Part):
    """It shows where to go or shoot, with an arrow towards it."""

    draws_for_server = True

    def configstring_changed(self, index: int) -> None:
        state = read_training(self.view.host.configstring)
        if index == CS_TRAINING and state and state.done:
            self.view.play("callout")

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        state = read_training(self.view.host.configstring)
        if not (state and (ring := state.ring)):
            return
        image = self.view.media.image
        pulse = 0.8 + 0.2 * math.sin(moment.time * PULSE_RATE)
        for radius in (RING_RADIUS, RING_RADIUS + 8):
            scene.glows.append(Sprite(image("ring"), ring, 0, radius / SPRITE_RADIUS, pulse, GOLD))
        eye = self.view.part(PlayerEntities).eye_at(moment)
        if (way := ring - eye).length > ARROW_FROM:
            angle = round(way.angle_degrees / ANGLE_STEP) * ANGLE_STEP
            at = eye + way.normalized() * ARROW_AT
            scene.glows.append(Sprite(image("arrow"), at, angle, 0.8, pulse, GOLD))
