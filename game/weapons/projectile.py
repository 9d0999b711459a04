"""What every projectile has: a shooter, an attack, and a removal that says where it ended."""

from engine.api import Vec, snap
from game.avatar import Avatar
from game.entity import GameEntity
from game.shared.messages import LAUNCH, Launch
from game.shared.rocket import Impact
from game.shared.weapons import Weapon

RADIUS = 3  # units, against players and props


class Projectile(GameEntity):
    """It starts at its shooter's centre, which is never beyond a wall, however near one is."""

    def __init__(self, shooter: Avatar, weapon: Weapon) -> None:
        super().__init__(shooter.match, shooter.origin)
        self.shooter, self.weapon, self.attack = shooter.player, weapon, shooter.attack(weapon)
        self.velocity = snap(shooter.aim * weapon.speed)
        self.fired_tick = self.match.tick - 1  # so that it moves in the tick of its birth
        self._command = shooter.player.command.number & 0xFF

    def command_for(self, viewer: int | None) -> int | None:
        """The shooter alone is told which command fired it, to match it to a predicted shot."""
        return self._command if viewer == self.shooter.slot else None

    def send_removal(self, viewer: int | None) -> Impact:
        mine = viewer == self.shooter.slot
        return Impact(self.origin, self._impact.tick, self._command) if mine else self._impact

    def fire(self) -> None:
        """Enter the arena, with the sound and flash of a launch."""
        self.spawn()
        launch = Launch(self.shooter.slot, self.weapon.number)
        self.match.host.entities.emit(LAUNCH, launch, self.origin)

    def end_at(self, origin: Vec) -> None:
        self.origin = snap(origin)
        self._impact = Impact(self.origin, self.match.tick)
        self.destroy()

    def reset(self) -> None:
        self.attack = self.attack._replace(damage=0)
