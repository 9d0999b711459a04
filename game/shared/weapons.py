"""The weapons' figures. A client needs them to predict its own shots."""

from typing import NamedTuple

from engine.api import UserError, ticks

WEAPON_NUMBERS = range(1, 8)  # each is a bit of one byte
SWITCH_TIME = ticks(0.15)


class Weapon(NamedTuple):
    """A weapon's figures. The server and the client each register the same one."""

    name: str  # for `weapon NAME`; its sprite is weapon_NAME and its sound fire_NAME
    number: int
    title: str
    reload: int  # ticks between shots
    ammo: int  # in one pick-up
    max_ammo: int
    damage: int
    speed: float = 0  # of its projectile, in units a second
    splash: float = 0  # the radius of its blast, in units


ROCKETS = Weapon("rocket", 1, "Rocket launcher", ticks(0.8), 15, 50, 100, speed=1000, splash=120)
NAILS = Weapon("nail", 2, "Nailgun", ticks(0.1), 60, 200, 12, speed=1000)
GRENADES = Weapon("grenade", 3, "Grenade launcher", ticks(0.7), 8, 30, 100, speed=620, splash=140)
RAILGUN = Weapon("rail", 4, "Railgun", ticks(1.4), 6, 20, 90)


def add_weapon(table: dict[int, Weapon], weapon: Weapon) -> None:
    """Add a weapon to a registry's table. Raises UserError for a bad figure, or for a clash."""
    figures = weapon.reload, weapon.ammo, weapon.max_ammo
    if weapon.number not in WEAPON_NUMBERS or not all(0 < each < 256 for each in figures):
        raise UserError(f"the weapon {weapon.name} needs a number to 7, and reload and ammo to 255")
    for other in table.values():
        if other.number == weapon.number or other.name == weapon.name:
            raise UserError(f"the weapon {weapon.name} ({weapon.number}) clashes with {other.name}")
    table[weapon.number] = weapon
