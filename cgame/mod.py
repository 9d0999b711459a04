"""What a mod may import from cgame. docs/modding.md lists which members of each are public."""

from cgame.clock import Moment
from cgame.effects.explosion import Explosion
from cgame.projectile import Projectile
from cgame.registry import CgameRegistry
from cgame.solids import ClientSolid
from cgame.view import ClientEntity, DrawMask, Layer, Part, View

__all__ = [
    "CgameRegistry",
    "ClientEntity",
    "ClientSolid",
    "DrawMask",
    "Explosion",
    "Layer",
    "Moment",
    "Part",
    "Projectile",
    "View",
]
