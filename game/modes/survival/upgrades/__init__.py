"""The game's own upgrades, in five families. A mod adds one just as these files do.

They combine because each acts on whatever its player owns: the nails that a kill throws will
pierce, and the rockets that a dash fires will split.
"""

from game.mod import GameRegistry
from game.modes.survival.upgrades import dash, gear, kills, nails, rockets
from game.shared.modes.drones import ARC, PATCH, SATELLITE, SHOCKWAVE, SMALL_ROCKET


def register(registry: GameRegistry) -> None:
    for entity in (SMALL_ROCKET, PATCH, SATELLITE):
        registry.entity_type(entity)
    for event in (ARC, SHOCKWAVE):
        registry.event_type(event)
    for family in (rockets, nails, dash, kills, gear):
        registry.upgrade(*family.UPGRADES)
