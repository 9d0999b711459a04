"""What a mod may import from cgame. docs/reference.md lists the public members of each."""

from cgame.camera import ScreenProjection
from cgame.clock import Moment, Schedule
from cgame.effects.explosion import Explosion
from cgame.effects.ring import sparkle
from cgame.entities.bodies import ClientMonster
from cgame.entities.grenade import ClientGrenade
from cgame.entities.player import ClientPlayer
from cgame.entities.rocket import ClientRocket
from cgame.hud.arrows import draw_arrow
from cgame.projectile import Projectile
from cgame.registry import CgameRegistry
from cgame.solids import ClientSolid
from cgame.view import ClientEntity, DrawMask, HudPlace, Layer, Part, Shot, View
from game.shared.configstrings import PlayerInfo
from game.shared.flight import Flight
from game.shared.rocket import Impact

__all__ = [
    "CgameRegistry",
    "ClientEntity",
    "ClientGrenade",
    "ClientMonster",
    "ClientPlayer",
    "ClientRocket",
    "ClientSolid",
    "DrawMask",
    "Explosion",
    "Flight",
    "HudPlace",
    "Impact",
    "Layer",
    "Moment",
    "Part",
    "PlayerInfo",
    "Projectile",
    "Schedule",
    "ScreenProjection",
    "Shot",
    "View",
    "draw_arrow",
    "sparkle",
]
