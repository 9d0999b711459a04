"""A message is a dataclass of wire types. Writing and reading both derive from that one place."""

import copy
import dataclasses
import inspect
import struct
import typing
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from engine.common.codec import FLAG, FieldKind, Reader, WireError, varint
from engine.common.errors import UserError

M = TypeVar("M")


class Field(NamedTuple):
    name: str
    kind: FieldKind
    optional: bool  # there only if its flag bit is set: a `bool`, or a `... | None`


class MessageLayout(Generic[M]):
    """Writes and reads one message class: flag bits, if any field is optional, then the fields."""

    def __init__(self, message: type[M], name: str) -> None:
        self.message, self.name = message, name
        self.fields: Sequence[Field] = _fields_of(message)
        self._flagged = any(field.optional or field.kind.bits for field in self.fields)

    def write(self, message: M) -> bytes:
        out, flags, shift = b"", 0, 0
        for name, kind, optional in self.fields:
            value = getattr(message, name)
            if optional:
                present = value is not None and value is not False
                flags |= present << shift
                shift += 1
                if not present or kind is FLAG:
                    continue
            try:
                if not kind.bits:
                    out += kind.write(value)
                elif value >> kind.bits:
                    raise struct.error
                else:
                    flags |= value << shift
                    shift += kind.bits
            except (struct.error, TypeError, ValueError, AttributeError, OverflowError):
                problem = f"{self.name}.{name}: {value!r} is no {kind.name}"
                raise ValueError(f"{problem}, as {_declared_at(self.message)} asks") from None
        return varint(flags) + out if self._flagged else out

    def read(self, reader: Reader) -> M:
        try:
            return self.message(*self._values(reader))
        except WireError as error:
            raise WireError(f"{self.name}: {error}") from None

    def describe(self) -> str:
        return ",".join(f"{name}:{kind.name}{'?' * maybe}" for name, kind, maybe in self.fields)

    def _values(self, reader: Reader) -> list[Any]:
        flags = reader.label("flags", reader.varint()) if self._flagged else 0
        values: list[Any] = []
        for name, kind, optional in self.fields:
            if optional:
                present, flags = flags & 1, flags >> 1
                if not present:
                    values.append(False if kind is FLAG else None)
                    continue
            if kind.bits and kind is not FLAG:
                flags, value = divmod(flags, 1 << kind.bits)
            else:
                value = kind.read(reader)
            values.append(reader.label(name, value))
        if flags:
            raise WireError("it has fields that were not declared")
        return values


def unchanging(message: M) -> M:
    """A message to keep: a copy, unless it is frozen. Its sender may change the original."""
    options = getattr(message, "__dataclass_params__", None)
    return message if options and options.frozen else copy.copy(message)


def _declared_at(message: type[Any]) -> str:
    return f"{inspect.getsourcefile(message)}:{inspect.getsourcelines(message)[1]}"


def _fields_of(message: type[Any]) -> list[Field]:
    hints = typing.get_type_hints(message, include_extras=True)
    fields = []
    for field in dataclasses.fields(message):
        hint = hints[field.name]
        optional = type(None) in typing.get_args(hint)
        parts = typing.get_args(typing.get_args(hint)[0] if optional else hint)
        if hint is bool:
            fields.append(Field(field.name, FLAG, True))
        elif parts and isinstance(parts[-1], FieldKind):
            fields.append(Field(field.name, parts[-1], optional))
        else:
            raise UserError(f"{message.__name__}.{field.name} needs a wire type, such as Byte")
    return fields
