"""The game module: what main.py hands to the engine."""

from engine.api import MAX_CLIENTS, Cvars, GameHost, MapError, Override, World
from game import settings
from game.bots import joining, tournament, training
from game.commands import chat, cheats, teams, voting
from game.entities import doors, flags, items, panes, props, solids
from game.entry_points import RunningMatch
from game.map_checks import NO_SPAWN, check_objects, spawn_warnings
from game.mode import Mode
from game.modes import (
    capture_the_flag,
    king_of_the_hill,
    last_one_standing,
    survival,
    winner_stays_on,
)
from game.mutators import shots, weapons
from game.players import absences, spawning, stats, summary
from game.registry import GameRegistry
from game.shared import configstrings as cs
from game.shared.messages import CORPSE, LAUNCH
from game.shared.modes import FREE_FOR_ALL, TEAM_DEATHMATCH
from game.weapons import grenade, nail, rail, rocket


class Module:
    """The GameModule contract of engine/api/game.py. It lasts from start-up to exit."""

    def __init__(self) -> None:
        self.registry = GameRegistry()

    @property
    def map_classes(self) -> set[str]:
        return {*self.registry.map_classes, "boost", "teleporter"}

    def check(self, world: World, cvars: Cvars, cheats: bool) -> None:
        """Raise MapError for a map that cannot be played, before the running match is touched."""
        level = world.level
        catalogue = self.registry.catalogue
        gametype = catalogue.gametype(cvars.upcoming("g_gametype"))
        catalogue.check_mutators(cvars.upcoming("g_mutators"), gametype)
        if not (level.find("spawn") or cheats):
            raise MapError(f"{level.path.name}: {NO_SPAWN}; add one, or look round with devmap")
        check_objects(world, self.registry)
        if level.find("spawn"):
            self.registry.modes[gametype].check(level)

    def warnings(self, world: World) -> list[str]:
        return list(spawn_warnings(world, self.registry))

    def start(self, host: GameHost) -> RunningMatch:
        if not host.world.level.find("spawn"):  # it is there to be looked at, and may have no flags
            host.cvars.override(Override.MAP, {"g_gametype": str(FREE_FOR_ALL.number)})
        return RunningMatch(host, self.registry)


def load() -> Module:
    """Register all of the game's own content. Mods add theirs afterwards."""
    module = Module()
    registry = module.registry
    registry.cvar(*settings.CVARS)
    registry.configstring("the engine's and the game's fixed indexes", 0, cs.CS_PLAYERS)
    registry.configstring("the players", cs.CS_PLAYERS, MAX_CLIENTS)
    registry.configstring("the game's own", cs.CS_MATCH, cs.CS_MODS - cs.CS_MATCH)
    registry.event_type(LAUNCH)
    registry.entity_type(CORPSE)
    for part in (stats, spawning, rocket, nail, grenade, rail, items, flags, props, panes, doors):
        part.register(registry)
    for hooks in (summary.Summariser, absences.Absences, absences.WinShares):
        registry.hooks(hooks)
    registry.system(solids.RouteBarriers)
    # The match menu offers the modes in this order. Deathmatch is what Mode does by itself.
    registry.mode(FREE_FOR_ALL, Mode)
    winner_stays_on.register(registry)
    registry.mode(TEAM_DEATHMATCH, Mode)
    for part in (capture_the_flag, king_of_the_hill, last_one_standing, survival):
        part.register(registry)
    for part in (weapons, shots):  # the mutators
        part.register(registry)
    for part in (teams, chat, cheats, voting, joining, training, tournament):
        part.register(registry)
    return module
