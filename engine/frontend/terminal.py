"""The dedicated server's front end: a console on standard input."""

import errno
import io
import signal
import sys
import time
from queue import SimpleQueue
from threading import Thread

from engine.common.clock import TICK, ticks
from engine.common.console.language import typed_line
from engine.host.report import Comparison, Display, PeerReport
from engine.host.session import Session

MAX_BUNCH = ticks(0.2)  # steps that may be put off, and then run together
HEAD_START = 0.003  # seconds that they are given, so as not to delay the step that follows them
BACKGROUND_RETRY = 0.25  # seconds between a background job's attempts to read its terminal


class Terminal:
    """The engine loop's `Frontend` for a dedicated server. It only queues the typed lines."""

    speed = 1.0

    def __init__(self, session: Session) -> None:
        self.shown_session = session
        self._shell = session.shell
        self._server = session.server
        self._lines: SimpleQueue[str] = SimpleQueue()
        self._frame_began_at = self._last_step_at = time.perf_counter()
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
        self._frame_began_at = time.perf_counter()
        while not self._lines.empty():
            self._shell.queue.add(typed_line(self._lines.get()))

    def display(self) -> Display:
        return Display()

    def compared(self) -> list[Comparison]:
        return []

    def peers(self) -> list[PeerReport]:
        return []

    def present(self, seconds: float, fraction: float) -> None:
        self._last_step_at = self._frame_began_at - fraction % 1 * TICK

    def rest(self) -> None:
        """Sleep until a step has a packet to read or to send.

        Nobody can tell when the steps before that one were run, so they are run just ahead of it.
        Steps cost less in a bunch, because the processor's caches go cold in each sleep.
        """
        quiet = 0
        if socket := self._server.port.socket:
            most = int(min(self._server.steps_until_sending(), MAX_BUNCH)) - 1
            if most and self._time_until(1) > 0:
                socket.wait(max(0, self._time_until(most)))
                quiet = min(most, int(-self._time_until(0) / TICK))
            socket.quiet_steps = quiet
        time.sleep(max(0, self._time_until(quiet + 1) - (HEAD_START if quiet else 0)))

    def _time_until(self, steps: int) -> float:
        """Seconds until this many more steps are due."""
        return self._last_step_at + steps * TICK - time.perf_counter()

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
