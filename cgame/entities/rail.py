"""A rail's trail."""

from cgame.registry import CgameRegistry
from game.shared.messages import RAIL
from game.shared.weapons import RAILGUN


def register(registry: CgameRegistry) -> None:
    registry.event_type(RAIL, lambda view, message, origin, tick: None)
    registry.weapon(RAILGUN)
