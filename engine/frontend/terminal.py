"""The dedicated server's front end: a console on standard input."""

import errno
import io
import signal
import sys
import time
from queue import SimpleQueue
from threading import Thread

from engine.common.clock import TICK
from engine.common.console.language import typed_line
from engine.host.report import Comparison, Display
from engine.host.session import Session

# Seconds between frames while no person is connected, unless a packet comes. Ticks cost less when
# they are run in a bunch, as the processor's caches go cold in each sleep.
IDLE_FRAME = 0.2
BACKGROUND_RETRY = 0.25  # seconds between a background job's attempts to read its terminal


class Terminal:
    """The engine loop's `Frontend` for a dedicated server. It only queues the typed lines."""

    speed = 1.0

    def __init__(self, session: Session) -> None:
        self.shown_session = session
        self._shell = session.shell
        self._server = session.server
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._next_frame_at = time.perf_counter()
        if sys.platform != "win32":
            # These signals would stop a job that uses its terminal after being started with `&`.
            for number in (signal.SIGTTIN, signal.SIGTTOU):
                signal.signal(number, signal.SIG_IGN)
        if sys.stdin:
            Thread(target=self._read, daemon=True).start()

    def _read(self) -> None:
        """Pass lines to `poll` until input ends. It has a thread, as Windows cannot poll stdin."""
        while True:
            try:
                with _open_standard_input() as stdin:
                    for line in stdin:
                        self._lines.put(line)
                return
            except OSError as error:
                if error.errno != errno.EIO:  # there is no input, as under `nohup`
                    return
            time.sleep(BACKGROUND_RETRY)  # EIO lasts until `fg` gives this job the terminal

    def poll(self) -> None:
        while not self._lines.empty():
            self._shell.queue.add(typed_line(self._lines.get()))

    def display(self) -> Display:
        return Display()

    def compared(self) -> list[Comparison]:
        return []

    def present(self, seconds: float, fraction: float) -> None:
        pass

    def rest(self) -> None:
        now = time.perf_counter()
        self._next_frame_at = max(now, self._next_frame_at + TICK)
        time.sleep(self._next_frame_at - now)
        socket = self._server.port.socket
        if socket and all(each.bot for each in self._server.slots.values()):
            socket.wait(IDLE_FRAME - TICK)

    def recover(self) -> None:
        pass

    def close(self) -> None:
        pass


def _open_standard_input() -> io.TextIOWrapper:
    """Open a second reader on standard input.

    A thread that was blocked in `sys.stdin` itself would still hold its lock when Python exits.
    Unlike `io.FileIO`, `open` gives UTF-8 from a Windows console, whatever its code page.
    """
    raw = open(sys.stdin.fileno(), "rb", buffering=0, closefd=False)  # noqa: SIM115
    return io.TextIOWrapper(raw, "utf-8-sig", "replace")
