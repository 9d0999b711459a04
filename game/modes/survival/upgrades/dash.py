"""Upgrades to the dash and the parry."""

from engine.api import ticks
from game.mod import Attack, Avatar, Missile, Target, Upgrade, monsters_near
from game.modes.survival.upgrades.effects import Patch, SmallRocket, heal, shockwave
from game.shared.modes.drones import PatchUpdate

FAMILY = "Dash"


class GlassTrail(Upgrade):
    name, family, title = "glass", FAMILY, "Glass trail"
    help = "Your dash leaves broken glass, which cuts the drones that follow you."

    def think(self) -> None:
        match, avatar = self.match, self.player.avatar
        if avatar and avatar.dashing and match.tick % 3 == 0:
            glass = PatchUpdate(avatar.origin, 28, match.tick + ticks(6))
            Patch(match, Attack(self.player, self.name, 25), glass).spawn()


class ShockDash(Upgrade):
    name, family, title, most = "shock", FAMILY, "Shock dash", 2
    help = "Your dash ends in a shock wave that hurls drones away."
    _dashing = False

    def think(self) -> None:
        avatar = self.player.avatar
        if self._dashing and avatar and not avatar.dashing:
            attack = Attack(self.player, self.name, 70)
            shockwave(self.match, avatar.origin, 130 + 40 * self.level, attack)
        self._dashing = bool(avatar and avatar.dashing)


class Volley(Upgrade):
    name, family, title, most = "volley", FAMILY, "Volley", 2
    help = "Each dash fires three small rockets at the nearest drones."

    def dashed(self, avatar: Avatar) -> None:
        if self.owns(avatar):
            near = monsters_near(self.match, avatar.origin, 420)
            for index in range(3 * bool(near)):
                way = (near[index % len(near)].origin - avatar.origin).normalized()
                SmallRocket(avatar, way or avatar.aim).spawn()


class Mend(Upgrade):
    name, family, title = "mend", FAMILY, "Healing parry"
    help = "Dashing into a bolt heals 25, and the rocket that it sends back is twice as strong."

    def parried(self, avatar: Avatar, rocket: Missile) -> None:
        if self.owns(avatar):
            heal(avatar, 25)
            rocket.attack = rocket.attack._replace(damage=rocket.attack.damage * 2)


class Phase(Upgrade):
    name, family, title = "phase", FAMILY, "Phase"
    help = "Nothing hurts you for half a second when you dash, and you run a little faster."
    _ends = 0  # a tick

    def spawned(self, avatar: Avatar) -> None:
        if self.owns(avatar):
            avatar.set_movement(self, speed=1.1)

    def dashed(self, avatar: Avatar) -> None:
        if self.owns(avatar):
            self._ends = self.match.tick + ticks(0.5)

    def damage(self, victim: Target, attack: Attack) -> float:
        return 0 if self.owns(victim) and self.match.tick < self._ends else attack.damage


UPGRADES = GlassTrail, ShockDash, Volley, Mend, Phase
