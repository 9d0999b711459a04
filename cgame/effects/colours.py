"""The colours that effects, lights and the HUD share."""

from engine.api import Colour, theme

FIRE: Colour = (255, 128, 44)
QUAD: Colour = (70, 130, 255)
TELEPORT: Colour = (190, 130, 255)
BOOST: Colour = (90, 235, 255)
GOLD: Colour = theme.GOLD

# By the item's name. A weapon's colour is also that of its muzzle flash.
_ITEMS: dict[str, Colour] = {
    "health": (90, 235, 130),
    "armor": GOLD,
    "ammo": (214, 190, 130),
    "quad": QUAD,
    "weapon_rocket": (255, 150, 60),
    "weapon_nail": (255, 220, 90),
    "weapon_grenade": (130, 235, 90),
    "weapon_rail": BOOST,
}


def item_colour(name: str) -> Colour:
    return _ITEMS.get(name, GOLD)
