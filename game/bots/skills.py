"""The five skill levels. Bots of different skill differ only in these figures."""

from types import MappingProxyType
from typing import NamedTuple

from game.shared.weapons import Weapon


class Skill(NamedTuple):
    reaction: float  # seconds from seeing an enemy to turning on them
    turn_rate: float  # degrees a second, at the most
    aim_error: float  # degrees: the standard deviation of a slow drift
    lead: float  # the share of an enemy's movement that it aims ahead by
    hesitation: float  # seconds that it may wait, once reloaded, to fire again
    pace: float  # the share of running speed
    strafe: float  # how hard it weaves in a fight, from 0 to 1
    dodge: float  # the chance that it notices a rocket or a grenade
    dash: float  # the chance that it dashes at a rocket that it has noticed; 0 never dashes
    sight: float  # the share of a view's width and height within which it sees
    # The rest are the same at every level. A named opponent has its own: see characters.py.
    favourite: Weapon | None = None  # it starts with this, and uses it while it has ammo
    fight_range: float = 0  # units that it keeps from an enemy; 0 is whatever suits its weapon
    greed: float = 1  # scales how far it goes for an item; above 1, it runs from a fight for one
    restless: bool = False  # it dashes whenever there is room


# fmt: off
SKILLS = MappingProxyType({
    #        reaction turn  error lead hesitation pace strafe dodge dash sight
    1: Skill(0.90,    150,  17.0, 0.0, 1.40,      0.65, 0.2,  0.00, 0.0, 0.70),
    2: Skill(0.60,    260,  11.0, 0.3, 0.70,      0.85, 0.5,  0.20, 0.0, 0.80),
    3: Skill(0.38,    400,   6.0, 0.6, 0.35,      1.00, 0.7,  0.50, 0.0, 0.90),
    4: Skill(0.26,    600,   3.5, 0.8, 0.12,      1.00, 0.9,  0.75, 0.3, 0.95),
    5: Skill(0.15,    900,   1.5, 1.0, 0.00,      1.00, 1.0,  1.00, 0.6, 1.00),
})
# fmt: on
