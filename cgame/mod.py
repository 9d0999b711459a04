"""The names of cgame that a mod may rely on. docs/modding.md says which of their members."""

from cgame.effects.explosion import Explosion
from cgame.entities.projectile import Projectile
from cgame.entity import ClientEntity, DrawMask, Layer
from cgame.moment import Moment
from cgame.part import Part
from cgame.registry import CgameRegistry
from cgame.view import View

__all__ = [
    "CgameRegistry",
    "ClientEntity",
    "DrawMask",
    "Explosion",
    "Layer",
    "Moment",
    "Part",
    "Projectile",
    "View",
]
