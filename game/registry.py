"""game's registry: all of its content is put here, by the game itself and by mods alike."""

import inspect
import re
from collections.abc import Callable
from functools import partial
from math import isfinite
from numbers import Real
from typing import Any, NamedTuple, Protocol

from engine.api import (
    Cvar,
    CvarFlag,
    EntityType,
    EventType,
    MapObject,
    Stat,
    UserError,
    WrongResultError,
)
from game.arena.lag_compensation import ShapeHistory
from game.bot_api import BotFunction
from game.match import Avatar, Hooks, Match, Player, Target, Upgrade
from game.mode import Mode
from game.shared.catalogue import Catalogue, Gametype, Mutator
from game.shared.items import ItemKind, weapon_item
from game.shared.move_rules import MoveRuleRegistry
from game.shared.names import MAX_NAME
from game.shared.weapons import Weapon, add_weapon
from game.upgrade_checks import add_upgrade

StatReader = Callable[[Player], int | float | str]


class System(Protocol):
    """A part of the rules that is no entity, such as voting. Each match has one of each."""

    def think(self) -> None:
        """Called once a tick, before any entity thinks."""


class MapClass(NamedTuple):
    """How the objects of one class in a map, such as `crate`, are checked and spawned."""

    place: Callable[[Match, MapObject], None]
    radius: float  # units that it needs clear of walls
    check: Callable[[MapObject], object] | None  # raises UserError if its properties are wrong


class GameRegistry(MoveRuleRegistry[Match]):
    """It is filled before any match, and every match reads it."""

    def __init__(self) -> None:
        super().__init__()
        self.stats: dict[Stat[Any], StatReader] = {}
        self.weapons: dict[int, Weapon] = {}
        self.weapon_numbers: dict[str, int] = {}
        self.fire_functions: dict[int, Callable[[Avatar], None]] = {}
        self.items: dict[ItemKind, Callable[[Avatar], None]] = {}
        self.item_numbers: dict[str, int] = {}
        self.bots: dict[str, BotFunction] = {}
        self.map_classes: dict[str, MapClass] = {}
        self.catalogue = Catalogue()
        self.modes: dict[Gametype, type[Mode]] = {}
        self.mutators: dict[Mutator, Callable[[Match], Hooks]] = {}
        self.permanent_hooks: list[Callable[[Match], Hooks]] = []
        self.upgrades: dict[str, type[Upgrade]] = {}
        self.systems: list[Callable[[Match], System]] = []
        self.new_history: Callable[[Target], ShapeHistory] = lambda _: ShapeHistory()
        self.cvar(*_cvars_that_choose_from(self.catalogue))

    def entity_type(self, declared: EntityType[Any, Any]) -> None:
        """Declare a kind of entity, so that its messages can be sent."""
        self._add_entity_type(declared)

    def event_type(self, declared: EventType[Any]) -> None:
        """Declare a kind of event, so that it can be emitted."""
        self._add_event_type(declared)

    def stat(self, stat: Stat[Any], read: StatReader) -> None:
        """Add a stat. `read` gives a player's value, which is sent whenever it changes."""
        self._add_stat(stat)
        self.stats[stat] = _checked(stat, read) if self.mods else read

    def weapon(self, weapon: Weapon, fire: Callable[[Avatar], None]) -> None:
        """Add a weapon and its pick-up. `fire` makes the shot; ammo and reloading are seen to."""

        def add(number: int) -> None:
            numbered = weapon.numbered(number)
            add_weapon(self.weapons, numbered)
            self.weapon_numbers[weapon.name] = number
            self.fire_functions[number] = fire
            item = weapon_item(numbered)
            self._add_item(item, lambda avatar: avatar.give_weapon(numbered), item.number)

        self._claim("weapon", weapon.name, weapon.number, add)

    def item(self, kind: ItemKind, give: Callable[[Avatar], None]) -> None:
        """Add a kind of pick-up. `give` is called for the player who takes one."""
        self._claim("item", kind.name, kind.number, partial(self._add_item, kind, give))

    def _add_item(self, kind: ItemKind, give: Callable[[Avatar], None], number: int) -> None:
        if not 0 <= number <= 255 or kind.respawn < 0:
            raise UserError(f"the item {kind.name} needs a number to 255, and a respawn from 0")
        for other, its_number in self.item_numbers.items():
            if its_number == number or other == kind.name:
                raise UserError(f"the item {kind.name} ({number}) clashes with {other}")
        self.items[kind] = give
        self.item_numbers[kind.name] = number

    def map_object(
        self,
        kind: str,
        place: Callable[[Match, MapObject], None],
        radius: float = 0,
        check: Callable[[MapObject], object] | None = None,
    ) -> None:
        """Add a class of map object. When a match starts, `place` is called for each in the map.

        A map is refused if one has no room for `radius`, or if `check` raises UserError for it.
        """
        kind = kind.strip().lower()  # as the map loader gives it
        if kind in self.map_classes:
            raise UserError(f"the map object {kind} clashes with another of that name")
        self.map_classes[kind] = MapClass(place, radius, check)

    def mode(self, gametype: Gametype, rules: type[Mode]) -> None:
        """Add a mode, which `g_gametype` selects by its number, and the cvars of its limits."""
        if not isinstance(inspect.getattr_static(rules, "check"), classmethod | staticmethod):
            raise UserError(f"{rules.__name__}.check needs @classmethod, as it has no match")
        add = partial(self.catalogue.add_gametype, gametype)
        self._claim("mode", gametype.title, gametype.number, add)
        self.modes[gametype] = rules
        self.cvar(*(each.cvar for each in gametype.limits if each.cvar not in self.cvars))

    def mutator(self, mutator: Mutator, start: Callable[[Match], Hooks]) -> None:
        """Add a mutator. `start`, usually a class, is called for each match that has it on."""
        self.catalogue.add_mutator(mutator)
        self.mutators[mutator] = start

    def upgrade(self, *kinds: type[Upgrade]) -> None:
        """Add upgrades to those that survival offers."""
        for kind in kinds:
            add_upgrade(self.upgrades, kind)

    def hooks(self, start: Callable[[Match], Hooks]) -> None:
        """Add hooks that are on in every match."""
        self.permanent_hooks.append(start)

    def bot(self, name: str, think: BotFunction) -> None:
        """Add a bot that `addbot NAME` and `tournament` can play. `think` is called each tick."""
        if not re.fullmatch(f"[A-Za-z][A-Za-z0-9_]{{0,{MAX_NAME - 1}}}", name):
            raise UserError(f'the bot "{name}" needs a name of up to {MAX_NAME} of a-z, 0-9 and _')
        if name.lower() in self.bots:
            raise UserError(f"the bot {name} clashes with another of that name")
        self.bots[name.lower()] = think

    def system(self, start: Callable[[Match], System]) -> None:
        """Add a system. `start` is called for each new match, and its result thinks each tick."""
        self.systems.append(start)


def _checked(stat: Stat[Any], read: StatReader) -> StatReader:
    """A mod's reader, which is blamed for a value that could not be sent."""
    wanted = f"{'text' if stat.holds is str else 'a number'} for the stat {stat.name}"

    def checked(player: Player) -> int | float | str:
        value = read(player)
        is_number = isinstance(value, Real) and isfinite(value)
        if not (isinstance(value, str) if stat.holds is str else is_number):
            raise WrongResultError(read, value, wanted)
        return value

    return checked


def _cvars_that_choose_from(catalogue: Catalogue) -> tuple[Cvar, Cvar]:
    """These two accept whatever has been registered, so they cannot be constants."""
    flags = CvarFlag.SERVERINFO | CvarFlag.LATCH
    modes = "The mode, by its number: docs/playing.md lists them."
    mutators = "The names of the mutators, with spaces between."
    return (
        Cvar("g_gametype", "4", flags, "match", modes, choices=catalogue.gametypes.keys()),
        Cvar("g_mutators", "", flags, "match", mutators, on_change=catalogue.check_mutators),
    )
