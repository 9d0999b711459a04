"""What a module declares before any match begins. A mod declares with the very same calls."""

from typing import Generic, TypeVar

from engine.common.configstrings import CONFIGSTRINGS
from engine.common.console.commands import Command
from engine.common.console.cvars import Cvar
from engine.common.errors import UserError
from engine.common.mod_names import ModNames
from engine.common.schema import Schema, Tuning

T = TypeVar("T")


class Registry(Generic[T]):
    """The declarations that the engine reads. Each module extends it with its own kinds.

    `T` is what the module's commands act on: the object that its `start` returns.
    """

    def __init__(self) -> None:
        self.cvars: list[Cvar] = []
        self.commands: list[Command[T]] = []
        self.mod_names = ModNames()
        self.schema = Schema(self.mod_names)
        self.mod_cvars: list[Cvar] = []  # those of `cvars` and `commands` that displace our own
        self.mod_commands: list[Command[T]] = []
        self._configstrings: dict[int, str] = {}

    def cvar(self, *cvars: Cvar) -> None:
        self.cvars += cvars
        self.mod_cvars += [it for it in cvars if self.mod_names.claim("cvar", it.name)]

    def command(self, *commands: Command[T]) -> None:
        self.commands += commands
        self.mod_commands += [it for it in commands if self.mod_names.claim("command", it.name)]

    def tuning(self, *figures: Tuning) -> None:
        self.schema.tuning.update(figures)

    def configstring(self, name: str, index: int, count: int = 1) -> None:
        """Claim indexes, so that two uses of one are refused at load."""
        for each in range(index, index + count):
            if not 0 <= each < CONFIGSTRINGS:
                raise UserError(f"the configstring {name} needs an index below {CONFIGSTRINGS}")
            if taken := self._configstrings.get(each):
                raise UserError(f"the configstring {name} ({each}) clashes with {taken}")
            self._configstrings[each] = name
