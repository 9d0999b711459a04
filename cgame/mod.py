"""What a mod may import from cgame. docs/modding.md lists which members of each are public."""

from cgame.clock import Moment
from cgame.effects.explosion import Explosion
from cgame.effects.ring import sparkle
from cgame.hud.arrows import draw_arrow
from cgame.monster import ClientMonster
from cgame.projectile import Projectile
from cgame.registry import CgameRegistry
from cgame.solids import ClientSolid
from cgame.view import ClientEntity, DrawMask, HudPlace, Layer, Part, View
from game.shared.flight import Flight
from game.shared.rocket import Impact

__all__ = [
    "CgameRegistry",
    "ClientEntity",
    "ClientMonster",
    "ClientSolid",
    "DrawMask",
    "Explosion",
    "Flight",
    "HudPlace",
    "Impact",
    "Layer",
    "Moment",
    "Part",
    "Projectile",
    "View",
    "draw_arrow",
    "sparkle",
]
