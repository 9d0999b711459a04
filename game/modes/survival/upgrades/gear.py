"""Upgrades that a player carries: things that go round them, and two that have a price."""

from engine.api import Vec, ticks
from game.mod import Attack, Avatar, GameEntity, Monster, Target, Upgrade, monsters_near
from game.modes.survival.upgrades.effects import shockwave, throw_nail
from game.shared.modes.drones import SATELLITE, SatelliteKind, SatelliteUpdate

FAMILY = "Gear"


class Satellite(GameEntity):
    """It goes round an avatar, for as long as that lives."""

    type = SATELLITE
    kind = SatelliteKind.BARRIER

    def __init__(self, avatar: Avatar, phase: float = 0) -> None:
        super().__init__(avatar.match, avatar.origin)
        self.avatar = avatar
        self._update = SatelliteUpdate(avatar.player.slot, self.kind, phase)

    def send(self, viewer: int | None) -> SatelliteUpdate:
        return self._update

    def think(self) -> None:
        if not self.avatar.alive:
            self.destroy()
            return
        self.move_to(self.avatar.origin)  # its orbit may pass through a wall, where none sees
        self.act(self.origin + self._update.offset(self.match.tick))

    def act(self, place: Vec) -> None:
        """Called each tick, with where it is in its orbit."""


class Blade(Satellite):
    kind = SatelliteKind.BLADE

    def act(self, place: Vec) -> None:
        if self.match.tick % 4 == 0:
            for monster in monsters_near(self.match, place, 20):
                away = (monster.origin - self.origin).normalized()
                monster.hurt(Attack(self.avatar.player, "blades", 30), away)


class Gun(Satellite):
    kind = SatelliteKind.SENTRY

    def act(self, place: Vec) -> None:
        match = self.match
        if (match.tick + self.id) % ticks(0.3) or match.collision.trace(self.origin, place):
            return
        near = (each for each in monsters_near(match, place, 320) if not each.shielded)
        if monster := next(near, None):
            throw_nail(self.avatar, place, (monster.origin - place).normalized())


class Blades(Upgrade):
    name, family, title, most = "blades", FAMILY, "Glass blades", 2
    help = "Two blades circle you, and cut whatever comes close."

    def spawned(self, avatar: Avatar) -> None:
        for phase in (0, 180) if self.owns(avatar) else ():
            Blade(avatar, phase + 90 * (self.level - 1)).spawn()


class Sentry(Upgrade):
    name, family, title, most = "sentry", FAMILY, "Sentry", 2
    help = "A small gun flies with you, and fires your nails at the nearest drone."

    def spawned(self, avatar: Avatar) -> None:
        if self.owns(avatar):
            Gun(avatar, 180 * (self.level - 1)).spawn()


class Barrier(Upgrade):
    name, family, title = "barrier", FAMILY, "Barrier"
    help = "Glass takes one hit for you, and bursts. It grows back in ten seconds."
    _glass: Satellite | None = None
    _returns = 0  # a tick

    def think(self) -> None:
        avatar = self.player.avatar
        if avatar and not (self._glass and self._glass.alive) and self.match.tick >= self._returns:
            self._glass = Satellite(avatar)
            self._glass.spawn()

    def damage(self, victim: Target, attack: Attack) -> float:
        if not (self.owns(victim) and attack.damage and self._glass and self._glass.alive):
            return attack.damage
        self._glass.destroy()
        self._returns = self.match.tick + ticks(10)
        shockwave(self.match, victim.origin, 110, Attack(self.player, self.name, 40))
        return 0


class GlassCannon(Upgrade):
    name, family, title, most = "cannon", FAMILY, "Glass cannon", 2
    help = "You deal 50% more damage, and take 25% more."

    def damage(self, victim: Target, attack: Attack) -> float:
        if self.owns(victim):
            return attack.damage * 1.25
        return attack.damage * (1.5 if self.owns(attack) and isinstance(victim, Monster) else 1)


class HeavyGun(Upgrade):
    name, family, title = "anchor", FAMILY, "Heavy gun"
    help = "You fire 50% faster, but run more slowly."

    def spawned(self, avatar: Avatar) -> None:
        if self.owns(avatar):
            avatar.set_movement(self, speed=0.86, fire_rate=1.5)


UPGRADES = Blades, Sentry, Barrier, GlassCannon, HeavyGun
