"""Upgrades that act on each drone that their player destroys."""

from engine.api import heading, ticks
from game.mod import Attack, Monster, Target, Upgrade
from game.modes.survival.upgrades.effects import heal, shockwave, throw_nail


class OnKill(Upgrade):
    family = "Kills"

    def damaged(self, victim: Target, attack: Attack) -> None:
        if self.owns(attack) and isinstance(victim, Monster) and victim.health <= 0:
            self.destroyed(victim)

    def destroyed(self, monster: Monster) -> None:
        raise NotImplementedError


class Shrapnel(OnKill):
    name, title, most = "shrapnel", "Shrapnel", 2
    help = "A drone that you destroy bursts into six of your nails."

    def destroyed(self, monster: Monster) -> None:
        if avatar := self.player.avatar:
            first = self.match.random.uniform(0, 60)
            for index in range(6):
                throw_nail(avatar, monster.origin, heading(first + 60 * index), 30)


class Volatile(OnKill):
    name, title, most = "volatile", "Chain reaction", 2
    help = "A drone that you destroy blows up among the others."

    def destroyed(self, monster: Monster) -> None:
        shockwave(self.match, monster.origin, 90, Attack(self.player, self.name, 55), fire=True)


class Leech(OnKill):
    name, title, most = "leech", "Leech", 2
    help = "Each drone that you destroy heals 2, up to 150."

    def destroyed(self, monster: Monster) -> None:
        heal(self.player.avatar, 2)


class Frenzy(OnKill):
    name, title = "frenzy", "Frenzy"
    help = "For three seconds after each kill, you run faster and fire 50% faster."
    _ends = 0  # a tick

    def destroyed(self, monster: Monster) -> None:
        if avatar := self.player.avatar:
            avatar.set_movement(self, speed=1.12, fire_rate=1.5)
            self._ends = self.match.tick + ticks(3)

    def think(self) -> None:
        if self.match.tick == self._ends and (avatar := self.player.avatar):
            avatar.set_movement(self)


UPGRADES = Shrapnel, Volatile, Leech, Frenzy
