"""Upgrades to nails, and two that suit any weapon that hits often."""

from engine.api import ZERO, Vec, heading, ticks
from game.mod import (
    NAILS,
    Attack,
    Avatar,
    Missile,
    Monster,
    Nail,
    Target,
    Upgrade,
    Weapon,
    monsters_near,
)
from game.modes.survival.upgrades.effects import beyond, throw_nail
from game.shared.modes.drones import ARC, Arc

FAMILY = "Nails"
# A nail that pierces or bounces keeps this share of its damage, until that is too little.
KEPT_SHARE, LEAST_DAMAGE = 0.7, 8


def _go_on(nail: Missile, origin: Vec, way: Vec) -> None:
    if (damage := nail.attack.damage * KEPT_SHARE) >= LEAST_DAMAGE:
        throw_nail(nail.avatar, origin, way, damage)


class Spread(Upgrade):
    name, family, title, most = "spread", FAMILY, "Spread", 2
    help = "The nailgun fires two more nails, at half strength, one to each side."

    def weapon_fired(self, avatar: Avatar, weapon: Weapon) -> None:
        if self.owns(avatar) and weapon.name == NAILS.name:
            for side in (-1, 1):
                nail = Nail(avatar, aim=heading(avatar.aim.angle_degrees + side * 9 * self.level))
                nail.attack = nail.attack._replace(damage=nail.attack.damage / 2)
                nail.spawn()


class Pierce(Upgrade):
    name, family, title = "pierce", FAMILY, "Piercing nails"
    help = "Your nails go through drones, and hit 25% harder."

    def damage(self, victim: Target, attack: Attack) -> float:
        return attack.damage * (1.25 if self.owns(attack) and attack.cause == NAILS.name else 1)

    def struck(self, shot: Missile, target: Target | None) -> None:
        if self.owns(shot) and isinstance(shot, Nail) and isinstance(target, Monster):
            way = shot.velocity.normalized()
            if not target.shielded and (origin := beyond(target, way)):
                _go_on(shot, origin, way)


class Ricochet(Upgrade):
    name, family, title = "ricochet", FAMILY, "Ricochet"
    help = "Your nails bounce off walls and drones, at the nearest other drone."
    sight = 320  # units

    def struck(self, shot: Missile, target: Target | None) -> None:
        if not (self.owns(shot) and isinstance(shot, Nail)):
            return
        near = monsters_near(self.match, shot.origin, self.sight)
        if not (other := next((each for each in near if each is not target), None)):
            return
        way = (other.origin - (target or shot).origin).normalized()
        if way and (origin := beyond(target, way) if isinstance(target, Monster) else shot.origin):
            _go_on(shot, origin, way)


class Frost(Upgrade):
    name, family, title = "frost", FAMILY, "Frost"
    help = "What you hit slows to half its speed, and takes a third more damage."

    def damage(self, victim: Target, attack: Attack) -> float:
        frozen = self.owns(attack) and isinstance(victim, Monster) and victim.slowed
        return attack.damage * (4 / 3 if frozen else 1)

    def damaged(self, victim: Target, attack: Attack) -> None:
        if self.owns(attack) and isinstance(victim, Monster):
            victim.slow(0.5, ticks(2))


class Lightning(Upgrade):
    name, family, title, most = "arc", FAMILY, "Lightning", 2
    help = "Your hits build a charge, which leaps through three drones."
    full_charge, leap = 110, 200  # damage, and units
    _charge = 0.0

    def damaged(self, victim: Target, attack: Attack) -> None:
        if not (self.owns(attack) and isinstance(victim, Monster)) or attack.cause == self.name:
            return
        self._charge += attack.damage
        if self._charge >= self.full_charge:
            self._charge = 0
            self._discharge(victim)

    def _discharge(self, first: Monster) -> None:
        chain = [first]
        for _ in range(3):
            near = monsters_near(self.match, chain[-1].origin, self.leap)
            if following := next((each for each in near if each not in chain), None):
                self.match.host.entities.emit(ARC, Arc(following.origin), chain[-1].origin)
                chain.append(following)
        for monster in chain:
            monster.hurt(Attack(self.player, self.name, 22), ZERO)


UPGRADES = Spread, Pierce, Ricochet, Frost, Lightning
