"""A nail: it flies as a rocket does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.entities.rocket import IN_BARREL, Rocket
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Scene, Sprite, snap
from game.shared.messages import NAIL
from game.shared.rocket import Impact, Launched
from game.shared.weapons import NAILS

if TYPE_CHECKING:
    from cgame.shots import Shot
    from cgame.view import View


class Nail(Rocket):
    def burst(self, impact: Impact, late: float) -> None:
        self.view.play("nail_impact", impact.origin, key=self.id)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.age(moment) >= IN_BARREL:
            angle = self.launched.velocity.angle_degrees
            scene.sprites.append(
                Sprite(self.view.media.image("nail"), self.position(moment), angle)
            )


def predict(view: View, shot: Shot) -> None:
    view.shots.launch(NAIL, shot, Launched(shot.origin, snap(shot.aim * NAILS.speed), shot.tick))


def register(registry: CgameRegistry) -> None:
    registry.entity_type(NAIL, Nail)
    registry.weapon(NAILS, predict)
