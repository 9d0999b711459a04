"""Survival on a client: the drones and their attacks, the offer of upgrades, and the run's HUD."""

from cgame.mod import CgameRegistry
from cgame.modes.survival import attacks, drones, upgrades
from cgame.modes.survival.hud import Banner, Build, StragglerArrows
from cgame.modes.survival.offer import Offer
from game.shared.modes import SURVIVAL
from game.shared.modes.survival import OFFERS


def register(registry: CgameRegistry) -> None:
    for file in (drones, attacks, upgrades):
        file.register(registry)
    registry.stat(OFFERS)
    registry.mode(SURVIVAL, StragglerArrows, Build, Banner, Offer)
