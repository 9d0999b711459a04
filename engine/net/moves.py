"""The payload from client to server: which map it has, then its unacknowledged user commands.

A command is repeated in every packet until one of them is acknowledged, so a lost packet costs a
short delay and no repair. Each command is written as its difference from the one before. The
commonest, a small turn or no change at all, is one byte.
"""

from collections.abc import Sequence
from typing import NamedTuple

from engine.common import codec
from engine.common.codec import Reader, WireError
from engine.common.usercmd import AIM_STEPS, FULL_TILT, VIEW_STEPS, UserCommand

# Half a second's. The server would drop older ones as stale, and these fit in any packet.
MAX_COMMANDS = 30
NO_MAP = 0  # the map serial of a client that has loaded nothing

# A command's first byte is a small turn, or else says which fields follow.
_SMALL_TURN = 0x80  # the other seven bits are the turn, plus 64
_MOVE, _AIM, _BUTTONS, _IMPULSE, _VIEW_TIME = 1, 2, 4, 8, 16


class Moves(NamedTuple):
    map_serial: int  # of the map that the client has loaded
    commands: list[UserCommand]


def write_moves(map_serial: int, commands: Sequence[UserCommand]) -> bytes:
    return bytes([map_serial]) + write_commands(commands)


def read_moves(reader: Reader, near: int) -> Moves:
    """`near` is a recent command's number."""
    map_serial = reader.label("map", reader.byte())
    return Moves(map_serial, read_commands(reader, near, MAX_COMMANDS))


def write_commands(commands: Sequence[UserCommand]) -> bytes:
    """Their numbers must be consecutive. They go last in a packet, which says where they end."""
    out = codec.word(commands[0].number) if commands else b""
    last = UserCommand()
    for command in commands:
        out += _write_command(command, last)
        last = command
    return out


def read_commands(reader: Reader, near: int, most: int) -> list[UserCommand]:
    commands: list[UserCommand] = []
    first = codec.unwrap(reader.label("first", reader.word()), near) if reader.remaining else 0
    last = UserCommand(first - 1)
    while reader.remaining:
        if len(commands) == most:
            raise WireError("too many user commands")
        last = reader.label("command", _read_command(reader, last))
        commands.append(last)
    return commands


def _expected_view_time(last: UserCommand, buttons: int) -> float | None:
    """What a command's view time is if it is not written: a tick on, while a button is held."""
    return last.view_time + 1 if buttons and last.view_time is not None else None


def _write_command(command: UserCommand, last: UserCommand) -> bytes:
    changed = 0
    fields = b""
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
    view_time = command.view_time
    if view_time is not None and view_time != _expected_view_time(last, command.buttons):
        changed |= _VIEW_TIME
        fields += codec.word(round(view_time * VIEW_STEPS))
    turn = (command.aim - last.aim + 64) % AIM_STEPS
    if changed == _AIM and turn < _SMALL_TURN:
        return bytes([_SMALL_TURN | turn])
    return bytes([changed]) + fields


def _read_command(reader: Reader, last: UserCommand) -> UserCommand:
    changed = reader.byte()
    x, y = last.move_x, last.move_y
    aim = last.aim
    if changed & _SMALL_TURN:
        aim += changed - _SMALL_TURN - 64
        changed = 0
    if changed & _MOVE:
        x, y = (min(byte - FULL_TILT, FULL_TILT) for byte in reader.take(2))
    if changed & _AIM:
        aim = reader.word()
    buttons = reader.byte() if changed & _BUTTONS else last.buttons
    impulse = reader.byte() if changed & _IMPULSE else 0
    view_time = _expected_view_time(last, buttons)
    if changed & _VIEW_TIME:
        view_time = codec.unwrap(reader.word(), reader.tick * VIEW_STEPS) / VIEW_STEPS
    return UserCommand(last.number + 1, x, y, aim % AIM_STEPS, buttons, impulse, view_time)
