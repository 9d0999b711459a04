"""The after-images that a dashing player leaves."""

from cgame.clock import Moment
from cgame.controlled import ControlledEntity
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.view import ClientEntity, View
from engine.api import Scene, Sprite
from game.shared.movement import DASH_TIME

STREAK = ParticleKind("glow", (255, 255, 255), life=22, reach=3, sizes=(44, 12), alpha=0.5)
PUFF_GAP = 7  # units
MAX_STEP = 40  # units: a longer step is a teleport
RING_SCALE = 0.5


class DashTrail(ClientEntity):
    """It follows a player for the length of a dash. Its ring shows that rockets will be turned."""

    def __init__(self, view: View, player: ControlledEntity) -> None:
        super().__init__(view)
        self._player, self._age, self.predicting_slot = player, 0, player.slot
        self._streak = STREAK._replace(paint=view.player(player.slot).paint)

    def think(self) -> None:
        view, self._age = self.view, self._age + 1
        if self._age > DASH_TIME or self._player not in view.entities:
            self.delete()
            return
        start = self._player.position(view.moment(0))
        step = self._player.position(view.now) - start
        if step.length < MAX_STEP:
            view.part(ParticleSystem).emit(self._streak, start, step.length / PUFF_GAP, along=step)

    def draw(self, scene: Scene, moment: Moment) -> None:
        origin = self._player.position(moment)
        if scene.eye is None or self.view.collision.sees(scene.eye, origin):
            scene.glows.append(Sprite(self.view.media.image("ring"), origin, 0, RING_SCALE))
