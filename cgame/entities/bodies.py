"""Crates, barrels and monsters, which the server moves and a client interpolates, and corpses."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import pymunk

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.effects.debris import DAMPING, Debris, motion_of, set_motion
from cgame.effects.explosion import Explosion
from cgame.interpolation import Pose, PoseHistory
from cgame.registry import CgameRegistry
from cgame.view import ClientEntity, Layer, View
from engine.api import TICK, WHITE, Colour, Reason, Scene, Sprite, StillSprite, Vec, ticks
from game.shared.messages import BARREL, CORPSE, CRATE, BodyUpdate, CorpseUpdate
from game.shared.rocket import Impact
from game.shared.shapes import BARREL_RADIUS, CRATE_HALF, PLAYER_RADIUS, Obstacle

CULL_RADIUS = 40  # units
SHADOW_OFFSET = Vec(3, 5)
ANGLE_STEP = 4  # degrees: angles are rounded, as the renderer caches a picture for each
KNOCK = 3  # units a tick: a crate whose speed changes by more than this is heard
BARREL_DEBRIS = (214, 60, 44)

# A corpse's:
CORPSE_RADIUS = 11  # units
MAX_SPIN = 8  # radians a second
GREY = 26  # a corpse is mostly this grey, so that it is not taken for a player
FADE = ticks(0.5)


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
    sprite = "barrel"
    shadow = 1.15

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
        return Obstacle(self.origin, PLAYER_RADIUS)


class ClientCorpse(ClientBody):
    """It is only for show, so the server sends it once and each client's solver slides it."""

    layer = Layer.FLOOR
    sprite = "corpse"
    shadow = 0
    _body: pymunk.Body | None = None
    _fading = False

    def update(self, message: CorpseUpdate, new: bool, tick: int) -> None:  # type: ignore[override]
        """A demo from release 1.0 has no velocity, and has an update for each move instead."""
        self.origin = message.origin
        died = tick if message.tick is None else message.tick
        if new:
            self.paint = corpse_paint(self.view.player(message.slot).paint)
            self.view.schedule.at(died, self._appear)
        if new or message.velocity is None:
            self._poses.add(Pose(died, message.origin, message.angle))
        if new and (velocity := message.velocity) is not None and not self.view.bare:
            self.view.schedule.at(died, lambda: self._start_sliding(velocity, message.angle, died))

    def _start_sliding(self, velocity: Vec, angle: float, died: int) -> None:
        """If it is first seen late, it starts from where it would have slid to by now."""
        view = self.view
        if self not in view.entities:
            return
        speed_left = DAMPING ** (max(0, view.now.time - died) * TICK)
        origin = self.origin + velocity * ((speed_left - 1) / math.log(DAMPING))
        if wall := view.collision.trace(self.origin, origin, CORPSE_RADIUS):
            origin = wall.origin
        spin = view.host.random.uniform(-MAX_SPIN, MAX_SPIN) * speed_left
        self._body = view.part(Debris).add_body(origin, CORPSE_RADIUS, velocity * speed_left, spin)
        self._body.angle = math.radians(angle)
        self._take_pose(self._body, view.now.time - 1)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        self._fading = True
        if reason is not Reason.DESTROYED:
            self.delete()

    def think(self) -> None:
        if self._body:
            self._take_pose(self._body, self.view.now.time)
        if self._fading:
            self.opacity -= 1 / FADE
            if self.opacity <= 0:
                self.delete()

    def delete(self) -> None:
        if self._body:
            self.view.part(Debris).remove_body(self._body)
            self._body = None
        super().delete()

    def save_for_rewind(self) -> Sequence[float]:
        return motion_of(self._body) if self._body else ()

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        if self._body:
            set_motion(self._body, saved)

    def _take_pose(self, body: pymunk.Body, time: float) -> None:
        self.origin = Vec(*body.position)
        self._poses.add(Pose(time, self.origin, math.degrees(body.angle)))


def corpse_paint(living: Colour) -> Colour:
    red, green, blue = living
    return GREY + red // 5, GREY + green // 5, GREY + blue // 5


def register(registry: CgameRegistry) -> None:
    registry.entity_type(CRATE, ClientCrate)
    registry.entity_type(BARREL, ClientBarrel)
    registry.entity_type(CORPSE, ClientCorpse)
