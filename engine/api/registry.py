"""What a module declares before any match begins. A mod declares with the very same calls."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from engine.common.assets import SOUNDS, SPRITES
from engine.common.configstrings import CONFIGSTRINGS
from engine.common.console.commands import Command
from engine.common.console.cvars import Cvar
from engine.common.errors import UserError, mod_line
from engine.common.mod import Mod
from engine.common.mod_numbers import AUTO, MOD_NUMBERS, Claim
from engine.common.schema import EntityType, EventType, Schema, Stat, Tuning

T = TypeVar("T")


class Registry(Generic[T]):
    """The declarations that the engine reads. Each module extends it with its own kinds.

    `T` is what the module's commands act on: the object that its `start` returns.
    """

    def __init__(self) -> None:
        self.cvars: list[Cvar] = []
        self.commands: list[Command[T]] = []
        self.schema = Schema()
        self.mods: list[Mod] = []  # as they are loaded, so the last is the one that is registering
        self._configstrings: dict[int, str] = {}

    def cvar(self, *cvars: Cvar) -> None:
        """Declare cvars. This module can then read each of them as `cvars[CVAR]`."""
        for each in (each for each in cvars if each not in self.cvars):
            self._note_console_name(each.name)
            self.cvars.append(each)

    def command(self, *commands: Command[T]) -> None:
        """Add console commands, each made with the decorator `command`."""
        for each in commands:
            self._note_console_name(each.name)
        self.commands += commands

    def tuning(self, *figures: Tuning) -> None:
        """Declare constants that clients simulate with, and read with `host.tuning`."""
        self.schema.tuning.update(figures)

    def configstring(self, name: str, index: int, count: int = 1) -> None:
        """Claim `count` indexes in a row. A host's `index_of` gives the first, by this name."""
        add = partial(self._add_configstrings, name, count)
        self._claim("configstring", name, index, add, count)

    def _add_configstrings(self, name: str, count: int, index: int) -> None:
        for each in range(index, index + count):
            if not 0 <= each < CONFIGSTRINGS:
                raise UserError(f"the configstring {name} needs an index below {CONFIGSTRINGS}")
            if taken := self._configstrings.get(each):
                raise UserError(f"the configstring {name} ({each}) clashes with {taken}")
            self._configstrings[each] = name

    def shared_mods(self) -> dict[str, str]:
        """The titles of the mods that a server and its clients must both have, by checksum."""
        return {mod.checksum: mod.title for mod in self.mods if mod.is_for_both_ends}

    def _note_console_name(self, name: str) -> None:
        if self.mods:
            self.mods[-1].console_names[name.lower()] = mod_line()

    def _claim(
        self, kind: str, name: str, number: int, add: Callable[[int], None], span: int = 1
    ) -> None:
        """Call `add` with a declaration's number: now, or for AUTO once every mod has loaded."""
        if number != AUTO or not self.mods:
            add(number)
        if self.mods:
            numbers = MOD_NUMBERS[kind]
            if number != AUTO and number not in numbers:
                wanted = f"a number from {numbers[0]} to {numbers[-1]}"
                raise UserError(f"the {kind} {name} ({number}) needs {wanted}")
            self.mods[-1].claims.append(Claim(kind, name, number, span, add, mod_line()))

    def _add_entity_type(self, declared: EntityType[Any, Any]) -> None:
        self._claim(
            "entity type", declared.name, declared.number, partial(self.schema.add_entity, declared)
        )

    def _add_event_type(self, declared: EventType[Any]) -> None:
        add = partial(self.schema.add_event, declared)
        self._claim("event", declared.name, declared.number, add)

    def _add_stat(self, stat: Stat[Any]) -> None:
        add = partial(self.schema.add_stat, stat)
        self._claim("stat", stat.name, stat.index, add, len(stat.indexes))

    def _require_assets(self, sprite: str, sound: str) -> None:
        """Refuse a mod now for a file that would be missed only in mid-match."""
        if self.mods:
            SPRITES.find(sprite, self.mods[-1].assets)
            SOUNDS.find(sound, self.mods[-1].assets)
