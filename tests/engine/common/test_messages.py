from dataclasses import dataclass

import pytest

from engine.api import (
    Angle,
    Byte,
    Coord,
    EntityType,
    Long,
    Nothing,
    Point,
    Short,
    Stat,
    String,
    UserError,
    Vec,
    Velocity,
    unwrap,
)
from engine.common.codec import Reader, WireError
from engine.common.messages import MessageLayout
from engine.common.schema import Schema


@dataclass(frozen=True)
class Everything:
    byte: Byte
    short: Short
    long: Long
    coord: Coord
    angle: Angle
    text: String
    origin: Point
    velocity: Velocity | None = None
    lit: bool = False
    zero: Byte | None = None


LAYOUT = MessageLayout(Everything, "everything")
BARE = Everything(255, -32768, -(2**31), 8191.875, 90, "Жé", Vec(0.125, 77))
FULL = Everything(0, 1, 2, 3, 45, "", Vec(1, 2), Vec(-1000, 0.125), True, 0)


@pytest.mark.parametrize("message", [BARE, FULL])
def test_a_message_reads_back_as_written(message):
    reader = Reader(LAYOUT.write(message))
    assert LAYOUT.read(reader) == message and not reader.remaining


def test_absent_fields_cost_only_their_flag_bits():
    assert len(LAYOUT.write(BARE)) == 1 + (1 + 2 + 4 + 2 + 1 + 5 + 4)


def test_bytes_that_end_too_soon_or_have_undeclared_fields_name_the_type():
    data = LAYOUT.write(FULL)
    for wrong in (b"\x7f" + data[1:], *(data[:cut] for cut in range(len(data)))):
        with pytest.raises(WireError, match="everything"):
            LAYOUT.read(Reader(wrong))


def test_a_value_that_does_not_fit_names_its_field():
    with pytest.raises(ValueError, match=r"everything\.byte: 256"):
        LAYOUT.write(Everything(256, 0, 0, 0, 0, "", Vec(0, 0)))


@pytest.mark.parametrize("number", [0, 65535, 65536, 1_000_000])
def test_counts_unwrap_on_either_side(number):
    assert {unwrap(number & 0xFFFF, number + off) for off in (-30000, 0, 30000)} == {number}


def test_clashes_are_refused_by_name():
    schema = Schema()
    schema.add_stat(Stat("title", 40, str))
    schema.add_stat(Stat("after", 44, int))
    schema.add_entity(EntityType("one", 5, Nothing, Nothing))
    with pytest.raises(UserError, match=r"inside.*title"):
        schema.add_stat(Stat("inside", 43, int))
    with pytest.raises(UserError, match="low needs an index from 32"):
        schema.add_stat(Stat("low", 31, int))
    with pytest.raises(UserError, match=r"two.*one"):
        schema.add_entity(EntityType("two", 5, Nothing, Nothing))
