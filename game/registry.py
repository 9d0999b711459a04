"""game's registry: all of its content is put here, by the game itself and by mods alike."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from engine.api import EntityType, EventType, MapObject, Registry, Stat, UserError
from game.shared.items import ItemKind, weapon_item
from game.shared.weapons import Weapon, add_weapon

if TYPE_CHECKING:
    from game.avatar import Avatar
    from game.match import Match
    from game.modes.mode import Mode
    from game.player import Player


class System(Protocol):
    """A part of the rules that lasts as long as the map, and thinks each tick."""

    def think(self) -> None: ...


class Placeable(NamedTuple):
    place: Callable[[Match, MapObject], None]
    radius: float  # units that it needs clear of walls
    check: Callable[[MapObject], object] | None  # raises UserError if its properties are wrong


class GameRegistry(Registry["Match"]):
    def __init__(self) -> None:
        super().__init__()
        self.stats: dict[Stat[Any], Callable[[Player], int | float | str]] = {}
        self.weapons: dict[int, Weapon] = {}
        self.triggers: dict[int, Callable[[Avatar], None]] = {}
        self.items: dict[ItemKind, Callable[[Avatar], None]] = {}
        self.placeables: dict[str, Placeable] = {}
        self.modes: dict[int, type[Mode]] = {}
        self.systems: list[Callable[[Match], System]] = []

    def entity_type(self, declared: EntityType[Any, Any]) -> None:
        self.schema.add_entity(declared)

    def event_type(self, declared: EventType[Any]) -> None:
        self.schema.add_event(declared)

    def stat(self, stat: Stat[Any], read: Callable[[Player], int | float | str]) -> None:
        self.schema.add_stat(stat)
        self.stats[stat] = read

    def weapon(self, weapon: Weapon, fire: Callable[[Avatar], None]) -> None:
        """`fire` is called once the shot has been paid for, in ammo and in time."""
        add_weapon(self.weapons, weapon)
        self.triggers[weapon.number] = fire
        self.item(weapon_item(weapon), lambda avatar: avatar.give_weapon(weapon))

    def item(self, kind: ItemKind, give: Callable[[Avatar], None]) -> None:
        for other in self.items:
            if other.number == kind.number or other.name == kind.name:
                raise UserError(f"the item {kind.name} ({kind.number}) clashes with {other.name}")
        self.items[kind] = give

    def map_object(
        self,
        kind: str,
        place: Callable[[Match, MapObject], None],
        radius: float = 0,
        check: Callable[[MapObject], object] | None = None,
    ) -> None:
        """Say what becomes of each object of this class in a map."""
        if kind in self.placeables:
            raise UserError(f"the map object {kind} is registered twice")
        self.placeables[kind] = Placeable(place, radius, check)

    def mode(self, mode: type[Mode]) -> None:
        self.modes[mode.gametype.number] = mode

    def system(self, start: Callable[[Match], System]) -> None:
        self.systems.append(start)
