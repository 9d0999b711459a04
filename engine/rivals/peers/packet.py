"""What a peer sends after the channel's header: its progress, and its unacknowledged commands.

Nothing of the game's state is in it but a checksum.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.common.codec import Long, Packed, Reader, Tick
from engine.common.messages import MessageLayout
from engine.common.usercmd import UserCommand
from engine.net.moves import read_commands, write_commands

MAX_COMMANDS = 150  # the oldest go first, since none may be dropped. These fit in any packet.


@dataclass(frozen=True)
class Progress:
    tick: Tick
    advantage: Packed  # see time_sync.py
    confirmed: Tick | None = None  # a few packets a second have these two
    checksum: Long | None = None  # of that tick's state


PROGRESS = MessageLayout(Progress, "progress")


def write_payload(progress: Progress, commands: Sequence[UserCommand]) -> bytes:
    return PROGRESS.write(progress) + write_commands(commands)


def read_payload(reader: Reader) -> tuple[Progress, list[UserCommand]]:
    return PROGRESS.read(reader), read_commands(reader, reader.tick, MAX_COMMANDS)
