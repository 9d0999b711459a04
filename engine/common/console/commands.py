"""Declaring a command: its name, its arguments, and who may run it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from engine.common.console.language import Args
from engine.common.console.queue import Source
from engine.common.errors import UserError

T = TypeVar("T")


class Kind(Enum):
    LOCAL = "local only"
    PLAYER = "needs a player"
    SERVER = "server, no player"
    BOTH = "both ends"
    CONSOLE = "server console"

    @property
    def open_to_clients(self) -> bool:
        return self in (Kind.PLAYER, Kind.SERVER, Kind.BOTH)


@dataclass(frozen=True)
class Call:
    """One use of a command."""

    args: Args  # argument 0 is the command's name
    reply: Callable[[str], None]  # prints to whoever called
    source: Source
    slot: int | None = None  # on the server: the client who sent it
    seated: bool = False  # it came straight after `seat N`

    @property
    def seat(self) -> int:
        return self.source.seat

    def arg(self, index: int, default: str = "") -> str:
        return self.args[index] if index < len(self.args) else default

    def rest(self, index: int) -> str:
        return " ".join(self.args[index:])

    def number(self, index: int, low: float = -math.inf, high: float = math.inf) -> float:
        return parse_number(self.arg(index), low, high, self._naming(index))

    def integer(self, index: int, low: int, high: int) -> int:
        return int(parse_number(self.arg(index), low, high, self._naming(index), whole=True))

    def _naming(self, index: int) -> str:
        return f"argument {index} of {self.args[0]}"


def parse_number(text: str, low: float, high: float, name: str, whole: bool = False) -> float:
    try:
        value = float(text) if text.isascii() and "_" not in text else math.nan
    except ValueError:
        value = math.nan
    if not (math.isfinite(value) and low <= value <= high) or (whole and value % 1):
        limits = f" from {low:g} to {high:g}" if math.isfinite(low) else ""
        raise UserError(f'{name} takes a {"whole " * whole}number{limits}, not "{text[:40]}"')
    return value


@dataclass(frozen=True)
class Command(Generic[T]):
    """`usage` is also the rule: `NAME [TEAM] TEXT...` is needed, optional, any number of words.

    TAB completes the arguments MAP, CONFIG, DEMO, KEY, CVAR and COMMAND, and choices like `a|b`.
    """

    name: str
    usage: str
    help: str
    run: Callable[[T, Call], None]
    kind: Kind = Kind.LOCAL
    cheat: bool = False

    def check(self, call: Call) -> None:
        words = self.usage.split()
        needed = sum(not word.startswith("[") for word in words)
        most = math.inf if "..." in self.usage else len(words)
        if not needed <= len(call.args) - 1 <= most:
            raise UserError(f"usage: {self.name} {self.usage}".rstrip())


def command(
    synopsis: str, help: str, kind: Kind = Kind.LOCAL, cheat: bool = False
) -> Callable[[Callable[[T, Call], None]], Command[T]]:
    """Make a function a command. The synopsis is its name, then its usage."""
    name, _, usage = synopsis.partition(" ")
    return lambda run: Command(name, usage, help, run, kind, cheat)


@dataclass(frozen=True)
class Offered:
    """A command, with the way to find what it acts on, which may come and go with the match."""

    command: Command[Any]
    owner: str  # engine, cgame, game or ui
    target: Callable[[Call], Any]

    def run(self, call: Call) -> None:
        self.command.check(call)
        self.command.run(self.target(call), call)


class CommandTable:
    def __init__(self) -> None:
        self.by_name: dict[str, Offered] = {}

    def add(self, owner: str, commands: Iterable[Command[T]], target: Callable[[Call], T]) -> None:
        for each in commands:
            if taken := self.by_name.get(each.name.lower()):
                raise UserError(f"{owner}'s command {each.name} clashes with {taken.owner}'s")
            self.by_name[each.name.lower()] = Offered(each, owner, target)

    def find(self, name: str) -> Offered | None:
        return self.by_name.get(name.lower())
