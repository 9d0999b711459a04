"""Declaring a command: its name, its arguments, and who may run it. And the table of them all."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from engine.common.console.language import Args
from engine.common.console.queue import Source
from engine.common.errors import UserError
from engine.common.mod import Mod

T = TypeVar("T")


class Kind(Enum):
    """Where a command runs, and who may run it. docs/console.md has the full table."""

    LOCAL = "local only"  # runs where it is typed, as `exec` does
    PLAYER = "needs a player"  # runs on the server, for the player who sent it: `team`
    SERVER = "server, no player"  # runs on the server, for a player or its console: `status`
    BOTH = "both ends"  # runs where it is typed, or on the server after `cmd`: `version`
    CONSOLE = "server console"  # runs only at the server's own console, or by rcon: `addbot`

    @property
    def open_to_clients(self) -> bool:
        """Whether a server runs this kind of command when a client sends it."""
        return self in (Kind.PLAYER, Kind.SERVER, Kind.BOTH)


@dataclass(frozen=True)
class Call:
    """One use of a command: its arguments, who sent it, and the way to answer them."""

    args: Args  # argument 0 is the command's name
    reply: Callable[[str], None]  # prints to whoever called
    source: Source
    slot: int | None = None  # on the server: the client who sent it
    seated: bool = False  # whether the line began with `seat N`

    @property
    def seat(self) -> int:
        """The seat that it was typed at, from 1."""
        return self.source.seat

    def arg(self, index: int, default: str = "") -> str:
        """One argument, or `default` if there are too few."""
        return self.args[index] if index < len(self.args) else default

    def rest(self, index: int) -> str:
        """The arguments from `index` on, joined by spaces."""
        return " ".join(self.args[index:])

    def number(self, index: int, low: float = -math.inf, high: float = math.inf) -> float:
        """An argument as a number. Anything else, or one out of range, raises UserError."""
        return parse_number(self.arg(index), low, high, self._argument_name(index))

    def integer(self, index: int, low: int, high: int) -> int:
        """As `number`, for a whole number."""
        return int(parse_number(self.arg(index), low, high, self._argument_name(index), whole=True))

    def _argument_name(self, index: int) -> str:
        return f"argument {index} of {self.args[0]}"


def parse_number(text: str, low: float, high: float, name: str, whole: bool = False) -> float:
    """Read a finite number from `low` to `high`, or raise a UserError that mentions `name`."""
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
    """A console command. `run` is given the object that it acts on, of type T, and the call.

    `usage` is shown as help, and is also checked. In `NAME [TEAM] TEXT...`, NAME is required, TEAM
    is optional, and TEXT is any number of words.

    TAB completes the arguments MAP, MOD, CONFIG, DEMO, CAPTURE, KEY, CVAR and COMMAND, and choices
    like `a|b`.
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
    """A decorator that makes a function a command. `synopsis` is its name, then its usage."""
    name, _, usage = synopsis.partition(" ")
    return lambda run: Command(name, usage, help, run, kind, cheat)


@dataclass(frozen=True)
class RegisteredCommand:
    """A command in the table, with the module that added it.

    `target` finds the object that the command acts on. It is looked up at each call, because an
    object such as a seat's cgame lasts only for one map.
    """

    command: Command[Any]
    owner: str  # engine, cgame, game or ui
    target: Callable[[Call], Any]

    def run(self, call: Call) -> None:
        self.command.check(call)
        self.command.run(self.target(call), call)


class ConsoleNames:
    """The names that cvars and commands have taken. Both are typed alike, so no two may share one.

    The engine declares its own after the mods have loaded, so a mod's clash is found only here.
    """

    def __init__(self) -> None:
        self.mods: Sequence[Mod] = ()
        self._taken: set[str] = set()

    def take(self, name: str) -> None:
        key = name.lower()
        if key in self._taken:
            clash = f"the name {name} clashes with another cvar or command"
            for mod in reversed(self.mods):
                if key in mod.console_names:
                    raise mod.refusal(f"{clash} ({mod.console_names[key]})")
            raise UserError(clash)
        self._taken.add(key)

    def release(self, name: str) -> None:
        self._taken.discard(name.lower())


class CommandTable:
    """The commands of the engine and all the modules, by their names in lower case."""

    def __init__(self, names: ConsoleNames) -> None:
        self._names = names
        self.by_name: dict[str, RegisteredCommand] = {}
        self._targets: dict[str, Callable[[Call], Any]] = {}  # each owner's last

    def add(self, owner: str, commands: Iterable[Command[T]], target: Callable[[Call], T]) -> None:
        self._targets[owner] = target
        for each in commands:
            self._names.take(each.name)
            self.by_name[each.name.lower()] = RegisteredCommand(each, owner, target)

    def remove(self, owners: Collection[str]) -> None:
        for name in [name for name, each in self.by_name.items() if each.owner in owners]:
            del self.by_name[name]
            self._names.release(name)

    def add_again(self, owner: str, commands: Iterable[Command[Any]]) -> None:
        """After `remove`. A module that has had no commands here, as on a server, gets none."""
        if owner in self._targets:
            self.add(owner, commands, self._targets[owner])

    def find(self, name: str) -> RegisteredCommand | None:
        return self.by_name.get(name.lower())
