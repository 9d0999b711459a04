"""A corpse. It is only for show, so the server sends it once and each client's solver slides it."""

import math
from collections.abc import Sequence

import pymunk

from cgame.effects.debris import DAMPING, Debris, motion_of, set_motion
from cgame.entities.bodies import ClientBody
from cgame.interpolation import Pose
from cgame.registry import CgameRegistry
from cgame.view import Layer
from engine.api import TICK, Reason, Vec, ticks
from game.shared.messages import CORPSE, CorpseUpdate

RADIUS = 11  # units
MAX_SPIN = 8  # radians a second
GREY = 26  # a corpse is mostly this grey, so that it is not taken for a player
FADE = ticks(0.5)


class ClientCorpse(ClientBody):
    layer = Layer.FLOOR
    sprite, shadow = "corpse", 0
    _body: pymunk.Body | None = None
    _fading = False

    def update(self, message: CorpseUpdate, new: bool, tick: int) -> None:  # type: ignore[override]
        """A demo from release 1.0 has no velocity, and has an update for each move instead."""
        self.origin, died = message.origin, tick if message.tick is None else message.tick
        if new:
            red, green, blue = self.view.player(message.slot).paint
            self.paint = GREY + red // 5, GREY + green // 5, GREY + blue // 5
            self.view.schedule.at(died, self._appear)
        if new or message.velocity is None:
            self._poses.add(Pose(died, message.origin, message.angle))
        if new and (velocity := message.velocity) is not None:
            self.view.schedule.at(died, lambda: self._start_sliding(velocity, message.angle, died))

    def _start_sliding(self, velocity: Vec, angle: float, died: int) -> None:
        """If it is first seen late, it starts from where it would have slid to by now."""
        view = self.view
        if self not in view.entities:
            return
        speed_left = DAMPING ** (max(0, view.now.time - died) * TICK)
        origin = self.origin + velocity * ((speed_left - 1) / math.log(DAMPING))
        if wall := view.collision.trace(self.origin, origin, RADIUS):
            origin = wall.origin
        spin = view.host.random.uniform(-MAX_SPIN, MAX_SPIN) * speed_left
        self._body = view.part(Debris).add_body(origin, RADIUS, velocity * speed_left, spin)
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


def register(registry: CgameRegistry) -> None:
    registry.entity_type(CORPSE, ClientCorpse)
