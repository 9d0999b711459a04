"""A fragged fighter: held for a moment, and then shattered along the blow into shards that stay.

The server sends only how the fighter fell. The shards' paths follow from that, with no solver, so
they lie the same way each time that they come into view, and in X-ray's replay.
"""

import math
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.effects.debris import ANGLE_STEP
from cgame.effects.hold import HOLD_TIME, HeldFigure
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.effects.ring import Ring
from cgame.entities.player import LastVelocities
from cgame.registry import CgameRegistry
from cgame.settings import EFFECT_LEVELS, EFFECTS
from cgame.view import ClientEntity, Layer, View
from engine.api import WHITE, ZERO, Reason, Scene, Sprite, StillSprite, Vec, heading, ticks
from game.shared.messages import CORPSE, CorpseUpdate

IMAGES = tuple(f"fighter_shard_{shape}" for shape in range(4))  # the largest first
SHARDS = 13  # with all effects on
RADIUS = 5  # units: of a shard, against walls
FLIGHT = ticks(0.6)
TURNS = 1.5  # that a shard makes in its flight
FULL_BLOW = 600  # units a second of push: this much throws them as far as they go
LEAST_BLOW = 80  # with less, they fall all round
REACH = 90, 230  # units that the furthest goes, with no blow and with a full one
SPREAD = 24  # degrees: the standard deviation of their directions, about the blow's
STRAYS = 5  # one shard in this many goes any way, and not far
RESTING_ALPHA = 0.85
FADE = ticks(0.5)
JUST_FELL = ticks(0.25)  # one that is first seen later than this is not held, and has no glitter
RING_RADIUS = 70  # units
GLITTER = ParticleKind("glint", WHITE, life=50, reach=240, sizes=(18, 5))


class _Shard(NamedTuple):
    at_rest: StillSprite
    thrown: Vec  # from the fighter to there


class ClientCorpse(ClientEntity):
    layer = Layer.FLOOR

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._blow = ZERO  # units a second
        self._heap: StillSprite | None = None  # None until it has shattered
        self._shards: list[_Shard] = []
        self._at_rest: list[Sprite] = []  # the heap and the shards
        self._opacity = 1.0
        self._fading = False

    def update(self, message: CorpseUpdate, new: bool, tick: int) -> None:
        """A demo from release 1.0 has no velocity or tick, and later updates that do not matter."""
        if new:
            self._fell = message
            self._died: float = tick if message.tick is None else message.tick
            self.origin = message.origin
            self.view.schedule.at(self._died, self._hold)

    def _hold(self) -> None:
        view, fell = self.view, self._fell
        self._blow = fell.velocity or ZERO
        if view.bare or view.now.time - self._died > JUST_FELL:
            self._cut()
            return
        if fell.velocity is not None:  # that is the blow, and the way that they were running
            self._blow -= view.part(LastVelocities).by_slot.get(fell.slot, ZERO)
        pose = self.origin, fell.angle
        HeldFigure(view, fell.slot, pose, view.player(fell.slot).paint, "fighter_cracks")
        view.schedule.at(view.now.time + HOLD_TIME, self._shatter)

    def _shatter(self) -> None:
        view, paint = self.view, self.view.player(self._fell.slot).paint
        self._died = view.now.time - HOLD_TIME
        self._cut()
        self.layer = Layer.TOP  # so that they show over a fireball
        Ring(view, self.origin, RING_RADIUS, paint)
        spread = 2 * SPREAD if self._blow.length > LEAST_BLOW else 180
        emit = view.part(ParticleSystem).emit
        emit(GLITTER._replace(paint=paint), self.origin, 26, self._blow.angle_degrees, spread)

    def _cut(self) -> None:
        view, paint = self.view, self.view.player(self._fell.slot).paint
        angle = self._fell.angle // ANGLE_STEP * ANGLE_STEP
        self._heap = StillSprite(view.media.image("corpse"), self.origin, angle, 1, 1, paint)
        self._shards = []
        for index, (thrown, angle) in enumerate(() if view.bare else self._throws()):
            wall = view.collision.trace(self.origin, self.origin + thrown, RADIUS)
            place = wall.origin if wall else self.origin + thrown
            image = view.media.image(IMAGES[index % len(IMAGES)])
            sprite = StillSprite(image, place, angle, 1, RESTING_ALPHA, paint)
            self._shards.append(_Shard(sprite, place - self.origin))
        self._at_rest = [self._heap, *(each.at_rest for each in self._shards)]

    def _throws(self) -> Iterator[tuple[Vec, float]]:
        """How far each shard would go with no walls, and the angle at which it lies."""
        random, blow = Random(round(self.origin.x * 8191 + self.origin.y)), self._blow
        reach = REACH[0] + (REACH[1] - REACH[0]) * min(1, blow.length / FULL_BLOW)
        share = EFFECT_LEVELS[self.view.cvars[EFFECTS].integer].particle_share
        for index in range(math.ceil(SHARDS * share)):
            if blow.length < LEAST_BLOW or index % STRAYS == STRAYS - 1:
                thrown = heading(random.uniform(0, 360), REACH[0] * random.uniform(0.3, 1))
            else:
                way = random.gauss(blow.angle_degrees, SPREAD)
                thrown = heading(way, reach * random.uniform(0.2, 1))
            yield thrown, random.randrange(0, 360, ANGLE_STEP)

    def removed(self, reason: Reason, message: object, tick: int) -> None:
        self._fading = True
        if reason is not Reason.DESTROYED:
            self.delete()

    def think(self) -> None:
        if self.layer is Layer.TOP and self.view.now.time > self._died + HOLD_TIME + FLIGHT / 2:
            self.layer = Layer.FLOOR
        if self._fading:
            self._opacity -= 1 / FADE
            if self._opacity <= 0:
                self.delete()

    def save_for_rewind(self) -> Sequence[float]:
        return tuple(self._blow) if self._heap else ()

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        """A capture from release 2.0 has six numbers here, for a body that slid."""
        if len(saved) == len(ZERO) and self._heap:
            self._blow = Vec(*saved)
            self._cut()

    def draw(self, scene: Scene, moment: Moment) -> None:
        if not (self._heap and on_screen(scene, self.origin, REACH[1])):
            return
        left = min(1, 1 - (moment.time - self._died - HOLD_TIME) / FLIGHT)  # of the flight
        sprites = self._at_rest
        if left > 0:
            sprites = [self._heap, *(_in_flight(each, left) for each in self._shards)]
        if self._fading:
            sprites = [
                Sprite(it.image, it.origin, it.angle, 1, it.alpha * self._opacity, it.paint)
                for it in sprites
            ]
        scene.sprites += sprites


def _in_flight(shard: _Shard, left: float) -> Sprite:
    rest, to_go = shard.at_rest, left**3
    angle = rest.angle + 360 * TURNS * to_go // ANGLE_STEP * ANGLE_STEP
    return Sprite(rest.image, rest.origin - shard.thrown * to_go, angle % 360, 1, 1, rest.paint)


def register(registry: CgameRegistry) -> None:
    registry.entity_type(CORPSE, ClientCorpse)
