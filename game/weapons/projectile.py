"""Being fired, and being called off: what is the same for a rocket, a nail and a grenade."""

from engine.api import MAX_SPEED, Vec, snap
from game.combat import blast
from game.match import Avatar, Missile, Player, Target
from game.shared.messages import LAUNCH, NAIL, Launch
from game.shared.rocket import ROCKET, Impact
from game.shared.weapons import NAILS, ROCKETS, Weapon

# On the first update of one of these types, a client plays the launch of this weapon by itself.
LAUNCH_IN_UPDATE = ((ROCKET, ROCKETS.name), (NAIL, NAILS.name))


class ServerProjectile(Missile):
    """Make one, and call `fire`."""

    def __init__(
        self, shooter: Avatar, weapon: Weapon, aim: Vec | None, origin: Vec | None
    ) -> None:
        # It starts at the shooter's centre: a muzzle could poke through a thin wall.
        super().__init__(shooter.match, shooter.origin if origin is None else snap(origin))
        self.avatar = shooter
        self.shooter = shooter.player
        self.weapon = self.match.tuned(weapon)
        self.attack = shooter.attack(self.weapon)
        self.quad = shooter.quad
        self._velocity = snap((aim or shooter.aim) * self.weapon.speed)  # as the wire will round it
        self.fired_tick = self.match.tick - 1  # it first moves in this tick, when it thinks
        self._moved_tick = self.fired_tick  # when it was at `origin`
        self.launch_in_update = False
        self.removal = Impact(self.origin, self.match.tick)  # `destroy` brings it up to date
        # A shot with its own aim or origin was not predicted, so it names no command.
        self._command = None if aim or origin else shooter.player.command.number & 0xFF

    @property
    def velocity(self) -> Vec:
        return self._velocity

    @velocity.setter
    def velocity(self, velocity: Vec) -> None:
        self.origin = snap(self.origin)
        self._velocity = snap(velocity.limited(MAX_SPEED))
        self._start_course()
        self.changed()

    def _start_course(self) -> None:
        """Go on from `origin`, at the new velocity."""
        raise NotImplementedError

    def spawn(self) -> None:
        super().spawn()
        self.match.hooks.launched(self)

    def fire(self) -> None:
        """Spawn it, with its weapon's sound and flash. `spawn` alone is silent."""
        self.launch_in_update = (self.type, self.weapon.name) in LAUNCH_IN_UPDATE
        self.spawn()
        if not self.launch_in_update:
            launch = Launch(self.shooter.slot, self.weapon.number)
            self.match.host.entities.emit(LAUNCH, launch, self.origin)

    def command_for(self, viewer: int | None) -> int | None:
        """The number of the user command that fired it, for the shooter; None for anyone else.

        The shooter's client is already drawing a predicted shot, and finds it by this number.
        """
        return self._command if viewer == self.shooter.slot else None

    def strike(self, point: Vec, target: Target | None) -> None:
        if not self.alive:
            return
        self.origin = snap(point)
        self.destroy()
        if target:
            target.hurt(self.attack._replace(point=self.origin), self._push_on(target))
        if self.weapon.splash:
            blast(self.match, self.origin, self.weapon.splash, self.attack, spare=target)
        self.match.hooks.struck(self, target)

    def _push_on(self, target: Target) -> Vec:
        return self._velocity.normalized()

    def destroy(self) -> None:
        """Clients show it explode where it is. That does no damage by itself."""
        if self.alive:
            self.removal = Impact(snap(self.origin), self.match.tick)
        super().destroy()

    def reset(self) -> None:
        """A shot that is left over from before play does no damage."""
        self.destroy()

    def disown(self, player: Player) -> None:
        if player is self.shooter:
            self.destroy()
