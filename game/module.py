"""The game module: what main.py hands to the engine."""

from engine.api import MAX_CLIENTS, Cvars, GameHost, World
from game import avatar, bots, chat, cheats, items, props, settings, spawns, teams, voting, weapons
from game.map_check import check_map
from game.match import Match
from game.modes import deathmatch, flags, winner_stays_on
from game.registry import GameRegistry
from game.shared import configstrings as cs
from game.stats import register as register_stats


class Module:
    def __init__(self) -> None:
        self.registry = GameRegistry()

    def check(self, world: World, cvars: Cvars) -> None:
        mode = self.registry.modes[int(cvars.upcoming(settings.GAMETYPE.name))]
        check_map(world, mode, self.registry)

    def start(self, host: GameHost) -> Match:
        return Match(host, self.registry)


def load() -> Module:
    module = Module()
    registry = module.registry
    registry.cvar(*settings.CVARS)
    registry.configstring("the engine's and the game's fixed indexes", 0, cs.CS_PLAYERS)
    registry.configstring("the players", cs.CS_PLAYERS, MAX_CLIENTS)
    registry.configstring("the game's own", cs.CS_MATCH, cs.CS_MODS - cs.CS_MATCH)
    register_stats(registry)
    for part in (avatar, spawns, weapons, items, props, deathmatch, flags, winner_stays_on):
        part.register(registry)
    for part in (teams, chat, cheats, voting, bots):
        part.register(registry)
    return module
