"""A nail on a client. It flies as a rocket does, but looks and sounds different."""

import math

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import GOLD, QUAD
from cgame.effects.cues import show_shot
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.entities.rocket import IN_BARREL, ClientRocket
from cgame.registry import CgameRegistry
from cgame.shots import PredictedShots
from cgame.view import Shot, View
from engine.api import Scene, Sprite, heading, snap, ticks
from game.shared.messages import NAIL
from game.shared.rocket import Impact, RocketUpdate
from game.shared.weapons import NAILS

JUST_FIRED = ticks(0.15)  # a nail that is older when first seen was fired out of earshot
SHOOTER_WITHIN = 48  # units: the nearest player within this of its start is taken to have fired it
SPARKS = ParticleKind("spark", GOLD, life=16, reach=44, sizes=(9, 3))
TRACER = 12  # units from the nail back to its glowing tracer


class ClientNail(ClientRocket):
    weapon = NAILS

    def launch(self, message: RocketUpdate) -> None:
        """The server sends no launch event for a nail, so its first update plays the shot."""
        first = not self._courses
        super().launch(message)
        if first and not self.is_predicted_shot and self.age(self.view.now) < JUST_FIRED:
            self.view.schedule.at(message.start_tick, self._show_shot)

    def _show_shot(self) -> None:
        view, start = self.view, self.launched.origin
        players = view.part(PlayerEntities).by_slot
        gaps = [(math.dist(each.position(view.now), start), slot) for slot, each in players.items()]
        _, shooter = min([*gaps, (SHOOTER_WITHIN, -1)])
        show_shot(view, shooter, NAILS, start, self.launched.start_tick + 1)

    def lay_trail(self) -> None:
        """A nail leaves no trail."""

    def burst(self, impact: Impact, late: float) -> None:
        if self.fired_tick is None and late < JUST_FIRED:  # it struck before an update was sent
            self.view.play(f"fire_{NAILS.name}", impact.origin, key=self.id)
        self.view.play("nail_impact", impact.origin, key=self.id)
        back = (-self.launched.velocity).angle_degrees if self.fired_tick is not None else 0
        self.view.part(ParticleSystem).emit(SPARKS, impact.origin, 5, back, 70)

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.age(moment) >= IN_BARREL:
            origin, angle = self.position(moment), self.angle(moment)
            image, colour = self.view.media.image, QUAD if self.launched.quad else GOLD
            scene.sprites.append(Sprite(image("nail"), origin, angle))
            tracer = origin - heading(angle, TRACER)
            scene.glows.append(Sprite(image("tracer"), tracer, angle, paint=colour))


def predict(view: View, shot: Shot) -> None:
    expected = RocketUpdate(shot.origin, snap(shot.aim * shot.weapon.speed), shot.tick)
    view.part(PredictedShots).launch(NAIL, shot, expected)


def register(registry: CgameRegistry) -> None:
    registry.entity_type(NAIL, ClientNail)
    registry.weapon(NAILS, predict)
