"""The server's rigid bodies on a client: interpolated while they move."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.effects.explosion import Explosion
from cgame.entity import ClientEntity, Layer
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from cgame.track import Pose, Track
from engine.api import Reason, Vec
from game.shared.messages import BARREL, CORPSE, CRATE, BodyUpdate
from game.shared.obstacles import BARREL_RADIUS, CRATE_HALF, Obstacle
from game.shared.rocket import Impact

if TYPE_CHECKING:
    from cgame.view import View


class Body(ClientEntity):
    layer = Layer.BODY

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.track = Track()

    def update(self, message: BodyUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin
        self.track.add(Pose(tick, message.origin, message.angle))

    def position(self, moment: Moment) -> Vec:
        return self.track.at(moment.time)[0]


class Crate(Body):
    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, CRATE_HALF, self.track.newest.angle)


class Barrel(Body):
    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, BARREL_RADIUS)

    def removed(self, reason: Reason, message: Impact | None, tick: int) -> None:
        self.delete()
        if message:
            Explosion(self.view, self.id, message.origin, max(0, self.view.now.time - message.tick))


def register(registry: CgameRegistry) -> None:
    registry.entity_type(CRATE, Crate)
    registry.entity_type(BARREL, Barrel)
    registry.entity_type(CORPSE, Body)
