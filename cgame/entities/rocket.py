"""A rocket on the client: the last of its four files.

From one update it flies the rocket, lays its trail and lights it. From one removal it explodes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.effects.explosion import Explosion
from cgame.entities.projectile import Projectile
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Light, Scene, Sprite, Vec, snap
from game.shared.flight import Flight
from game.shared.rocket import LIGHT_RADIUS, ROCKET, Impact, Launched
from game.shared.weapons import ROCKETS

if TYPE_CHECKING:
    from cgame.shots import Shot
    from cgame.view import View

GLOW = (255, 170, 90)
IN_BARREL = 1.5  # ticks: it starts at its shooter's centre


class Rocket(Projectile):
    def launch(self, message: Launched) -> None:
        self.launched = message
        self.flight = Flight(message.origin, message.velocity, self.view.world)

    def flown(self, tick: float) -> Vec:
        """The start tick puts it where it belongs, and the flight stops it at the wall."""
        return self.flight.at(tick - self.launched.start_tick)

    def burst(self, impact: Impact, late: float) -> None:
        Explosion(self.view, self.id, impact.origin, late)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.age(moment) >= IN_BARREL:
            origin, angle = self.position(moment), self.launched.velocity.angle_degrees
            scene.sprites.append(Sprite(self.view.media.image("rocket"), origin, angle))
            scene.lights.append(Light(origin, LIGHT_RADIUS, GLOW))


def predict(view: View, shot: Shot) -> None:
    view.shots.launch(
        ROCKET, shot, Launched(shot.origin, snap(shot.aim * ROCKETS.speed), shot.tick)
    )


def register(registry: CgameRegistry) -> None:
    registry.entity_type(ROCKET, Rocket)
    registry.weapon(ROCKETS, predict)
