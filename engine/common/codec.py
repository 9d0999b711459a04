"""The wire codec: how each kind of value becomes bytes. All numbers are little-endian."""

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from engine.common.geometry import Vec

T = TypeVar("T")

STEPS_PER_UNIT = 8  # a coord is exact to an eighth of a unit, and a velocity to an eighth a second
MAX_SPEED = 0x7FFF / STEPS_PER_UNIT

# A float this large has no bits finer than a step. Adding it and taking it away again rounds a
# number to whole steps, faster than `round` does.
_ROUNDER = 1.5 * 2**52 / STEPS_PER_UNIT
_U8, _U16, _I16, _I32, _F64 = (struct.Struct("<" + code) for code in "BHhid")
_U16_PAIR, _I16_PAIR = struct.Struct("<HH"), struct.Struct("<hh")
_SHORT = "the bytes end too soon"


class WireError(Exception):
    """Bytes that do not hold what they should."""


class Reader:
    """Reads values from bytes, in order. It raises WireError if they run out."""

    def __init__(self, data: bytes, tick: int = 0) -> None:
        self.data, self.offset = data, 0
        self.tick = tick  # 16-bit ticks are read as the nearest to this one

    @property
    def remaining(self) -> int:
        return len(self.data) - self.offset

    def label(self, name: str, value: T) -> T:
        """Name the field that was just read. X-ray's reader keeps the names; this one does not."""
        return value

    def take(self, count: int) -> bytes:
        start = self.offset
        self.offset += count
        if self.offset > len(self.data):
            raise WireError(_SHORT)
        return self.data[start : self.offset]

    def byte(self) -> int:
        self.offset += 1
        try:
            return self.data[self.offset - 1]
        except IndexError:
            raise WireError(_SHORT) from None

    def peek(self) -> int:
        """The next byte, which is left to be read. There must be one."""
        return self.data[self.offset]

    def unpack(self, layout: struct.Struct) -> tuple[Any, ...]:
        self.offset += layout.size
        try:
            return layout.unpack_from(self.data, self.offset - layout.size)
        except struct.error:
            raise WireError(_SHORT) from None

    def word(self) -> int:
        low: int = self.unpack(_U16)[0]
        return low

    def varint(self) -> int:
        if (value := self.byte()) < 0x80:
            return value
        value &= 0x7F
        for shift in range(7, 70, 7):
            byte = self.byte()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                return value
        raise WireError("a number runs on too long")

    def blob(self) -> bytes:
        return self.take(self.varint())

    def string(self) -> str:
        return self.blob().decode("utf-8", "replace")


def word(value: int) -> bytes:
    """The low 16 bits of a count that only goes up; `unwrap` gives the rest back."""
    return _U16.pack(value & 0xFFFF)


def unwrap(low: int, near: int, bits: int = 16) -> int:
    """The number nearest to `near` that ends in these low bits."""
    half = 1 << bits - 1
    return near + (low - near + half) % (2 * half) - half


def varint(value: int) -> bytes:
    """Seven bits a byte, so that small numbers are short."""
    return _U8.pack(value) if value < 0x80 else _U8.pack(value & 0x7F | 0x80) + varint(value >> 7)


def blob(data: bytes) -> bytes:
    return varint(len(data)) + data


def string(text: str) -> bytes:
    return blob(text.encode("utf-8", "replace"))


def snap(vector: Vec) -> Vec:
    """Round a point or a velocity to what the other end will read."""
    return tuple.__new__(Vec, (vector.x + _ROUNDER - _ROUNDER, vector.y + _ROUNDER - _ROUNDER))


@dataclass(frozen=True)
class FieldKind:
    """One wire type: how to write a value, and how to read it back."""

    name: str
    write: Callable[[Any], bytes]
    read: Callable[[Reader], Any]
    bits: int = 0  # a kind with these has no bytes of its own, and goes among the flags


def _number(name: str, layout: struct.Struct) -> FieldKind:
    return FieldKind(name, layout.pack, lambda reader: reader.unpack(layout)[0])


def _pair(name: str, layout: struct.Struct, low: int, high: int) -> FieldKind:
    def write(vector: Vec) -> bytes:
        x, y = round(vector[0] * STEPS_PER_UNIT), round(vector[1] * STEPS_PER_UNIT)
        if not (low <= x <= high and low <= y <= high):
            x, y = min(max(x, low), high), min(max(y, low), high)
        return layout.pack(x, y)

    def read(reader: Reader) -> Vec:
        x, y = reader.unpack(layout)
        return tuple.__new__(Vec, (x / STEPS_PER_UNIT, y / STEPS_PER_UNIT))

    return FieldKind(name, write, read)


def _write_coord(value: float) -> bytes:
    return _U16.pack(min(max(round(value * STEPS_PER_UNIT), 0), 0xFFFF))


def _read_packed(reader: Reader) -> int:
    value = reader.varint()
    return ~(value >> 1) if value & 1 else value >> 1


BYTE = FieldKind("byte", _U8.pack, Reader.byte)
SHORT = _number("short", _I16)
WORD = FieldKind("word", word, Reader.word)
LONG = _number("long", _I32)
PACKED = FieldKind("packed", lambda n: varint(~n << 1 | 1 if n < 0 else n << 1), _read_packed)
FLOAT = _number("float", _F64)
COORD = FieldKind("coord", _write_coord, lambda reader: reader.word() / STEPS_PER_UNIT)
ANGLE = FieldKind(
    "angle", lambda a: _U8.pack(round(a * 256 / 360) % 256), lambda r: r.byte() * 360 / 256
)
STRING = FieldKind("string", string, Reader.string)
BYTES = FieldKind("bytes", blob, Reader.blob)
POINT = _pair("point", _U16_PAIR, 0, 0xFFFF)
VELOCITY = _pair("velocity", _I16_PAIR, -0x8000, 0x7FFF)
TICK = FieldKind("tick", word, lambda reader: unwrap(reader.word(), reader.tick))
FLAG = FieldKind("flag", lambda _: b"", lambda _: True, bits=1)
THREE_BITS = FieldKind("three bits", lambda _: b"", lambda _: 0, bits=3)
FIVE_BITS = FieldKind("five bits", lambda _: b"", lambda _: 0, bits=5)

# The types of a message's fields.
Byte = Annotated[int, BYTE]  # 0 to 255
ThreeBits = Annotated[int, THREE_BITS]  # 0 to 7
FiveBits = Annotated[int, FIVE_BITS]  # 0 to 31
Packed = Annotated[int, PACKED]  # any whole number: one byte from -64 to 63, and more as needed
Short = Annotated[int, SHORT]  # -32,768 to 32,767
Word = Annotated[int, WORD]  # the low 16 bits, as of an entity's id or a command's number
Long = Annotated[int, LONG]  # a whole number of 32 bits, with a sign
Coord = Annotated[float, COORD]  # 0 to 8,191.875 units; any other is clamped
Angle = Annotated[float, ANGLE]  # degrees, in 256 steps
String = Annotated[str, STRING]  # text, as UTF-8 after its length
Bytes = Annotated[bytes, BYTES]  # any bytes, after their length
Point = Annotated[Vec, POINT]  # two coords
Velocity = Annotated[Vec, VELOCITY]  # up to 4,095 units a second each way
Tick = Annotated[int, TICK]  # within nine minutes of now
