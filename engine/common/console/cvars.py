"""Cvars, the console's variables.

A `Cvar` declares one, and a `Variable` holds its current value. The engine keeps those in a
`CvarStore`. Modules read copies of them: see copies.py.

The user's own value is the only one that is ever saved. Code that needs another for a while, such
as a menu that starts a match, puts an `Override` on top of it, and so has nothing to put back.
"""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, Flag, IntEnum, auto

from engine.common.console.commands import ConsoleNames, parse_number
from engine.common.console.language import leading_number, quotable
from engine.common.console.passwords import HIDDEN, Passwords
from engine.common.errors import UserError

SEATS = (1, 2, 3, 4)
MAX_NAME, MAX_VALUE = 128, 8000  # characters


def check_value(text: str, what: str) -> None:
    """Refuse the text of a cvar, bind or alias if config.cfg could not store it as it is."""
    if not quotable(text):
        raise UserError(f'{what} cannot hold " or a line break')
    if len(text) > MAX_VALUE:
        raise UserError(f"{what} cannot hold more than {MAX_VALUE} characters")


class CvarFlag(Flag):
    """How a cvar is saved, sent and guarded. Combine them with `|`."""

    NONE = 0
    ARCHIVE = auto()  # saved in config.cfg
    USERINFO = auto()  # sent to the server
    SERVERINFO = auto()  # in configstring 0
    SYSTEMINFO = auto()  # in configstring 1; clients use the server's value, not their own
    ROM = auto()  # set by code only
    INIT = auto()  # set on the command line only
    LATCH = auto()  # applies at the next map
    CHEAT = auto()  # needs devmap
    SEAT = auto()  # each seat has its own
    TRACKED = auto()  # each change is announced to all players
    TEMP = auto()  # never saved, even by seta
    SECRET = auto()  # never shown

    def names(self) -> list[str]:
        return [str(flag.name).lower() for flag in self]


class Override(IntEnum):
    """How long an override lasts. Where a cvar has several, the last of these applies.

    Setting the cvar ends its overrides, but for a PROFILE one. If it has that, the new value goes
    there, and the user's own is left alone.
    """

    PROFILE = auto()  # a person's settings in place of a seat's, until they are ended
    SEAT = auto()  # until it is ended
    MATCH = auto()  # until the local server stops
    FRAME_RATE = auto()  # while the machine is too slow for the user's own
    MAP = auto()  # for a LATCH cvar: from now until the next map


class Setter(Enum):
    """Who is setting a cvar, which decides whether ROM, INIT and CHEAT forbid it."""

    USER = auto()
    SAVED_CONFIG = auto()  # it holds the user's own values, so it ends a PROFILE override too
    COMMAND_LINE = auto()
    CODE = auto()


@dataclass(frozen=True, eq=False)
class Cvar:
    """The declaration of a cvar: its name, default, flags, help and allowed values."""

    name: str
    default: str  # in a per-seat cvar, "{seat}" stands for the seat's number
    flags: CvarFlag
    group: str  # the heading that it is saved and listed under
    help: str
    range: tuple[float, float] | None = None  # two ints ask for a whole number; (0, 1) is a switch
    choices: Collection[str] = ()  # if there are any, the only values that it takes
    on_change: Callable[[str], None] | None = None  # refuses a value by raising UserError

    def accept(self, value: str) -> str:
        """Return a value in the form in which it is stored, or raise UserError to refuse it."""
        check_value(value, self.name)
        if self.range and self.range == (0, 1) and isinstance(self.range[1], int):
            # As in Quake 3, any number but 0 turns a switch on.
            value = "1" if parse_number(value, -math.inf, math.inf, self.name) else "0"
        elif self.range:
            low, high = self.range
            parse_number(value, low, high, self.name, whole=isinstance(high, int))
        if self.choices:
            value = value.strip().lower()
            if value not in self.choices:
                words = ", ".join(self.choices)
                raise UserError(f'{self.name} is one of {words}, not "{value[:40]}"')
        if self.on_change:
            self.on_change(value)
        return value


@dataclass(eq=False)
class Variable:
    """A cvar's master value. A per-seat cvar has one for each seat; any other has `seat` 0."""

    cvar: Cvar
    seat: int
    default: str
    flags: CvarFlag
    declared: bool  # false if a user made it with `set`
    overrides: dict[Override, str] = field(default_factory=dict)
    retired: bool = False  # it was declared, by a mod that is off now

    def __post_init__(self) -> None:
        self.own = self.default  # the user's value
        self.string = self.default  # the value that is in force
        self.number = leading_number(self.string)

    @property
    def name(self) -> str:
        return self.cvar.name

    @property
    def next(self) -> str:
        """The value that it will have on the next map. Only a LATCH cvar's is not yet in force."""
        return self.overrides[max(self.overrides)] if self.overrides else self.own

    @property
    def chosen(self) -> str:
        """The value that was last set, whatever overrides it now."""
        return self.overrides.get(Override.PROFILE, self.own)


class CvarStore:
    """The master values of all of a session's cvars. Names match in any case."""

    def __init__(self) -> None:
        self._variables: dict[tuple[int, str], Variable] = {}
        self.modifications = 0  # counts all changes, so that a reader can tell if there was one
        self.listeners: list[Callable[[Variable], None]] = []
        self.latching = False  # true while a map runs, when a change to a LATCH cvar must wait
        self.cheats = False
        self.passwords = Passwords()
        self.names = ConsoleNames()  # shared with the commands

    def __iter__(self) -> Iterator[Variable]:
        return iter(self._variables.values())

    def visible_to(self, seat: int) -> list[Variable]:
        """The shared cvars, and this seat's own."""
        return [each for each in self if each is self.find(each.name, seat)]

    def declare(self, cvars: Iterable[Cvar]) -> list[str]:
        """Add cvars. One that is there already keeps its value. Returns why, of any that cannot."""
        refusals = []
        for cvar in cvars:
            if (known := self.find(cvar.name)) and known.declared and known.cvar is cvar:
                continue  # two modules may declare the same one
            self.names.take(cvar.name)
            if CvarFlag.SECRET in cvar.flags:
                self.passwords.add_name(cvar.name)
            for seat in SEATS if CvarFlag.SEAT in cvar.flags else (0,):
                try:
                    self._declare(cvar, seat)
                except UserError as error:
                    refusals.append(str(error))
        return refusals

    def retire(self, cvars: Collection[Cvar]) -> None:
        """Make cvars the user's, as if `set` had made them, until they are declared again."""
        for variable in self:
            if variable.declared and variable.cvar in cvars:
                variable.declared = False
                variable.retired = True
                self.names.release(variable.name)

    def forget_unused(self) -> None:
        """Of those that are still retired, keep only the values that are saved or were changed."""
        for variable in [each for each in self if each.retired]:
            variable.flags &= CvarFlag.ARCHIVE | CvarFlag.SEAT | CvarFlag.SECRET | CvarFlag.TEMP
            if variable.own == variable.default and CvarFlag.ARCHIVE not in variable.flags:
                self.remove(variable)
        self.modifications += 1

    def find(self, name: str, seat: int = 1) -> Variable | None:
        key = name.lower()
        return self._variables.get((seat, key)) or self._variables.get((0, key))

    def string(self, name: str, seat: int = 1) -> str:
        variable = self.find(name, seat)
        return variable.string if variable else ""

    def number(self, name: str, seat: int = 1) -> float:
        variable = self.find(name, seat)
        return variable.number if variable else 0.0

    def shown(self, variable: Variable, value: str | None = None) -> str:
        """A cvar's value, or another that it may take, as it can be printed: with no password."""
        value = variable.string if value is None else value
        if CvarFlag.SECRET in variable.flags and value:
            return HIDDEN
        if variable.declared and ";" not in value:  # it is no script, and may be "no password here"
            return self.passwords.hide(value)
        return self.passwords.hide_in_script(value)

    def info(self, flag: CvarFlag, seat: int = 1) -> dict[str, str]:
        """The names and values of the cvars with a flag, ready to become an info string."""
        return {each.name: each.string for each in self.visible_to(seat) if flag in each.flags}

    def set(self, name: str, value: str, seat: int = 1, by: Setter = Setter.CODE) -> Variable:
        """Set a cvar, making it if there is none. A refused value raises UserError."""
        variable = self.find(name, seat) or self.create(name, value)
        value = self._accept(variable, value, by)
        in_profile = Override.PROFILE in variable.overrides and by is not Setter.SAVED_CONFIG
        before = variable.next
        variable.overrides = {Override.PROFILE: value} if in_profile else {}
        if not in_profile:
            variable.own = value
        self._apply(variable, before)
        return variable

    def override(
        self, kind: Override, values: Mapping[str, str], seat: int = 1, by: Setter = Setter.CODE
    ) -> None:
        """Give cvars other values for a while. A refused value raises UserError."""
        for name, value in values.items():
            variable = self.find(name, seat)
            assert variable, name
            value = self._accept(variable, value, by)
            before = variable.next
            if kind is Override.MAP:
                self._assign(variable, value)  # `start_map` will assign `next` again
            else:
                variable.overrides[kind] = value
                self._apply(variable, before)

    def end_overrides(self, kind: Override, seat: int | None = None) -> None:
        """End all of one kind, or only one seat's."""
        for variable in list(self):
            if kind in variable.overrides and seat in (None, variable.seat):
                before = variable.next
                del variable.overrides[kind]
                self._apply(variable, before)

    def create(self, name: str, value: str, seat: int = 0) -> Variable:
        """Make a cvar that no module has declared. One that is named like a password is secret."""
        if not 0 < len(name) <= MAX_NAME or not quotable(name) or "\\" in name or ";" in name:
            raise UserError(f'"{name[:MAX_NAME]}" cannot be the name of a cvar')
        flags = CvarFlag.SEAT if seat else CvarFlag.NONE
        if self.passwords.is_name(name):
            flags |= CvarFlag.SECRET | CvarFlag.TEMP
        cvar = Cvar(name, value, flags, "user", "")
        variable = Variable(cvar, seat, cvar.accept(value), flags, declared=False)
        self._variables[seat, name.lower()] = variable
        self._note_password(variable, value)
        self.modifications += 1
        return variable

    def add_flag(self, variable: Variable, flag: CvarFlag) -> None:
        variable.flags |= flag
        self.modifications += 1

    def remove(self, variable: Variable) -> None:
        del self._variables[variable.seat, variable.name.lower()]
        self.modifications += 1

    def start_map(self, cheats: bool) -> None:
        """Apply the pending LATCH values. Unless `cheats`, reset the CHEAT cvars too."""
        self.latching = True
        self.cheats = cheats
        self._apply_pending()

    def end_map(self) -> None:
        self.latching = self.cheats = False
        self.end_overrides(Override.MATCH)
        self._apply_pending()

    def _note_password(self, variable: Variable, value: str) -> None:
        if CvarFlag.SECRET in variable.flags:
            self.passwords.add_value(value)

    def _accept(self, variable: Variable, value: str, by: Setter) -> str:
        if by is not Setter.CODE:
            if CvarFlag.ROM in variable.flags:
                raise UserError(f"{variable.name} is read only")
            if CvarFlag.INIT in variable.flags and by is not Setter.COMMAND_LINE:
                raise UserError(f"{variable.name} can be set on the command line only")
            if CvarFlag.CHEAT in variable.flags and not self.cheats:
                raise UserError(f"{variable.name} is a cheat: start the map with devmap")
        if value != variable.next:
            value = variable.cvar.accept(value)
            self._note_password(variable, value)
        return value

    def _apply(self, variable: Variable, before: str) -> None:
        """Put a new `next` in force, unless it must wait for a map. `before` is the old one."""
        if not (CvarFlag.LATCH in variable.flags and self.latching):
            self._assign(variable, variable.next)
        elif variable.next != before:
            self.modifications += 1

    def _apply_pending(self) -> None:
        for variable in list(self):
            if CvarFlag.CHEAT in variable.flags and not self.cheats:
                variable.own = variable.default
            self._assign(variable, variable.next)

    def _assign(self, variable: Variable, value: str) -> None:
        if value != variable.string:
            variable.string = value
            variable.number = leading_number(value)
            self.modifications += 1
            for listener in self.listeners:
                listener(variable)

    def _declare(self, cvar: Cvar, seat: int) -> None:
        """Raises UserError if it cannot keep an earlier value. It is declared even so."""
        default = cvar.default.replace("{seat}", str(seat))
        early = self.find(cvar.name, seat or 1)
        if early and early.cvar is cvar:
            early.declared, early.retired = True, False
            early.flags |= cvar.flags
            return
        variable = Variable(cvar, seat, default, cvar.flags, declared=True)
        if early:
            self.remove(early)
            variable.flags |= early.flags & ~CvarFlag.SEAT
        self._variables[seat, cvar.name.lower()] = variable
        self.modifications += 1
        if early and CvarFlag.ROM not in cvar.flags:
            unchanged = early.retired and early.own == early.default  # the default may be edited
            variable.own = default if unchanged else cvar.accept(early.own)
            variable.overrides = early.overrides
            self._assign(variable, variable.next)
        self._note_password(variable, variable.string)
