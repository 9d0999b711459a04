"""Nails: rockets with no splash, ten a second, and still two messages each.

A nail is spawned without `fire`, so it has no launch event. A client knows from the start tick
whether a nail has just been fired, and then plays the sound itself.
"""

from game.registry import GameRegistry
from game.shared.messages import NAIL
from game.shared.weapons import NAILS
from game.weapons.rocket import Rocket


class Nail(Rocket):
    type = NAIL


def register(registry: GameRegistry) -> None:
    registry.entity_type(NAIL)
    registry.weapon(NAILS, lambda shooter: Nail(shooter, NAILS).spawn())
