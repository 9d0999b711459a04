"""Nails: rockets with no splash, ten a second, and still two messages each.

They have no launch event. A client can tell a fresh nail by its start tick, and sounds it itself.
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
