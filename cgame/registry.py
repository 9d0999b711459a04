"""The tables of cgame's content. The game's own files and mods fill them by the same calls."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from cgame.prediction import Prediction
from cgame.view import ClientEntity, Part, Shot, View
from engine.api import EntityType, EventType, Stat, UserError, Vec
from game.shared.catalogue import Catalogue, Gametype, Mutator
from game.shared.items import ItemKind
from game.shared.move_rules import MoveRuleRegistry
from game.shared.weapons import Weapon, add_weapon

M = TypeVar("M")


class CgameRegistry(MoveRuleRegistry[View]):
    """Filled once, before any match, and then read by every view."""

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        super().__init__()
        self.entity_classes: dict[EntityType[Any, Any], Callable[[View], ClientEntity]] = {}
        self.event_handlers: dict[EventType[Any], Callable[[View, Any, Vec, int], None]] = {}
        self.server_commands: dict[str, Callable[[View, Sequence[str]], None]] = {}
        self.weapons: dict[int, Weapon] = {}
        self.shot_predictors: dict[str, Callable[[View, Shot], None]] = {}  # by weapon
        self.items: dict[int, ItemKind] = {}
        # Each with the mode or the mutator that it is for, if any:
        self.parts: list[tuple[type[Part], Gametype | Mutator | None]] = []
        self.catalogue = Catalogue(base=catalogue)
        self.prediction: type[Prediction] = Prediction  # each view makes one

    def entity_type(
        self, declared: EntityType[Any, Any], make: Callable[[View], ClientEntity]
    ) -> None:
        """`make`, usually a class, creates the client's half of each entity of this type."""
        self._add_entity_type(declared)
        self.entity_classes[declared] = make

    def event_type(
        self, declared: EventType[M], handle: Callable[[View, M, Vec, int], None]
    ) -> None:
        """For each such event, call `handle` with the view, the message, its origin and tick."""
        self._add_event_type(declared)
        self.event_handlers[declared] = handle

    def stat(self, stat: Stat[Any]) -> None:
        """Declare a stat that game sends, so that `host.stat` can read it."""
        self._add_stat(stat)

    def server_command(self, name: str, handle: Callable[[View, Sequence[str]], None]) -> None:
        """`handle` gets the arguments after the name. It must check them: they may be anything."""
        if name in self.server_commands:
            raise UserError(f"the server command {name} clashes with another of that name")
        self.server_commands[name] = handle

    def weapon(self, weapon: Weapon, predict: Callable[[View, Shot], None] | None = None) -> None:
        """Add a weapon, and the item that gives it.

        `predict` is called in the step that this client fires it, to show the shot. Without one,
        the shot shows when the server reports it.
        """

        def add(number: int) -> None:
            add_weapon(self.weapons, weapon.numbered(number))

        self._claim("weapon", weapon.name, weapon.number, add)
        self._require_assets(f"weapon_{weapon.name}", f"fire_{weapon.name}")
        if predict:
            self.shot_predictors[weapon.name] = predict

    def item(self, kind: ItemKind) -> None:
        """Add a kind of pick-up. It is drawn with the sprite of the same name."""
        self._require_assets(kind.name, kind.sound)

        def add(number: int) -> None:
            self.items[number] = kind

        self._claim("item", kind.name, kind.number, add)

    def part(self, part: type[Part]) -> None:
        """Give each view one instance of this class. Parts draw in the order they are added."""
        self.parts.append((part, None))

    def mode(self, gametype: Gametype, *parts: type[Part]) -> None:
        """Add parts of the HUD and the arena that a view has only in this mode."""
        add = partial(self.catalogue.add_gametype, gametype)
        self._claim("mode", gametype.title, gametype.number, add)
        self.parts += [(part, gametype) for part in parts]

    def mutator(self, mutator: Mutator, *parts: type[Part]) -> None:
        """Add parts that a view has only while this mutator is on."""
        self.catalogue.add_mutator(mutator)
        self.parts += [(part, mutator) for part in parts]
