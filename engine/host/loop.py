"""The engine loop: fixed steps for the session, and a frame for the front end between them."""

import time
import traceback
from collections.abc import Callable
from typing import Protocol

from engine.common.clock import TICK, TICK_RATE
from engine.common.console.commands import Call, command
from engine.common.console.config import SavedConfig, writeconfig
from engine.common.console.language import Statement
from engine.common.console.queue import Source, When
from engine.common.errors import mod_line
from engine.host import report
from engine.host.options import Options
from engine.host.session import Session

MAX_FRAME = 0.25  # seconds that are caught up after a stall; the rest is dropped
SAVE_EVERY = 2 * TICK_RATE  # steps
MAX_FAULTS = 3  # exceptions in a row end the program, since the menu itself must be at fault


class Frontend(report.Screen, Protocol):
    """The window, or the dedicated server's terminal."""

    @property
    def speed(self) -> float:
        """How fast the match runs: 1 is real time, and 0 stops it. Commands never slow."""

    def poll(self) -> None:
        """Read the devices."""

    def present(self, seconds: float, fraction: float) -> None:
        """Show the moment `fraction` of the way through the last step."""

    def rest(self) -> None:
        """Sleep until the next frame is due."""

    def recover(self) -> None:
        """Something has raised an exception, and the match has ended."""

    def close(self) -> None: ...


class Engine:
    """Turns real time into steps of the command queue, and those into advances of the match.

    The two are one to one, unless the front end changes the match's speed.
    """

    def __init__(self, session: Session, frontend: Frontend, options: Options) -> None:
        self.session = session
        self.frontend = frontend
        self.after_frame: list[Callable[[], None]] = []  # listeners
        self._options = options
        self._shell = session.shell
        self._config = SavedConfig(session.shell)
        self._tracer = report.Tracer(session, frontend)
        self._steps = self._faults = 0
        self._steps_due = self._advances_due = 0.0
        session.on_new_match.append(self._autosave)  # its menu has just changed some settings
        add = session.shell.commands.add
        add("engine", [quit_], lambda _: session)
        add("engine", [writeconfig], lambda _: self._config)
        add("engine", [report.report], lambda _: frontend)
        add("engine", [report.trace], lambda _: self._tracer)

    def start(self) -> None:
        """Run default.cfg, config.cfg, autoexec.cfg and the command line, in that order."""
        shell = self._shell
        shell.files.remove_abandoned_drafts()
        shell.queue.add("exec default.cfg", When.NOW)
        self._config.load()
        if shell.files.in_home("autoexec.cfg").exists():
            shell.queue.add("exec autoexec.cfg")
        statements = (Statement(args, 0) for args in self._options.commands)
        shell.queue.add_statements(statements, When.APPEND, Source(command_line=True))

    def run(self) -> int:
        last = time.perf_counter() - TICK  # so that the command line runs before the first picture
        try:
            while self.session.exit_code is None:
                now = time.perf_counter()
                virtual = self._options.headless and not self.session.online
                self.frame(TICK if virtual else now - last, virtual)
                last = now
                if not virtual:
                    self.frontend.rest()
        finally:
            self.close()
        return self.session.exit_code

    def frame(self, seconds: float = TICK, virtual: bool = True) -> None:
        try:
            self._frame(min(seconds, MAX_FRAME), virtual)
            self._faults = 0
        except Exception as error:
            self._fault(error)
        for listener in self.after_frame:
            listener()

    def close(self) -> None:
        self._save()
        self._tracer.stop()
        self.session.queries.close()
        self.session.stop()
        self.frontend.close()

    def _frame(self, seconds: float, virtual: bool) -> None:
        self.frontend.poll()
        self._steps_due += 1 if virtual else seconds / TICK
        while self._steps_due >= 1 and self.session.exit_code is None:
            self._steps_due -= 1
            self._step()
        if self.session.exit_code is None:
            speed = self.frontend.speed
            whole = virtual or not speed or self.session.paused
            fraction = 1.0 if whole else min(1.0, self._advances_due + self._steps_due * speed)
            self.frontend.present(seconds, fraction)
            self.session.seats.shown(fraction)

    def _step(self) -> None:
        self._shell.step()
        self._steps += 1
        if self.session.exit_code is not None:
            self.session.exchange(paused=True)  # so that `status; quit` is answered
            return
        self.session.queries.step()
        self.session.apply_change()
        self._advances_due += self.frontend.speed
        while self._advances_due >= 1:
            self._advances_due -= 1
            self.session.advance()
        if self._steps % SAVE_EVERY == 0:
            self._autosave()

    def _autosave(self) -> None:
        if not self._options.headless:
            self._save()

    def _save(self) -> None:
        # A dedicated server often shares its folder with a player, whose settings these are.
        if not self._options.dedicated and self._shell.cvars.number("com_saveConfig"):
            self._config.save()

    def _fault(self, error: Exception) -> None:
        """A bug in a module or a mod ends the match, not the program."""
        log = self._shell.log
        if self._shell.cvars.number("developer"):
            log.error("".join(traceback.format_exception(error)).rstrip())
        frames = traceback.extract_tb(error.__traceback__)
        places = ", from ".join(f"{each.filename}:{each.lineno}" for each in frames[:-4:-1])
        where = f"in a mod, at {line}" if (line := mod_line(error)) else f"at {places}"
        log.error(f"the match has ended: {type(error).__name__}: {error} ({where})")
        self._faults += 1
        session = self.session
        in_match = bool(session.server.map or session.seats.taken)
        session.stop("the server met an error")
        session.seats.notice = f"{type(error).__name__}: {error}. The console says where."
        for listener in session.on_fault:
            listener(error, in_match)
        if self._options.headless or self._options.dedicated or self._faults >= MAX_FAULTS:
            self.session.quit(1)
        else:
            self.frontend.recover()


@command("quit", "Save the settings and leave.")
def quit_(session: Session, call: Call) -> None:
    session.quit()
