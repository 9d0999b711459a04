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

IDLE_FRAME = 0.05  # seconds between frames while no person is connected


class Terminal:
    """The engine loop's `Frontend` for a dedicated server. It only queues the typed lines."""

    speed = 1.0

    def __init__(self, shell: Shell, server: Server, stdin: TextIO | None) -> None:
        self._shell, self._server = shell, server
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._next_frame_at = time.perf_counter()
        if stdin:
            Thread(target=self._read, args=(stdin,), daemon=True).start()

    def _read(self, stdin: TextIO) -> None:
        """Pass lines to `poll` until input ends. It has a thread, as Windows cannot poll stdin."""
        for line in stdin:
            self._lines.put(line)

    def poll(self) -> None:
        while not self._lines.empty():
            self._shell.queue.add(typed_line(self._lines.get()), When.APPEND)

    def present(self, seconds: float, fraction: float) -> None:
        pass

    def rest(self) -> None:
        has_people = any(not each.bot for each in self._server.slots.values())
        now = time.perf_counter()
        self._next_frame_at = max(now, self._next_frame_at + (TICK if has_people else IDLE_FRAME))
        time.sleep(self._next_frame_at - now)

    def recover(self) -> None:
        pass

    def close(self) -> None:
        pass
