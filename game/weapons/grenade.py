"""Grenades. A client bounces one off the walls by itself, and is told only of the unforeseen."""

from engine.api import Vec, snap
from game.avatar import Avatar
from game.blast import blast
from game.registry import GameRegistry
from game.shared.grenade import GRENADE, TUNING, Lobbed, Rolling
from game.shared.weapons import GRENADES
from game.targets import Target
from game.weapons.projectile import Projectile


class Grenade(Projectile):
    type = GRENADE

    def __init__(self, shooter: Avatar) -> None:
        super().__init__(shooter, GRENADES)
        self._rolling = Rolling(self.match.collision, lambda figure: figure.value)
        self._course = self.origin, self.velocity, self.fired_tick

    def send(self, viewer: int | None) -> Lobbed:
        return Lobbed(*self._course, self.fired_tick, self.command_for(viewer))

    def think(self) -> None:
        match = self.match
        ahead, velocity, _ = self._rolling.roll(self.origin, self.velocity)
        met = match.targets.along(self.origin, ahead, self.shooter, self._rolling.radius)
        target = met[0][1] if met else None
        if isinstance(target, Avatar):
            self._explode(target)
        elif match.tick - self.fired_tick >= self._rolling.fuse:
            self._explode(None)
        elif target and (normal := self._closing_on(target, ahead)):
            self._deflect(self._rolling.rebound(self.velocity, normal))
        else:
            self.velocity = velocity
            self.move_to(ahead)

    def _closing_on(self, target: Target, ahead: Vec) -> Vec | None:
        """The normal of the prop that it is rolling into; None if it is already leaving."""
        out = target.obstacle and target.obstacle.overlap(ahead, self._rolling.radius)
        return out.normalized() if out and out.dot(self.velocity) < 0 else None

    def _deflect(self, velocity: Vec) -> None:
        """Start a new course from wire numbers, so that the client's copy matches to the bit."""
        self.origin, self.velocity = snap(self.origin), snap(velocity)
        self._course = self.origin, self.velocity, self.match.tick
        self.changed()

    def _explode(self, target: Target | None) -> None:
        self.end_at(self.origin)
        if target:
            target.hurt(self.attack, (target.origin - self.origin).normalized())
        blast(self.match, self.origin, GRENADES.splash, self.attack, spare=target)


def register(registry: GameRegistry) -> None:
    registry.entity_type(GRENADE)
    registry.tuning(*TUNING)
    registry.weapon(GRENADES, lambda shooter: Grenade(shooter).fire())
