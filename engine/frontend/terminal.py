"""The dedicated server's front end: a console on standard input."""

import time
from queue import SimpleQueue
from threading import Thread
from typing import TextIO

from engine.common.clock import TICK
from engine.common.console.language import typed_line
from engine.common.console.queue import When
from engine.common.console.shell import Shell
from engine.server.server import Server

IDLE_FRAME = 0.05  # seconds, while nobody is connected


class Terminal:
    speed = 1.0

    def __init__(self, shell: Shell, server: Server, typed: TextIO | None) -> None:
        self._shell, self._server = shell, server
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._due = time.perf_counter()
        if typed:
            Thread(target=self._read, args=(typed,), daemon=True).start()

    def _read(self, typed: TextIO) -> None:
        """Windows cannot poll a terminal, so a thread waits on it. At end of input it just ends."""
        for line in typed:
            self._lines.put(line)

    def poll(self) -> None:
        while not self._lines.empty():
            self._shell.queue.add(typed_line(self._lines.get()), When.APPEND)

    def present(self, seconds: float, fraction: float) -> None:
        pass

    def rest(self) -> None:
        watched = any(not each.bot for each in self._server.slots.values())
        now = time.perf_counter()
        self._due = max(now, self._due + (TICK if watched else IDLE_FRAME))
        time.sleep(self._due - now)

    def recover(self) -> None:
        pass

    def close(self) -> None:
        pass
