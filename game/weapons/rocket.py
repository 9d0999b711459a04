"""A rocket on the server: the second of its four files.

Notice what is missing. It never calls `changed`, so its update goes to each client once. And it
sends no explosion: being destroyed is all that a client needs to know.
"""

from dataclasses import replace
from typing import Any

from engine.api import EntityType, Vec
from game.avatar import Avatar
from game.blast import blast
from game.registry import GameRegistry
from game.shared.flight import Flight
from game.shared.rocket import ROCKET, Launched
from game.shared.weapons import ROCKETS, Weapon
from game.targets import Target
from game.weapons.projectile import RADIUS, Projectile


class Rocket(Projectile):
    type: EntityType[Any, Any] = ROCKET

    def __init__(self, shooter: Avatar, weapon: Weapon = ROCKETS) -> None:
        super().__init__(shooter, weapon)
        self.flight = Flight(self.origin, self.velocity, self.match.world)
        self.start_tick = self.fired_tick
        self._launched = Launched(self.origin, self.velocity, self.start_tick, shooter.quad)

    def send(self, viewer: int | None) -> object:
        """The launch, not the present: so a repair, or a late first sight, is the same message."""
        command = self.command_for(viewer)
        return self._launched if command is None else replace(self._launched, command=command)

    def think(self) -> None:
        """Sweep this tick's stretch of the flight, so that nothing is ever skipped."""
        age = self.match.tick - self.start_tick
        ahead = self.flight.at(age)
        if met := self.match.targets.along(self.origin, ahead, self.shooter, RADIUS):
            fraction, target = met[0]
            self.strike(self.origin.interpolate_to(ahead, fraction), target)
        elif age >= self.flight.wall_age:
            self.strike(ahead, None)
        else:
            self.move_to(ahead)

    def strike(self, point: Vec, target: Target | None) -> None:
        self.end_at(point)
        if target:
            target.hurt(self.attack, self.velocity.normalized())
        if self.weapon.splash:
            blast(self.match, self.origin, self.weapon.splash, self.attack, spare=target)


def register(registry: GameRegistry) -> None:
    registry.entity_type(ROCKET)
    registry.weapon(ROCKETS, lambda shooter: Rocket(shooter).fire())
