"""Crates to push and hide behind, barrels that explode, and corpses."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from engine.api import Vec, ticks
from game.blast import blast
from game.player import Player
from game.registry import GameRegistry
from game.rigid import RigidEntity
from game.shared.messages import BARREL, CORPSE, CRATE, BodyUpdate
from game.shared.obstacles import BARREL_RADIUS, CRATE_HALF, PLAYER_RADIUS, Obstacle
from game.shared.rocket import Impact
from game.spawns import is_free
from game.targets import Attack

if TYPE_CHECKING:
    from game.avatar import Avatar
    from game.match import Match

SHOVE_SPEED = 130  # units a second at which a player pushes a prop along
SHOVE_REACH = PLAYER_RADIUS + 1.5  # units
BARREL_HEALTH = 30
BARREL_DAMAGE, BARREL_SPLASH = 110, 150
BARREL_FUSE = ticks(0.15)  # so that a chain goes off one by one
BARREL_RESPAWN = ticks(30)
CORPSE_LIFE = ticks(8)
CORPSE_RADIUS = 11


class Prop(RigidEntity):
    """A body that stops players and shots, and that players can push."""

    def bumped(self, by: Vec, velocity: Vec) -> None:
        shape = self.obstacle
        if shape and (out := shape.overlap(by, SHOVE_REACH)):
            inward = -out.normalized()
            wanted = SHOVE_SPEED * velocity.normalized().dot(inward)
            if (lacking := wanted - inward.dot(self.body.solver.velocity)) > 0 and wanted > 0:
                self.body.push(inward * lacking)


class Crate(Prop):
    type = CRATE
    shelters = True

    def __init__(self, match: Match, origin: Vec, angle: float) -> None:
        super().__init__(match, origin, CRATE_HALF, mass=2.5, square=True)
        self.body.solver.angle = math.radians(angle)

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, CRATE_HALF, self.body.pose[1])


class Barrel(Prop):
    type = BARREL

    def __init__(self, match: Match, origin: Vec) -> None:
        super().__init__(match, origin, BARREL_RADIUS, mass=2)
        self._home = self.origin
        self._health: float = BARREL_HEALTH
        self._bursts = 0  # a tick, once it is lit
        self._lit_by: Player | None = None

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, BARREL_RADIUS)

    def send_removal(self, viewer: int | None) -> Impact:
        return Impact(self.origin, self._bursts)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        super().hurt(attack, direction)
        self._health -= attack.damage
        if self._health <= 0 and not self._bursts:
            self._bursts, self._lit_by = self.match.tick + BARREL_FUSE, attack.attacker

    def think(self) -> None:
        super().think()
        if 0 < self._bursts <= self.match.tick:
            self.destroy()
            self.match.system(Cooper).order(self._home)
            attack = Attack(self._lit_by, "barrel", BARREL_DAMAGE)
            blast(self.match, self.origin, BARREL_SPLASH, attack, None)


class Cooper:
    """Replaces each barrel that has burst, once its place is free."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self._orders: list[tuple[int, Vec]] = []

    def order(self, origin: Vec) -> None:
        self._orders.append((self._match.tick + BARREL_RESPAWN, origin))

    def think(self) -> None:
        for due, origin in list(self._orders):
            if due <= self._match.tick and is_free(self._match, origin, BARREL_RADIUS):
                self._orders.remove((due, origin))
                Barrel(self._match, origin).spawn()


class Corpse(RigidEntity):
    type = CORPSE

    def __init__(self, match: Match, avatar: Avatar) -> None:
        super().__init__(match, avatar.origin, CORPSE_RADIUS, mass=1.2)
        self._slot, self._ends = avatar.player.slot, match.tick + CORPSE_LIFE
        self.body.solver.angle = math.radians(avatar.aim.angle_degrees)
        self.body.push(avatar.state.velocity, match.random.uniform(-8, 8))

    def send(self, viewer: int | None) -> BodyUpdate:
        return BodyUpdate(*self.body.pose, self._slot)

    def think(self) -> None:
        super().think()
        if self.match.tick >= self._ends:
            self.destroy()


def register(registry: GameRegistry) -> None:
    for declared in (CRATE, BARREL, CORPSE):
        registry.entity_type(declared)
    registry.system(Cooper)
    registry.map_object(
        "crate", lambda match, at: Crate(match, at.origin, at.angle).spawn(), CRATE_HALF
    )
    registry.map_object("barrel", lambda match, at: Barrel(match, at.origin).spawn(), BARREL_RADIUS)
