"""Players on a client: one's own is predicted, and the others are interpolated."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.entity import ClientEntity, DrawMask, Layer
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from cgame.settings import INTERPOLATE
from cgame.track import Pose, Track
from engine.api import Reason, Scene, Sprite, Vec
from game.shared.messages import CUE, LAUNCH, PLAYER, SPECTATOR, PlayerUpdate
from game.shared.movement import Moved
from game.shared.obstacles import PLAYER_RADIUS, Obstacle

if TYPE_CHECKING:
    from cgame.view import View


class Pilot(ClientEntity):
    """Something that a client steers. By itself it is a spectator's camera, and is not drawn."""

    mask = DrawMask.NONE
    all_seeing = True

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.slot = -1
        self._track = Track()

    def update(self, message: PlayerUpdate, new: bool, tick: int) -> None:
        view = self.view
        self.latest, self.slot, self.origin = message, message.slot, message.origin
        self._track.add(Pose(tick, message.origin, message.aim, message.warped))
        # Under loss two lives of one player can be here at once. The one heard of last is real.
        rival = view.pilots.get(self.slot)
        if rival is not self and (not rival or rival._track.newest.tick <= tick):
            view.pilots[self.slot], new = self, True
        if message.command is not None and view.host.live and self is view.own:
            view.prediction.reconcile(message, new)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        if self is self.view.own:
            self.view.prediction.stop()
        if self.view.pilots.get(self.slot) is self:
            del self.view.pilots[self.slot]
        self.delete()

    def predicted(self, moved: Moved) -> None:
        """One's own command has just been predicted to do this."""

    @property
    def is_predicted(self) -> bool:
        view = self.view
        return view.predicting and self is view.own and view.prediction.state is not None

    def pose(self, moment: Moment) -> tuple[Vec, float]:
        """Origin and facing."""
        view = self.view
        if self.is_predicted:
            return view.prediction.origin(moment.fraction), view.aiming.degrees
        if view.cvars[INTERPOLATE].integer:
            return self._track.at(moment.time)
        return self._track.newest.origin, self._track.newest.angle

    def position(self, moment: Moment) -> Vec:
        return self.pose(moment)[0]

    def facing(self, moment: Moment) -> float:
        return self.pose(moment)[1]


class Player(Pilot):
    mask = DrawMask.VIEW
    layer = Layer.PLAYER
    all_seeing = False

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, PLAYER_RADIUS)

    def draw(self, scene: Scene, moment: Moment) -> None:
        origin, angle = self.pose(moment)
        paint = self.view.player(self.slot).paint
        scene.sprites.append(Sprite(self.view.media.image("body_free"), origin, angle, paint=paint))


def register(registry: CgameRegistry) -> None:
    registry.entity_type(PLAYER, Player)
    registry.entity_type(SPECTATOR, Pilot)
    registry.event_type(LAUNCH, lambda view, message, origin, tick: None)
    registry.event_type(CUE, lambda view, message, origin, tick: None)
