"""The game module: what main.py hands to the engine."""

from engine.api import MAX_CLIENTS, Cvars, GameHost, MapError, MapObject, UserError, World
from game import (
    bots,
    chat,
    cheats,
    combat,
    doors,
    items,
    panes,
    props,
    settings,
    spawning,
    stats,
    teams,
    voting,
    weapons,
)
from game.entry_points import RunningMatch
from game.modes import capture_the_flag, deathmatch, winner_stays_on
from game.registry import GameRegistry, MapClass
from game.shared import configstrings as cs
from game.shared.pads import read_pads

MAX_NUDGE = 32  # units that a map's object may be moved, to get it clear of a wall


class Module:
    """The GameModule contract of engine/api/game.py. It lasts from start-up to exit."""

    def __init__(self) -> None:
        self.registry = GameRegistry()

    @property
    def map_classes(self) -> set[str]:
        return {*self.registry.map_classes, "boost", "teleporter"}

    def check(self, world: World, cvars: Cvars) -> None:
        """Raise MapError for a map that cannot be played, before the running match is touched."""
        mode = self.registry.modes[int(cvars.upcoming(settings.GAMETYPE.name))]
        level = world.level
        if not level.find("spawn"):
            raise MapError(f"{level.path.name}: there is no object of the class spawn")
        for placed in level.objects:
            if map_class := self.registry.map_classes.get(placed.kind):
                try:
                    _check_object(world, placed, map_class)
                except UserError as error:
                    raise MapError(f"{level.path.name}: {placed} {error}") from None
        read_pads(level)
        mode.check(level)

    def start(self, host: GameHost) -> RunningMatch:
        return RunningMatch(host, self.registry)


def _check_object(world: World, placed: MapObject, map_class: MapClass) -> None:
    origin, size = placed.origin, world.level.size
    if not (0 <= origin.x <= size.x and 0 <= origin.y <= size.y):
        raise UserError("is outside the map")
    if world.collision.blocked(origin):
        raise UserError("is inside a wall")
    clear = world.collision.push_out(origin, map_class.radius)
    if world.collision.trace(origin, clear) or (clear - origin).length > MAX_NUDGE:
        raise UserError("has no room between the walls")
    if map_class.check:
        map_class.check(placed)


def load() -> Module:
    """Register all of the game's own content. Mods add theirs afterwards."""
    module = Module()
    registry = module.registry
    registry.cvar(*settings.CVARS)
    registry.configstring("the engine's and the game's fixed indexes", 0, cs.CS_PLAYERS)
    registry.configstring("the players", cs.CS_PLAYERS, MAX_CLIENTS)
    registry.configstring("the game's own", cs.CS_MATCH, cs.CS_MODS - cs.CS_MATCH)
    for part in (stats, spawning, weapons, items, props, panes, doors, combat):
        part.register(registry)
    for part in (deathmatch, capture_the_flag, winner_stays_on):
        part.register(registry)
    for part in (teams, chat, cheats, voting, bots):
        part.register(registry)
    return module
