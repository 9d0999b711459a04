"""The server's side of a map download. engine/net/download.py has the conversation."""

import base64

from engine.net.channel import ReliableCommands

CHUNK = 4096  # bytes of the archive in one command. As text, they fill ten fragments.
WINDOW = 48 * 1024  # bytes that may be on their way: enough for a round trip of most of a second


class MapSender:
    """Feeds an archive to one client's channel, no faster than the channel delivers it."""

    def __init__(self, archive: bytes, commands: ReliableCommands) -> None:
        self._unsent, self._commands = memoryview(archive), commands

    def step(self) -> None:
        while self._unsent and self._commands.backlog < WINDOW:
            chunk, self._unsent = self._unsent[:CHUNK], self._unsent[CHUNK:]
            self._commands.queue(("chunk", base64.b85encode(chunk).decode()))
