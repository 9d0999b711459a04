"""A rocket on the client: the last of its four files.

From one update it flies the rocket, lays its trail and lights it. From one removal it explodes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.effects.colours import FIRE, QUAD
from cgame.effects.exhaust import draw_flame, lay_trail
from cgame.effects.explosion import Explosion
from cgame.entities.projectile import Projectile
from cgame.lens import shine
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Scene, Sprite, Vec, snap
from game.shared.flight import Flight
from game.shared.rocket import LIGHT_RADIUS, ROCKET, Impact, Launched
from game.shared.weapons import ROCKETS

if TYPE_CHECKING:
    from cgame.shots import Shot
    from cgame.view import View

GLOW = 0.42  # of full light
IN_BARREL = 1.5  # ticks: it starts at its shooter's centre


class Rocket(Projectile):
    def launch(self, message: Launched) -> None:
        self.launched = message
        self.flight = Flight(message.origin, message.velocity, self.view.world)

    def flown(self, tick: float) -> Vec:
        """The start tick puts it where it belongs, and the flight stops it at the wall."""
        return self.flight.at(tick - self.launched.start_tick)

    def think(self) -> None:
        super().think()
        if self.age(self.view.now) >= IN_BARREL + 1:
            self.trail()

    def trail(self) -> None:
        lay_trail(self.view, self.position(self.view.moment(0)), self.position(self.view.now))

    def burst(self, impact: Impact, late: float) -> None:
        Explosion(self.view, self.id, impact.origin, late)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.age(moment) >= IN_BARREL:
            origin, angle = self.position(moment), self.launched.velocity.angle_degrees
            scene.sprites.append(Sprite(self.view.media.image("rocket"), origin, angle))
            draw_flame(self.view, scene, moment, origin, angle)
            shine(scene, origin, LIGHT_RADIUS, QUAD if self.launched.quad else FIRE, GLOW)


def predict(view: View, shot: Shot) -> None:
    view.shots.launch(
        ROCKET, shot, Launched(shot.origin, snap(shot.aim * ROCKETS.speed), shot.tick)
    )


def register(registry: CgameRegistry) -> None:
    registry.entity_type(ROCKET, Rocket)
    registry.weapon(ROCKETS, predict)
