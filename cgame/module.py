"""The cgame module: what main.py hands to the engine."""

from cgame import aiming, classic, effects, entities, hud, settings
from cgame.registry import CgameRegistry
from cgame.view import View
from engine.api import CgameHost
from game.shared.stats import STATS


class Module:
    def __init__(self) -> None:
        self.registry = CgameRegistry()

    def start(self, host: CgameHost) -> View:
        return View(host, self.registry)


def load() -> Module:
    module = Module()
    registry = module.registry
    registry.cvar(*settings.CVARS)
    for stat in STATS:
        registry.stat(stat)
    for part in (aiming, entities, effects, hud, classic):
        part.register(registry)
    return module
