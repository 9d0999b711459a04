"""Which weapon suits a range, and whether it is safe to fire."""

import math
from types import MappingProxyType
from typing import NamedTuple

from engine.api import Vec, heading
from game.match import Avatar
from game.props import BARREL_SPLASH, Barrel
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.weapons import GRENADES, NAILS, RAILGUN, ROCKETS, Weapon

HABIT = 1.1  # the weapon in hand seems this much better, for a change takes time
FALL_OFF = 100  # units outside its range at which a weapon is half as good
LOOK = 320  # units along a shot within which something could harm its shooter
POINT_BLANK_HEALTH = 45  # with more, it will take some of its own blast to hit an enemy


class Handling(NamedTuple):
    near: float  # units: the range at which it is at its best
    far: float
    merit: float
    carry: float = 1  # its shot's mean speed, as a share of the first
    room: float = 0  # units that it needs ahead, besides its splash, for a shot that comes back

    def worth(self, distance: float) -> float:
        return self.merit / (1 + max(0, self.near - distance, distance - self.far) / FALL_OFF)


# fmt: off
_HANDLING = MappingProxyType({
    ROCKETS:  Handling(130, 380, 1.0),
    NAILS:    Handling(  0, 240, 1.15),
    GRENADES: Handling(170, 280, 1.2, carry=0.75, room=100),
    RAILGUN:  Handling(300, 900, 1.3),
})
# fmt: on


def handling(weapon: Weapon) -> Handling:
    """A mod's weapon is taken for a fair one at middle range."""
    return _HANDLING.get(weapon) or Handling(weapon.splash, 400, 1.0)


def in_hand(avatar: Avatar) -> Weapon:
    return avatar.match.registry.weapons[avatar.state.weapon]


def best_weapon(avatar: Avatar, distance: float) -> Weapon:
    held = in_hand(avatar)
    if avatar.state.owned == 1 << held.number:
        return held
    weapons = avatar.match.registry.weapons.values()
    return max(
        (each for each in weapons if avatar.state.can_fire(each.number)),
        key=lambda each: handling(each).worth(distance) * (HABIT if each is held else 1),
        default=held,
    )


def is_safe(avatar: Avatar, degrees: float) -> bool:
    """Whether a shot now would spare the shooter and its friends."""
    match, origin, weapon = avatar.match, avatar.origin, in_hand(avatar)
    end = origin + heading(degrees, LOOK)
    danger = weapon.splash and weapon.splash + PLAYER_RADIUS
    if wall := match.collision.trace(origin, end):
        end = wall.origin
    hits = match.targets.along(origin, end, avatar.player)
    impact = origin.interpolate_to(end, hits[0][0]) if hits else end
    if hits and isinstance(victim := hits[0][1], Avatar):
        if victim.player.is_ally(avatar.player):
            return False
        if avatar.health > POINT_BLANK_HEALTH and not avatar.quad:
            danger = 0
    else:
        danger += handling(weapon).room
    return math.dist(origin, impact) >= danger and not _lights_barrel(avatar, impact, weapon)


def _lights_barrel(avatar: Avatar, impact: Vec, weapon: Weapon) -> bool:
    near = avatar.match.targets.within(avatar.origin, BARREL_SPLASH + PLAYER_RADIUS)
    reach = max(weapon.splash, 2 * PLAYER_RADIUS)
    return any(isinstance(each, Barrel) and math.dist(each.origin, impact) < reach for each in near)
