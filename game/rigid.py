"""An entity that the solver moves."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from engine.api import ZERO, Vec, snap
from game.shared.messages import BodyUpdate
from game.targets import Attack, Target

if TYPE_CHECKING:
    from game.match import Match

PUSH = 9  # units a second for each point of damage, to a mass of 1
SPIN = 0.08  # radians a second, likewise, at the most


class Body:
    """One body in the solver, as an entity sees it."""

    def __init__(self, match: Match, origin: Vec, radius: float, mass: float, square: bool) -> None:
        self._match, self._radius, self._mass = match, radius, mass
        self._shape = match.physics.add(origin, radius, mass, square)
        assert self._shape.body
        self.solver = self._shape.body
        self.pose = snap(origin), 0.0  # origin and angle, in their wire form

    def moved(self) -> bool:
        """Take the solver's result, and say whether a client could tell the difference."""
        physics, collision, body = self._match.physics, self._match.collision, self.solver
        if not physics.stepped or body.is_sleeping:
            return False
        physics.awake = True
        before, origin = self.pose, Vec(*body.position)
        if collision.trace(before[0], origin):  # squeezed into a wall by other bodies
            body.position = origin = collision.push_out(before[0], self._radius)
            body.velocity = ZERO
        self.pose = snap(origin), round(body.angle * 256 / math.tau) % 256 * 360 / 256
        return self.pose != before

    def push(self, change: Vec, spin: float = 0) -> None:
        self._match.physics.push(self.solver, change, spin)

    def throw(self, attack: Attack, direction: Vec) -> None:
        force = attack.damage / self._mass
        self.push(direction * force * PUSH, self._match.random.uniform(-1, 1) * force * SPIN)

    def remove(self) -> None:
        self._match.physics.remove(self._shape)


class RigidEntity(Target):
    """It is sent only while it moves, so asleep it costs no bytes."""

    def __init__(
        self, match: Match, origin: Vec, radius: float, mass: float, square: bool = False
    ) -> None:
        super().__init__(match, snap(match.collision.push_out(origin, radius)))
        self.body = Body(match, self.origin, radius, mass, square)

    def send(self, viewer: int | None) -> BodyUpdate:
        return BodyUpdate(*self.body.pose)

    def think(self) -> None:
        if self.body.moved():
            self.origin = self.body.pose[0]
            self.changed()

    def hurt(self, attack: Attack, direction: Vec) -> None:
        self.body.throw(attack, direction)

    def destroy(self) -> None:
        self.body.remove()
        super().destroy()
