"""cgame's registry: all of its content is put here, by the game itself and by mods alike."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cgame.shots import Shot
from cgame.view import ClientEntity, Part, View
from engine.api import EntityType, EventType, Registry, Stat, UserError, Vec
from game.shared.items import ItemKind, weapon_item
from game.shared.weapons import Weapon, add_weapon

M = TypeVar("M")


class CgameRegistry(Registry["View"]):
    def __init__(self) -> None:
        super().__init__()
        self.entity_classes: dict[EntityType[Any, Any], Callable[[View], ClientEntity]] = {}
        self.event_handlers: dict[EventType[Any], Callable[[View, Any, Vec, int], None]] = {}
        self.server_commands: dict[str, Callable[[View, Sequence[str]], None]] = {}
        self.weapons: dict[int, Weapon] = {}
        self.shot_predictors: dict[int, Callable[[View, Shot], None]] = {}
        self.items: dict[int, ItemKind] = {}
        self.parts: list[type[Part]] = []

    def entity_type(
        self, declared: EntityType[Any, Any], make: Callable[[View], ClientEntity]
    ) -> None:
        self.schema.add_entity(declared)
        self.entity_classes[declared] = make

    def event_type(
        self, declared: EventType[M], handle: Callable[[View, M, Vec, int], None]
    ) -> None:
        """`handle` is given the message, the origin and the tick."""
        self.schema.add_event(declared)
        self.event_handlers[declared] = handle

    def stat(self, stat: Stat[Any]) -> None:
        self.schema.add_stat(stat)

    def server_command(self, name: str, handle: Callable[[View, Sequence[str]], None]) -> None:
        """`handle` is given the arguments after the name. It must trust nothing about them."""
        if name in self.server_commands:
            raise UserError(f"the server command {name} is registered twice")
        self.server_commands[name] = handle

    def weapon(self, weapon: Weapon, predict: Callable[[View, Shot], None] | None = None) -> None:
        """`predict` shows one's own shot at once. Without it, that waits for the server."""
        add_weapon(self.weapons, weapon)
        self.item(weapon_item(weapon))
        if predict:
            self.shot_predictors[weapon.number] = predict

    def item(self, kind: ItemKind) -> None:
        self.items[kind.number] = kind

    def part(self, part: type[Part]) -> None:
        """A HUD element, or anything else that each view has one of. They draw in this order."""
        self.parts.append(part)
