"""The server's half of a rocket. Its two messages are declared in game/shared/rocket.py.

Each pull of the trigger fires one (see `register`), and the methods follow its life from there.
Nothing here deals with packets: the engine decides who can see the rocket, and if a message is
lost it calls `send` or `send_removal` again.
"""

from dataclasses import replace
from typing import Any

from engine.api import EntityType, Vec
from game.match import Avatar
from game.registry import GameRegistry
from game.shared.flight import Flight
from game.shared.rocket import ROCKET, Impact, RocketUpdate
from game.shared.weapons import ROCKETS, SHOT_RADIUS, Weapon
from game.weapons.projectile import ServerProjectile


class Rocket(ServerProjectile):
    """A projectile that flies straight until it hits a wall, a prop or a player."""

    type: EntityType[Any, Any] = ROCKET
    start_tick: int  # when `flight` began

    def __init__(
        self,
        shooter: Avatar,
        weapon: Weapon = ROCKETS,
        *,
        aim: Vec | None = None,
        origin: Vec | None = None,
    ) -> None:
        """It leaves its shooter the way that they face, unless given a unit vector or a place."""
        super().__init__(shooter, weapon, aim, origin)
        self._start_course()

    def _start_course(self) -> None:
        self._flight = Flight(self.origin, self._velocity, self.match.world, self.weapon.bounces)
        self.start_tick = self._moved_tick

    @property
    def flight(self) -> Flight:
        """The line that it follows. If a mod sets another, with `start_tick`, clients are told."""
        return self._flight

    @flight.setter
    def flight(self, flight: Flight) -> None:
        self._flight = flight
        self.changed()

    def send(self, viewer: int | None) -> object:
        """The first message: where and when it was launched, and not where it is now.

        So the same message serves after a loss, and for a client that first sees it in mid-flight.
        """
        command = self.command_for(viewer)
        return RocketUpdate(
            self.flight.origin,
            self.flight.velocity,
            self.start_tick,
            quad=self.quad,
            with_launch=self.launch_in_update,
            shooter=self.shooter.slot if self.launch_in_update and command is None else None,
            command=command,
            steered_at=self.start_tick - self.fired_tick or None,
        )

    def think(self) -> None:
        """Fly for one tick. It never calls `changed`, so a client that has it is sent no more.

        The whole stretch is tested, so that it cannot jump over a target.
        """
        age = self.match.tick - self.start_tick
        ahead = self._flight.at(age)
        self._velocity = self._flight.velocity_at(age)
        self._moved_tick = self.match.tick
        if hits := self.match.targets.along(self.origin, ahead, self.shooter, SHOT_RADIUS):
            fraction, target = hits[0]
            point = self.origin.interpolate_to(ahead, fraction)
            if not target.turns_back(self, point):  # as a dash does
                self.strike(point, target)
        elif age >= self._flight.last_age:
            self.strike(ahead, None)
        else:
            self.move_to(ahead)

    def send_removal(self, viewer: int | None) -> Impact:
        """The second message: where and when it was destroyed. There is no explosion event."""
        return replace(self.removal, command=self.command_for(viewer))


def register(registry: GameRegistry) -> None:
    registry.entity_type(ROCKET)
    registry.weapon(ROCKETS, lambda shooter: Rocket(shooter).fire())
