"""The declarations that a server and its clients must share: entity types, events and stats."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, NamedTuple, TypeVar

from engine.common import codec
from engine.common.errors import UserError
from engine.common.messages import MessageLayout

U = TypeVar("U")
R = TypeVar("R")
V = TypeVar("V", int, float, str)

TYPE_NUMBERS = range(1, 64)  # a record's first byte has six bits for this
STAT_INDEXES = range(32, 256)  # those below are the engine's
STAT_STRING = 16  # characters


@dataclass(frozen=True)
class Nothing:
    """A message with no fields."""


class EntityType(Generic[U, R]):
    """Declares a kind of entity: its name, its number on the wire, and its two message classes.

    A client is sent an entity that is within `reach` units of a place that the client can see, as a
    rocket's light shows round a corner. With `no_cull`, every client is sent it.
    """

    name: str  # for `report`, `trace`, X-ray and demos
    number: int  # on the wire

    def __init__(
        self,
        name: str,
        number: int,
        update: type[U],
        removal: type[R],
        reach: int = 0,
        no_cull: bool = False,
    ) -> None:
        self.name = name
        self.number = number
        self.reach = reach
        self.no_cull = no_cull
        self.update = MessageLayout(update, f"{name} update")
        self.removal = MessageLayout(removal, f"{name} removal")

    def describe(self) -> str:
        return f"{self.number} {self.update.describe()} {self.removal.describe()}"


class EventType(Generic[U]):
    """Declares a kind of event: something that happens once, at a tick and an origin.

    `reach` is as for an entity. A `repaired` event is sent again if its packet is lost.
    """

    name: str  # for `trace`, X-ray and demos
    number: int  # on the wire

    def __init__(
        self, name: str, number: int, message: type[U], reach: int = 0, repaired: bool = False
    ) -> None:
        self.name = name
        self.number = number
        self.reach = reach
        self.repaired = repaired
        self.layout = MessageLayout(message, f"{name} event")

    def describe(self) -> str:
        return f"{self.number} {self.layout.describe()} {self.repaired}"


@dataclass(eq=False)
class Stat(Generic[V]):
    """Declares a value that is sent only to the player whom it is about, such as their health.

    An `int` stat is truncated and packed, a `float` is exact, and a `str` takes four indexes.
    """

    name: str
    index: int
    holds: type[V]  # int, float or str
    length: int = STAT_STRING  # the most characters that a `str` keeps

    @property
    def kind(self) -> codec.FieldKind:
        return {int: codec.PACKED, float: codec.FLOAT, str: codec.STRING}[self.holds]

    @property
    def indexes(self) -> range:
        return range(self.index, self.index + (4 if self.kind is codec.STRING else 1))

    def fit(self, value: Any) -> V:
        """A value as the client will read it."""
        return self.holds(value[: self.length] if isinstance(value, str) else value)

    def describe(self) -> str:
        return f"{self.index} {self.kind.name}"


Declaration = EntityType[Any, Any] | EventType[Any] | Stat[Any]


class Tuning(NamedTuple):
    """A constant that clients simulate with, such as a grenade's bounce.

    Server and client must agree on it, and a demo plays with the value that it was recorded with.
    """

    name: str
    value: float


class Reason(Enum):
    """Why an entity is removed from a client."""

    DESTROYED = "destroyed"
    OUT_OF_VIEW = "out_of_view"


class Schema:
    """All of one module's declarations. A server refuses a client whose schema differs."""

    def __init__(self) -> None:
        self.entities: dict[int, EntityType[Any, Any]] = {}
        self.events: dict[int, EventType[Any]] = {}
        self.stats: dict[int, Stat[Any]] = {}
        self.tuning: dict[str, float] = {}

    # `number` is for a declaration that has left its own to the engine.

    def add_entity(self, declared: EntityType[Any, Any], number: int | None = None) -> None:
        declared.number = number or declared.number
        _check_number("entity type", declared, self.entities)
        _check_name("entity", declared, self.entities.values())
        self.entities[declared.number] = declared

    def add_event(self, declared: EventType[Any], number: int | None = None) -> None:
        declared.number = number or declared.number
        _check_number("event", declared, self.events)
        _check_name("event", declared, self.events.values())
        self.events[declared.number] = declared

    def add_stat(self, stat: Stat[Any], number: int | None = None) -> None:
        stat.index = number or stat.index
        if stat.indexes[0] not in STAT_INDEXES or stat.indexes[-1] not in STAT_INDEXES:
            raise UserError(f"the stat {stat.name} needs an index from 32 to 255")
        for other in self.stats.values():
            if set(other.indexes) & set(stat.indexes):
                raise UserError(f"the stat {stat.name} ({stat.index}) clashes with {other.name}")
        _check_name("stat", stat, self.stats.values())
        self.stats[stat.index] = stat

    def fingerprints(self) -> dict[str, str]:
        """A short checksum of each declaration, by name, to tell which of them differ."""
        described = {f"stat {each.name}": each.describe() for each in self.stats.values()}
        described |= {f"event {each.name}": each.describe() for each in self.events.values()}
        described |= {name: repr(value) for name, value in self.tuning.items()}
        described |= {each.name: each.describe() for each in self.entities.values()}
        return {name: f"{zlib.crc32(text.encode()):x}" for name, text in sorted(described.items())}

    def checksum(self) -> str:
        return f"{zlib.crc32(repr(self.fingerprints()).encode()):x}"


def _check_name(what: str, declared: Declaration, others: Iterable[Declaration]) -> None:
    if any(each.name == declared.name for each in others):
        raise UserError(f"the {what} {declared.name} clashes with another of that name")


def _check_number(
    what: str, declared: EntityType[Any, Any] | EventType[Any], table: dict[int, Any]
) -> None:
    if declared.number not in TYPE_NUMBERS:
        raise UserError(f"the {what} {declared.name} needs a number from 1 to 63")
    if other := table.get(declared.number):
        clash = f"{declared.name} ({declared.number}) clashes with {other.name} ({other.number})"
        raise UserError(f"the {what} {clash}")
