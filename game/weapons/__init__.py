"""The four weapons, each of which replicates its shot in a different way. Read rocket.py first."""

from game.registry import GameRegistry
from game.shared.messages import LAUNCH
from game.weapons import grenade, nail, rail, rocket


def register(registry: GameRegistry) -> None:
    registry.event_type(LAUNCH)
    for weapon in (rocket, nail, grenade, rail):
        weapon.register(registry)
