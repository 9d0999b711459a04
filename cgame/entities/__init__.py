"""The client's half of each entity type and event."""

from cgame.entities import bodies, flag, grenade, item, nail, player, rail, rocket
from cgame.registry import CgameRegistry


def register(registry: CgameRegistry) -> None:
    for kind in (player, rocket, nail, grenade, rail, item, flag, bodies):
        kind.register(registry)
