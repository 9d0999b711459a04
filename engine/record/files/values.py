"""Reads stored JSON as typed values. A file is not trusted, so each number must be in range.

A NamedTuple is stored as a list and a dataclass as an object, and their annotations say how to read
each field. A later release may add fields at the end, which are skipped.
"""

from collections.abc import Callable
from enum import Enum
from functools import cache
from operator import call
from types import NoneType
from typing import Any, TypeVar, cast, get_args, get_type_hints

from engine.common.configstrings import MAX_CLIENTS
from engine.common.console.cvars import SEATS
from engine.common.errors import UserError
from engine.common.geometry import Vec
from engine.common.taps import FIRST_GUEST, SERVER

T = TypeVar("T")

MAX_NUMBER = 1e12
MAX_COORDINATE = 1e5  # units
GUESTS = range(FIRST_GUEST, FIRST_GUEST + MAX_CLIENTS)
SEAT_FIELDS = ("seat", "who", "target_seat")


def number(value: Any, limit: float = MAX_NUMBER) -> float:
    if not abs(value) < limit:
        raise UserError("a number is out of range")
    return float(value)


def whole(value: Any) -> int:
    return int(number(value))


def vec(value: Any) -> Vec:
    return Vec(number(value[0], MAX_COORDINATE), number(value[1], MAX_COORDINATE))


def seat_number(value: Any) -> int:
    if value not in (SERVER, *SEATS) and value not in GUESTS:
        raise UserError("it names a seat that there cannot be")
    return int(value)


def read(kind: type[T], value: Any) -> T:
    return cast(T, _reader_for(cast(Any, kind))(value))


_READERS: dict[object, Callable[[Any], Any]] = {float: number, int: whole, Vec: vec}


@cache
def _reader_for(kind: Any) -> Callable[[Any], Any]:
    if kind in _READERS:
        return _READERS[kind]
    if args := get_args(kind):  # it is `X | None` or `tuple[X, ...]`
        inner = _reader_for(args[0])
        if NoneType in args:
            return lambda value: None if value is None else inner(value)
        return lambda values: tuple(map(inner, values))
    if issubclass(kind, str | bool | Enum):
        return lambda value: kind(value)
    fields = {
        name: seat_number if name in SEAT_FIELDS else _reader_for(hint)
        for name, hint in get_type_hints(kind).items()
    }
    if issubclass(kind, tuple):
        return lambda values: kind(*map(call, fields.values(), values))
    return lambda keys: kind(**{name: reader(keys[name]) for name, reader in fields.items()})
