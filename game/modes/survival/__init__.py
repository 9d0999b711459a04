"""Survival: the players together, against fifteen waves of drones, with an upgrade after each.

run.py is the mode. It plans each wave with waves.py, and has offers.py offer the upgrades.
"""

from game.mod import GameRegistry
from game.modes.survival import commands, upgrades
from game.modes.survival.run import Survival
from game.shared.modes import SURVIVAL, drones
from game.shared.modes.survival import SEED


def register(registry: GameRegistry) -> None:
    for entity in (drones.DRONE, drones.BOLT, drones.SHELL, drones.LASER):
        registry.entity_type(entity)
    registry.mode(SURVIVAL, Survival)
    registry.cvar(SEED)
    commands.register(registry)
    upgrades.register(registry)
