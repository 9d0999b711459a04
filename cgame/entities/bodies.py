"""Crates, barrels and monsters, which the server moves and a client interpolates."""

import math
from functools import partial
from typing import Any

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.effects.debris import Debris
from cgame.effects.explosion import Explosion
from cgame.interpolation import Pose, PoseHistory
from cgame.registry import CgameRegistry
from cgame.view import ClientEntity, Layer, View
from engine.api import WHITE, Reason, Scene, Sprite, StillSprite, Vec
from game.shared.messages import BARREL, CRATE, BodyUpdate
from game.shared.rocket import Impact
from game.shared.shapes import BARREL_RADIUS, CRATE_HALF, PLAYER_RADIUS, Obstacle

CULL_RADIUS = 40  # units
SHADOW_OFFSET = Vec(3, 5)
ANGLE_STEP = 4  # degrees: angles are rounded, as the renderer caches a picture for each
KNOCK = 3  # units a tick: a crate whose speed changes by more than this is heard
BARREL_DEBRIS = (214, 60, 44)


class ClientBody(ClientEntity):
    """One of the server's rigid bodies. A subclass names its sprite."""

    layer = Layer.BODY
    sprite: str
    shadow: float  # the scale of its shadow; 0 for none

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._poses = PoseHistory()
        self.paint = WHITE
        self.opacity = 0.0  # hidden until the clock reaches its first update
        self._sprites_for: object = None  # the pose and opacity that `_sprites` show
        self._sprites: list[Sprite] = []

    def update(self, message: BodyUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin
        if new:
            self.view.schedule.at(tick, self._appear)
        self._poses.add(Pose(tick, message.origin, message.angle))

    def _appear(self) -> None:
        self.opacity = 1

    def position(self, moment: Moment) -> Vec:
        return self._poses.at(moment.time)[0]

    def draw(self, scene: Scene, moment: Moment) -> None:
        if self.opacity > 0 and on_screen(scene, self.origin, CULL_RADIUS):
            pose = self._poses.at(moment.time)
            if (pose, self.opacity) != self._sprites_for:
                self._sprites_for = (pose, self.opacity)
                self._sprites = self._make_sprites(*pose, Sprite)
            elif type(self._sprites[0]) is Sprite:  # it has come to rest, as most have
                self._sprites = self._make_sprites(*pose, StillSprite)
            scene.sprites += self._sprites

    def _make_sprites(self, origin: Vec, angle: float, kind: type[Sprite]) -> list[Sprite]:
        image = self.view.media.image
        angle = round(angle / ANGLE_STEP) * ANGLE_STEP
        body = kind(image(self.sprite), origin, angle, 1, self.opacity, self.paint)
        if not self.shadow:
            return [body]
        return [kind(image("shadow"), origin + SHADOW_OFFSET, 0, self.shadow), body]


class ClientCrate(ClientBody):
    sprite = "crate"
    shadow = 1.6
    _speed = 0.0  # units a tick

    def update(self, message: BodyUpdate, new: bool, tick: int) -> None:
        if not new:
            last = self._poses.newest
            before = self._speed
            self._speed = math.dist(message.origin, last.origin) / max(1, tick - last.tick)
            if abs(self._speed - before) > KNOCK:
                self.view.play("crate_hit", message.origin, key=self.id)
        super().update(message, new, tick)

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, CRATE_HALF, self._poses.newest.angle)


class ClientBarrel(ClientBody):
    """It is drawn standing up, as no pick-up is, so it does not turn."""

    sprite = "barrel"
    shadow = 1.15

    def _make_sprites(self, origin: Vec, angle: float, kind: type[Sprite]) -> list[Sprite]:
        return super()._make_sprites(origin, 0, kind)

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, BARREL_RADIUS)

    def removed(self, reason: Reason, message: Impact | None, tick: int) -> None:
        if message:
            self.view.schedule.at(message.tick, partial(self._explode, message))
        else:
            self.delete()

    def _explode(self, impact: Impact) -> None:
        self.delete()
        self.view.part(Debris).throw(impact.origin, 6, BARREL_DEBRIS)
        Explosion(self.view, self.id, impact.origin, max(0, self.view.now.time - impact.tick))


class ClientMonster(ClientEntity):
    """It is interpolated, blocks the predicted player, and draws aim assist. It needs a `draw`."""

    layer = Layer.PLAYER
    radius: float = PLAYER_RADIUS  # units, as the server's half has it; 32 at the most

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._poses = PoseHistory()

    def update(self, message: Any, new: bool, tick: int) -> None:
        self.origin = message.origin
        self._poses.add(Pose(tick, message.origin, message.angle, message.warped))

    def pose(self, moment: Moment) -> tuple[Vec, float]:
        """Where it is shown, and which way it faces, in degrees."""
        return self._poses.at(moment.time)

    def position(self, moment: Moment) -> Vec:
        return self.pose(moment)[0]

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, self.radius)


def register(registry: CgameRegistry) -> None:
    registry.entity_type(CRATE, ClientCrate)
    registry.entity_type(BARREL, ClientBarrel)
