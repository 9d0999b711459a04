"""Pick-ups: their message, and the figures by which a client predicts taking one."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.api import Byte, EntityType, EventType, Nothing, Point, Stat
from game.shared import stats
from game.shared.weapons import Weapon

PICKUP_RANGE = 30  # units, centre to centre
MAX_HEALTH = MAX_ARMOR = 100


class ItemKind(NamedTuple):
    """A kind of pick-up. The server and the client each register the same one."""

    name: str  # also the name of its sprite
    number: int
    title: str
    sound: str  # the name of the sound of taking it
    respawn: float  # seconds
    fills: tuple[Stat[int], int] | None = None  # a player with this stat this high leaves it


# The pick-up of health
HEALTH = ItemKind("health", 1, "Health", "pickup_health", 20, (stats.HEALTH, MAX_HEALTH))
# The pick-up of armour
ARMOR = ItemKind("armor", 2, "Armour", "pickup_armor", 25, (stats.ARMOR, MAX_ARMOR))
AMMO = ItemKind("ammo", 3, "Ammo", "pickup_ammo", 15)  # the pick-up of ammo for every weapon
QUAD = ItemKind("quad", 4, "Quad damage", "pickup_quad", 90)  # the pick-up of quad damage


def weapon_item(weapon: Weapon) -> ItemKind:
    """The kind of pick-up that gives a weapon."""
    return ItemKind(f"weapon_{weapon.name}", 128 + weapon.number, weapon.title, "pickup_weapon", 5)


@dataclass(frozen=True)
class ItemUpdate:
    kind: Byte
    origin: Point
    available: bool
    guarded: bool = False  # a hook decides who may take it, so a client cannot predict that


@dataclass(frozen=True)
class Pickup:
    """The event of a player taking an item."""

    kind: Byte
    slot: Byte
    predicted: bool  # the taker has `cg_predictItems` on, so its client has shown this already


# Items seldom change, so it costs less to send all of them than to add and remove them at corners.
ITEM = EntityType("item", 7, ItemUpdate, Nothing, no_cull=True)
PICKUP = EventType("pickup", 4, Pickup)
