"""Survival: the players together, against fifteen waves of drones, with an upgrade after each.

run.py is the mode. It plans each wave with waves.py, and has offers.py offer the upgrades.
"""

from game.mod import GameRegistry
from game.modes.survival import run, upgrades
from game.shared.modes import drones


def register(registry: GameRegistry) -> None:
    for entity in (drones.DRONE, drones.BOLT, drones.SHELL, drones.LASER):
        registry.entity_type(entity)
    run.register(registry)
    upgrades.register(registry)
