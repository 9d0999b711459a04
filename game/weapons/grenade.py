"""The server's half of a grenade.

A client bounces a grenade off the walls by itself, so that needs no message. It cannot foresee a
bounce off a prop or a solid, so after one of those the grenade is sent again.
"""

from dataclasses import replace

from engine.api import Vec
from game.match import Avatar, Target
from game.registry import GameRegistry
from game.shared.grenade import GRENADE, TUNING, GrenadePhysics, GrenadeUpdate
from game.shared.rocket import Impact
from game.shared.shapes import Box
from game.shared.weapons import GRENADES, Weapon
from game.weapons.projectile import ServerProjectile

PROXIMITY = 50  # units from a player's centre


class Grenade(ServerProjectile):
    """It explodes when it touches an enemy or passes close to one, or when its fuse runs out."""

    type = GRENADE

    def __init__(
        self,
        shooter: Avatar,
        weapon: Weapon = GRENADES,
        *,
        aim: Vec | None = None,
        origin: Vec | None = None,
    ) -> None:
        """As a Rocket is made."""
        super().__init__(shooter, weapon, aim, origin)
        self._physics = GrenadePhysics(self.match.collision, lambda figure: figure.value)
        self._start_course()

    def _start_course(self) -> None:
        self._course = self.origin, self._velocity, self._moved_tick

    def send(self, viewer: int | None) -> GrenadeUpdate:
        return GrenadeUpdate(*self._course, self.fired_tick, self.command_for(viewer))

    def send_removal(self, viewer: int | None) -> Impact:
        return replace(self.removal, command=self.command_for(viewer))

    def think(self) -> None:
        match = self.match
        self._moved_tick = match.tick
        ahead, velocity, _ = self._physics.roll(self.origin, self.velocity)
        hits = match.targets.along(self.origin, ahead, self.shooter, self._physics.radius)
        target = hits[0][1] if hits else None
        if target and target.threat:
            self.strike(self.origin, target)
        elif match.tick - self.fired_tick >= self._physics.fuse or self._is_passing_enemy():
            self.strike(self.origin, None)
        elif target and (normal := self._closing_on(target, ahead)):
            self.velocity = self._physics.rebound(self.velocity, normal)  # which sends it again
        else:
            self._velocity = velocity
            self.move_to(ahead)

    def _is_passing_enemy(self) -> bool:
        """Whether an enemy is near, and will get no nearer. One that has stopped is a mine."""
        match = self.match
        for each in match.targets.within(self.origin, PROXIMITY):
            if each.threat and each.stops(self.shooter):
                closing = (each.origin - self.origin).dot(self.velocity - each.velocity) > 0
                if not closing and not match.collision.trace(self.origin, each.origin):
                    return True
        return False

    def _closing_on(self, target: Target, ahead: Vec) -> Vec | None:
        """The normal of what it is rolling into; None if it is already leaving."""
        shape = target.obstacle
        radius = self._physics.radius
        if isinstance(shape, Box):
            hit = shape.trace(self.origin, ahead, radius)
            return hit.normal if hit else None
        out = shape and shape.overlap(ahead, radius)
        return out.normalized() if out and out.dot(self.velocity) < 0 else None

    def _push_on(self, target: Target) -> Vec:
        return (target.origin - self.origin).normalized()


def register(registry: GameRegistry) -> None:
    registry.entity_type(GRENADE)
    registry.tuning(*TUNING)
    registry.weapon(GRENADES, lambda shooter: Grenade(shooter).fire())
