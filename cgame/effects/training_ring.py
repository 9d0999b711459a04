"""In the training room: the ring that shows where to go or shoot, and an arrow towards it."""

import math

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import GOLD
from cgame.effects.ring import SPRITE_RADIUS
from cgame.view import Part, View
from engine.api import Scene, Sprite
from game.shared.configstrings import CS_TRAINING
from game.shared.training import RING_RADIUS, read_training

ARROW_AT = 62  # units from the player
ARROW_FROM = 150  # units: there is no arrow if the ring is nearer
ANGLE_STEP = 5  # degrees: angles are rounded, as the renderer caches a picture for each
PULSE_RATE = 0.1  # radians a tick


class TrainingRing(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._state = read_training(view.host.configstring)

    def configstring_changed(self, index: int) -> None:
        if index == CS_TRAINING:
            self._state = read_training(self.view.host.configstring)
            if self._state and self._state.done:
                self.view.play("frag")

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        if not (self._state and (ring := self._state.ring)):
            return
        image, pulse = self.view.media.image, 0.8 + 0.2 * math.sin(moment.time * PULSE_RATE)
        for radius in (RING_RADIUS, RING_RADIUS + 8):
            scene.glows.append(Sprite(image("ring"), ring, 0, radius / SPRITE_RADIUS, pulse, GOLD))
        eye = self.view.part(PlayerEntities).eye_at(moment)
        if (way := ring - eye).length > ARROW_FROM:
            angle = round(way.angle_degrees / ANGLE_STEP) * ANGLE_STEP
            at = eye + way.normalized() * ARROW_AT
            scene.glows.append(Sprite(image("arrow"), at, angle, 0.8, pulse, GOLD))
