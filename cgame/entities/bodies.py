"""The server's rigid bodies on a client: interpolated while they move."""

from __future__ import annotations

import math
from functools import partial
from typing import TYPE_CHECKING

from cgame.effects.debris import Debris
from cgame.effects.explosion import Explosion
from cgame.entity import ClientEntity, Layer
from cgame.lens import in_shot
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from cgame.schedule import Schedule
from cgame.track import Pose, Track
from engine.api import WHITE, Reason, Scene, Sprite, Vec, ticks
from game.shared.messages import BARREL, CORPSE, CRATE, BodyUpdate
from game.shared.obstacles import BARREL_RADIUS, CRATE_HALF, Obstacle
from game.shared.rocket import Impact

if TYPE_CHECKING:
    from cgame.view import View

REACH = 40  # units
SHADOW_OFFSET = Vec(3, 5)
TURN = 4  # degrees between poses
KNOCK = 3  # units a tick that a crate gains at once, to be heard
STAVES = (214, 60, 44)
ASH = 26  # a corpse is mostly this grey, so that nobody shoots at one
CORPSE_FADE = ticks(0.5)


class Body(ClientEntity):
    layer = Layer.BODY
    sprite: str
    shadow: float  # its scale

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.track = Track()
        self.paint, self.opacity = WHITE, 0.0  # until an update: a removal can come alone
        self._look: object = None
        self._sprites: list[Sprite] = []

    def update(self, message: BodyUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin
        if new:
            self.view.part(Schedule).at(tick, self._appear)
        self.track.add(Pose(tick, message.origin, message.angle))

    def _appear(self) -> None:
        self.opacity = 1

    def position(self, moment: Moment) -> Vec:
        return self.track.at(moment.time)[0]

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.opacity > 0 and in_shot(scene, self.origin, REACH):
            if (look := (self.track.at(moment.time), self.opacity)) != self._look:
                self._look, self._sprites = look, self._dress(*look[0])  # most are at rest
            scene.sprites += self._sprites

    def _dress(self, origin: Vec, angle: float) -> list[Sprite]:
        image, angle = self.view.media.image, round(angle / TURN) * TURN
        shadow = Sprite(image("shadow"), origin + SHADOW_OFFSET, 0, self.shadow)
        body = Sprite(image(self.sprite), origin, angle, 1, self.opacity, self.paint)
        return [shadow, body] if self.shadow else [body]


class Crate(Body):
    sprite, shadow = "crate", 1.6
    _speed = 0.0  # units a tick

    def update(self, message: BodyUpdate, new: bool, tick: int) -> None:
        if not new:
            last, before = self.track.newest, self._speed
            self._speed = math.dist(message.origin, last.origin) / max(1, tick - last.tick)
            if abs(self._speed - before) > KNOCK:
                self.view.play("crate_hit", message.origin, key=self.id)
        super().update(message, new, tick)

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, CRATE_HALF, self.track.newest.angle)


class Barrel(Body):
    sprite, shadow = "barrel", 1.15

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, BARREL_RADIUS)

    def removed(self, reason: Reason, message: Impact | None, tick: int) -> None:
        if message:
            self.view.part(Schedule).at(message.tick, partial(self._burst, message))
        else:
            self.delete()

    def _burst(self, impact: Impact) -> None:
        self.delete()
        self.view.part(Debris).throw(impact.origin, 6, STAVES)
        Explosion(self.view, self.id, impact.origin, max(0, self.view.now.time - impact.tick))


class Corpse(Body):
    layer = Layer.FLOOR
    sprite, shadow = "corpse", 0
    _fading = False

    def update(self, message: BodyUpdate, new: bool, tick: int) -> None:
        super().update(message, new, tick)
        if new:
            red, green, blue = self.view.player(message.slot or 0).paint
            self.paint = ASH + red // 5, ASH + green // 5, ASH + blue // 5

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        self._fading = True
        if reason is not Reason.DESTROYED:
            self.delete()

    def think(self) -> None:
        if self._fading:
            self.opacity -= 1 / CORPSE_FADE
            if self.opacity <= 0:
                self.delete()


def register(registry: CgameRegistry) -> None:
    registry.entity_type(CRATE, Crate)
    registry.entity_type(BARREL, Barrel)
    registry.entity_type(CORPSE, Corpse)
