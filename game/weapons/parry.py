"""Parrying: a dash turns a rocket back.

The rocket is destroyed and a new one is spawned, so that each is still two messages.
"""

from dataclasses import replace
from typing import TypeGuard

from engine.api import Vec, snap
from game.match import Avatar, GameEntity
from game.shared.messages import CueKind
from game.shared.rocket import ROCKET
from game.weapons.rocket import Rocket


def can_be_parried(shot: GameEntity) -> TypeGuard[Rocket]:
    """A nail cannot, nor can a mod's projectile of another type, though each is a Rocket."""
    return isinstance(shot, Rocket) and shot.type is ROCKET


def parry(dasher: Avatar, rocket: Rocket, point: Vec) -> None:
    """Replace a rocket with one of the dasher's, which is aimed at its shooter and is no weaker."""
    rocket.origin = snap(point)
    rocket.destroy()
    rocket.removal = replace(rocket.removal, parried=True)
    aim = (rocket.shooter.origin - dasher.origin).normalized() or -rocket.velocity.normalized()
    send_back(dasher, aim, rocket.attack.damage)


def send_back(dasher: Avatar, aim: Vec, damage: float) -> None:
    turned = Rocket(dasher, aim=aim)
    turned.attack = turned.attack._replace(damage=max(turned.attack.damage, damage))
    turned.spawn()
    dasher.player.parries += dasher.match.scoring
    dasher.cue(CueKind.PARRY)
    dasher.match.hooks.parried(dasher, turned)
