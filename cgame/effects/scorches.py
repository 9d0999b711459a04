"""The marks that blasts leave on the floor. They last until newer ones push them out."""

from __future__ import annotations

import math
from collections import deque
from typing import TYPE_CHECKING

from cgame.lens import in_shot
from cgame.moment import Moment
from cgame.part import Part
from engine.api import Scene, Sprite, Vec

if TYPE_CHECKING:
    from cgame.view import View

KEPT = 32
RADIUS = 44  # units
MIN_GAP = 30  # units: a mark on top of another would only blacken the floor
ALPHA = 0.6


class Scorches(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._marks: deque[Sprite] = deque(maxlen=KEPT)

    def add(self, origin: Vec) -> None:
        if all(math.dist(origin, mark.origin) > MIN_GAP for mark in self._marks):
            angle = 90 * self.view.host.random.randrange(4)
            self._marks.append(Sprite(self.view.media.image("scorch"), origin, angle, alpha=ALPHA))

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        scene.sprites += [mark for mark in self._marks if in_shot(scene, mark.origin, RADIUS)]
