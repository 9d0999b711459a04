"""How a mode and a mutator are declared, and the list of them that game gives to cgame and ui.

A declaration is what the menus and the HUD need to know. The rules are in game/modes and
game/mutators.
"""

import re
from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from engine.api import Cvar, CvarFlag, Level, UserError

GAMETYPE_NUMBERS = range(64)
_LIMIT_FLAGS = CvarFlag.ARCHIVE | CvarFlag.SERVERINFO | CvarFlag.TRACKED


class Limit:
    """A score that ends a match: a cvar, in which 0 is no limit, and its row in the match menu.

    `choices` are the values that the menu offers. `short` makes a match of about a minute.
    """

    cvar: Cvar  # the cvar that holds it

    def __init__(
        self, name: str, default: int, label: str, help: str, choices: Iterable[int], short: int
    ) -> None:
        cvar_help = f"{help.removesuffix('.')}; 0 is no limit."
        self.cvar = Cvar(name, str(default), _LIMIT_FLAGS, "match", cvar_help, (0, 9999))
        self.name = name
        self.label, self.help = label, help  # of its row
        self.choices = tuple(choices)
        self.short = short


@dataclass(eq=False)
class Gametype:
    """Declares a mode. Registering it with game gives it its place in the menus and the HUD."""

    number: int  # for `g_gametype`
    title: str
    objective: str  # one sentence that says how to win
    limits: tuple[Limit, ...] = ()  # the first is the score that the HUD counts towards
    teams: bool = False  # red plays against blue
    coop: bool = False  # all the players are allies, and win or lose together
    flags: bool = False  # the map must have flags

    def suits(self, level: Level) -> bool:
        """Whether a menu should offer this map for it."""
        return not self.flags or bool(level.find("flag"))


@dataclass(frozen=True, eq=False)
class Mutator:
    """Declares a change to the rules of any mode. Registering it with game puts it in the menu."""

    name: str  # for `g_mutators`
    title: str
    help: str
    # Each mutator's name, or mode's number, that it cannot be played with, and the reason:
    excludes: Mapping[str | int, str] = field(default_factory=dict)


D = TypeVar("D", Gametype, Mutator)


class Catalogue:
    """The modes and mutators that a module knows of, in the order in which they were registered.

    cgame's and ui's show all that is in game's, their `base`, whenever that is registered.
    """

    def __init__(self, base: "Catalogue | None" = None) -> None:
        # The modes are by their values of `g_gametype`, and the mutators by name.
        self.gametypes: ChainMap[str, Gametype] = base.gametypes.new_child() if base else ChainMap()
        self.mutators: ChainMap[str, Mutator] = base.mutators.new_child() if base else ChainMap()

    def add_gametype(self, gametype: Gametype, number: int) -> None:
        """`number` is its own, or the one that the engine has given it."""
        title = gametype.title
        gametype.number = number
        if number not in GAMETYPE_NUMBERS:
            raise UserError(f"the mode {title} needs a number up to {GAMETYPE_NUMBERS[-1]}")
        if other := _add(self.gametypes, str(number), gametype):
            raise UserError(f"the mode {title} ({number}) clashes with {other.title}")

    def add_mutator(self, mutator: Mutator) -> None:
        if not re.fullmatch("[a-z0-9_]+", mutator.name):
            raise UserError(f'the mutator "{mutator.name}" needs a name of a-z, 0-9 and _')
        if _add(self.mutators, mutator.name, mutator):
            raise UserError(f"the mutator {mutator.name} is registered twice")

    def gametype(self, value: str) -> Gametype:
        """The mode for a value of `g_gametype`. An unknown one is shown as the first."""
        return self.gametypes.get(value) or next(iter(self.gametypes.values()))

    def known_mutators(self, value: str) -> list[Mutator]:
        """The mutators in a value of `g_mutators`, each once, leaving out unknown names."""
        return [self.mutators[name] for name in _names(value) if name in self.mutators]

    def check_mutators(self, value: str, gametype: Gametype | None = None) -> None:
        """Raise UserError unless all of them are known, and go with each other and the mode."""
        for name in _names(value):
            if name not in self.mutators:
                known = ", ".join(self.mutators)
                raise UserError(f'there is no mutator "{name[:40]}": there are {known}')
        chosen = self.known_mutators(value)
        others: dict[str | int, str] = {each.name: each.name for each in chosen}
        if gametype:
            others[gametype.number] = gametype.title.lower()
        for mutator in chosen:
            for other, reason in mutator.excludes.items():
                if other in others:
                    raise UserError(f"{mutator.name} does not go with {others[other]}: {reason}")


def _add(table: ChainMap[str, D], key: str, declared: D) -> D | None:
    """Returns what it clashes with, if anything. One of the base's with its title is itself."""
    other = table.get(key)
    if other and (key in table.maps[0] or other.title != declared.title):
        return other
    table[key] = declared
    return None


def _names(value: str) -> Iterable[str]:
    return dict.fromkeys(value.lower().replace(",", " ").split())
