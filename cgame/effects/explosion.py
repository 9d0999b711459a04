"""An explosion: an entity of cgame's own, which the server knows nothing of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.effects.blast import blast
from cgame.effects.colours import FIRE
from cgame.entity import ClientEntity
from cgame.lens import shine
from cgame.moment import Moment
from engine.api import Scene, Sprite, Vec, clamp, ticks

if TYPE_CHECKING:
    from cgame.view import View

FRAMES = 6
DURATION = ticks(0.6)
MAX_SKIPPED = DURATION * 2 // 3  # one that is learnt of late skips ahead, but always shows
LIGHT_RADIUS = 340  # units


class Explosion(ClientEntity):
    def __init__(self, view: View, source: int, origin: Vec, late: float) -> None:
        super().__init__(view)
        self.origin, self._age = origin, min(late, MAX_SKIPPED)
        view.host.trace_event("explosion", source, origin)
        view.play("explosion", origin, key=source)
        blast(view, origin)

    def think(self) -> None:
        self._age += 1
        if self._age >= DURATION:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        spent = clamp((self._age - 1 + moment.fraction) / DURATION, 0, 1)
        frame = self.view.media.image(f"explosion_{min(int(spent * FRAMES), FRAMES - 1)}")
        scene.sprites.append(Sprite(frame, self.origin))
        shine(scene, self.origin, LIGHT_RADIUS, FIRE, 1 - spent)
