"""The weapons' figures. A client needs them to predict its own shots."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from engine.api import MAX_SPEED, UserError, clamp, decode_info, encode_info, leading_number, ticks

WEAPON_NUMBERS = range(1, 17)  # 5 to 16 are kept for mods
SWITCH_TIME = ticks(0.15)
SHOT_RADIUS = 3  # units, against players and props; against walls a shot is a point
SELF_DAMAGE = 0.4  # the share of their own blast that hurts a player; its push is not reduced
MAX_RELOAD = 255  # ticks, as it is sent in a byte
# The figures that `Match.retune` can change, and the range of each:
TUNABLE = MappingProxyType(
    {
        "reload": (1, 255),
        "ammo": (1, 255),
        "max_ammo": (1, 255),
        "damage": (0, 10_000),
        "speed": (1, MAX_SPEED),
        "splash": (0, 1000),
        "bounces": (0, 8),
        "alt_reload": (0, 255),
        "alt_ammo": (0, 255),
    }
)


class Weapon(NamedTuple):
    """A weapon's figures. The server and the client each register the same one."""

    name: str  # for `weapon NAME`; its sprite is weapon_NAME and its sound fire_NAME
    number: int
    title: str
    reload: int  # ticks between shots
    ammo: int  # in one pick-up
    max_ammo: int
    damage: int  # of a direct hit
    speed: float = 0  # of its projectile, in units a second
    splash: float = 0  # the radius of its blast, in units
    bounces: int = 0  # off walls, for a rocket, a nail or a rail
    alt_reload: int = 0  # ticks after its other shot, which `+alt` fires; with 0 it has none
    alt_ammo: int = 1  # rounds that the other shot takes

    def numbered(self, number: int) -> "Weapon":
        """With the number that the engine, or a server, has given it."""
        return self if number == self.number else self._replace(number=number)


# The rocket launcher
ROCKETS = Weapon("rocket", 1, "Rocket launcher", ticks(0.8), 15, 50, 100, speed=1000, splash=120)
NAILS = Weapon("nail", 2, "Nailgun", ticks(0.1), 60, 200, 26, speed=1750)  # the nailgun
# The grenade launcher
GRENADES = Weapon("grenade", 3, "Grenade launcher", ticks(0.7), 8, 30, 120, speed=760, splash=140)
RAILGUN = Weapon("rail", 4, "Railgun", ticks(1.4), 6, 20, 90)  # the railgun


def write_tuning(figures: Mapping[str, float]) -> str:
    """A weapon's changed figures, as its configstring. Raises UserError for a bad one."""
    for name, value in figures.items():
        if name not in TUNABLE:
            raise UserError(f"a weapon has no figure {name}: it has {', '.join(TUNABLE)}")
        low, high = TUNABLE[name]
        if not low <= value <= high:
            raise UserError(f"a weapon's {name} is from {low} to {high}, not {value}")
    return encode_info({name: str(round(value)) for name, value in figures.items()})


def read_tuning(weapon: Weapon, text: str) -> Weapon:
    """The weapon with the figures of its configstring. Server and client both play by this."""
    figures: dict[str, Any] = {
        name: int(clamp(leading_number(value), *TUNABLE[name]))
        for name, value in decode_info(text).items()
        if name in TUNABLE
    }
    return weapon._replace(**figures) if figures else weapon


def add_weapon(table: dict[int, Weapon], weapon: Weapon) -> None:
    """Add a weapon to a registry's table. Raises UserError for a bad figure, or for a clash."""
    figures = weapon.reload, weapon.ammo, weapon.max_ammo
    if weapon.number not in WEAPON_NUMBERS or not all(0 < each < 256 for each in figures):
        raise UserError(f"the weapon {weapon.name} needs a number to 16, reload and ammo to 255")
    if not (0 <= weapon.alt_reload < 256 and 0 <= weapon.alt_ammo < 256):
        raise UserError(f"the weapon {weapon.name} needs an alt_reload and an alt_ammo to 255")
    if not 0 <= weapon.speed <= MAX_SPEED:
        raise UserError(f"the weapon {weapon.name} needs a speed of at most {MAX_SPEED:.0f}")
    for other in table.values():
        if other.number == weapon.number or other.name == weapon.name:
            raise UserError(f"the weapon {weapon.name} ({weapon.number}) clashes with {other.name}")
    table[weapon.number] = weapon
