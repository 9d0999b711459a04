"""The payload from client to server: `map_serial`, then each user command not yet acknowledged.

Commands are numbered on from the first. Each is written as its difference from the one before,
and the commonest, a small turn or no change at all, is a single byte.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.common import codec
from engine.common.codec import Reader, WireError
from engine.common.usercmd import AIM_STEPS, FULL_TILT, UserCommand

MAX_COMMANDS = 120  # in a packet: two seconds
NO_MAP = 0  # the map_serial of a client that has loaded nothing

_SMALL_TURN = 0x80  # the other seven bits are the turn, plus 64
_MOVE, _AIM, _BUTTONS, _IMPULSE = 1, 2, 4, 8


class Moves(NamedTuple):
    map_serial: int  # the map that the client has loaded
    commands: list[UserCommand]


def write_moves(map_serial: int, commands: Sequence[UserCommand]) -> bytes:
    out = bytes([map_serial]) + (codec.word(commands[0].number) if commands else b"")
    last = UserCommand()
    for command in commands:
        changed, fields = 0, b""
        if (command.move_x, command.move_y) != (last.move_x, last.move_y):
            changed |= _MOVE
            fields += bytes([command.move_x + FULL_TILT, command.move_y + FULL_TILT])
        if command.aim != last.aim:
            changed |= _AIM
            fields += codec.word(command.aim)
        if command.buttons != last.buttons:
            changed |= _BUTTONS
            fields += bytes([command.buttons])
        if command.impulse:
            changed |= _IMPULSE
            fields += bytes([command.impulse])
        turn = (command.aim - last.aim + 64) % AIM_STEPS
        small = changed == _AIM and turn < _SMALL_TURN
        out += bytes([_SMALL_TURN | turn]) if small else bytes([changed]) + fields
        last = command
    return out


def read_moves(reader: Reader, near: int) -> Moves:
    """`near` is a recent command's number."""
    commands: list[UserCommand] = []
    map_serial = reader.label("map", reader.byte())
    first = codec.unwrap(reader.label("first", reader.word()), near) if reader.remaining else 0
    x = y = aim = buttons = 0
    while reader.remaining:
        changed, impulse = reader.byte(), 0
        if changed & _SMALL_TURN:
            aim += changed - _SMALL_TURN - 64
            changed = 0
        if changed & _MOVE:
            x, y = (min(byte - FULL_TILT, FULL_TILT) for byte in reader.take(2))
        if changed & _AIM:
            aim = reader.word()
        if changed & _BUTTONS:
            buttons = reader.byte()
        if changed & _IMPULSE:
            impulse = reader.byte()
        commands.append(UserCommand(first + len(commands), x, y, aim % AIM_STEPS, buttons, impulse))
        if len(commands) > MAX_COMMANDS:
            raise WireError("too many user commands")
    return Moves(map_serial, reader.label("commands", commands))
