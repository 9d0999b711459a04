"""The command queue, which Quake calls the command buffer: the statements that are waiting to run.

Typed lines join the back. `exec`, `vstr` and aliases put their statements at the front, so those
run before the rest of their caller. `wait` stops the queue for some steps.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from engine.common.console.language import Args, Statement, parse
from engine.common.errors import UserError

MAX_DEPTH = 100  # scripts within scripts, with no wait between
MAX_SCRIPTS = 10_000  # inserted scripts that are waiting to go on
MAX_INSERTS = 200_000  # scripts inserted in one step


class When(Enum):
    """When some console text is to run."""

    NOW = auto()  # at once, whatever is waiting
    INSERT = auto()  # at the front
    APPEND = auto()  # at the back


class Source(NamedTuple):
    """Where some text came from, and for whom it runs."""

    seat: int = 1
    file: str = ""
    command_line: bool = False
    module: str = ""  # game, cgame or ui, if one of them queued it
    remote: bool = False  # typed at rcon
    failed: Callable[[Args], None] | None = None  # called with each command that is refused


@dataclass
class _Script:
    """The statements of one text that have yet to run."""

    statements: deque[Statement]
    source: Source
    callers: tuple[str, ...] = ()  # the exec, vstr and alias names that led here
    step: int = 0  # when it was queued


@dataclass
class _Buffer:
    """Scripts that run one after another, and the `wait` or condition that is holding them."""

    scripts: deque[_Script] = field(default_factory=deque)
    steps_held: int = 0
    until: Callable[[], bool] | None = None

    def held(self) -> bool:
        if self.until and self.until():
            self.until = None
        return self.steps_held > 0 or self.until is not None


class CommandQueue:
    """Runs statements in order, by handing each to `execute`.

    Most text goes through the main buffer. Text that runs NOW gets a buffer of its own, so that a
    `wait` in some script never holds up a key press or a menu.
    """

    def __init__(self, execute: Callable[[Statement, Source], None]) -> None:
        self._execute = execute
        self._main = self._current = _Buffer()
        self._extra: list[_Buffer] = []
        self._running: _Script | None = None
        self._step = self._inserts = 0

    def add(self, text: str, when: When = When.APPEND, seat: int = 1, module: str = "") -> None:
        self.add_statements(parse(text), when, Source(seat, module=module))

    def start(self, text: str, source: Source) -> Callable[[], bool]:
        """Run text NOW. Return a function that says whether some of it has yet to run."""
        buffer = self._start(_Script(deque(parse(text)), source, step=self._step))
        return lambda: bool(buffer.scripts) or buffer.held()

    def add_statements(
        self, statements: Iterable[Statement], when: When, source: Source, name: str = ""
    ) -> None:
        """Queue parsed text. `name` is its file, cvar or alias, for the error if it loops."""
        script = _Script(deque(statements), source, step=self._step)
        if when is When.NOW:
            self._start(script)
        elif when is When.INSERT:
            self._insert(script, name)
        else:
            self._main.scripts.append(script)

    def wait(self, steps: int) -> None:
        """Hold the buffer of the running command for some steps."""
        self._current.steps_held = steps

    def hold_until(self, ready: Callable[[], bool]) -> None:
        """Hold the buffer of the running command until `ready` returns true."""
        self._current.until = ready

    def clear(self) -> None:
        for buffer in (self._main, self._current, *self._extra):
            buffer.scripts.clear()

    @property
    def idle(self) -> bool:
        return not (self._main.scripts or self._extra or self._main.held())

    def step(self) -> None:
        """Run each buffer until it is empty or held. This is called once in each 60 Hz step."""
        self._step += 1
        self._inserts = 0
        for buffer in (self._main, *self._extra):
            buffer.steps_held = max(0, buffer.steps_held - 1)
            self._run(buffer)
        self._extra = [buffer for buffer in self._extra if buffer.scripts or buffer.steps_held]

    def _start(self, script: _Script) -> _Buffer:
        buffer = _Buffer(deque([script]))
        self._run(buffer)
        if buffer.scripts or buffer.steps_held:
            self._extra.append(buffer)
        return buffer

    def _run(self, buffer: _Buffer) -> None:
        outer = self._current, self._running
        self._current = buffer
        try:
            while buffer.scripts and not buffer.held():
                script = self._running = buffer.scripts[0]
                if len(script.statements) <= 1:
                    buffer.scripts.popleft()  # now, so that a loop with a `wait` does not pile up
                if script.statements:
                    self._execute(script.statements.popleft(), script.source)
        finally:
            self._current, self._running = outer

    def _insert(self, script: _Script, name: str) -> None:
        caller, scripts = self._running, self._current.scripts
        callers = caller.callers if caller and caller.step == self._step else ()
        script.callers = (*callers, name)
        self._inserts += 1
        if len(callers) >= MAX_DEPTH:
            # Drop the scripts of the loop. The script that started the loop goes on.
            looping = [index for index, each in enumerate(callers) if callers.count(each) > 1]
            while scripts and len(scripts[0].callers) > min(looping, default=0):
                scripts.popleft()
            raise UserError(f"{name} calls itself with no wait: stopped {MAX_DEPTH} deep")
        if self._inserts > MAX_INSERTS or len(scripts) >= MAX_SCRIPTS:
            while scripts and scripts[0].callers:
                scripts.popleft()
            raise UserError(f"{name} queues commands without end: stopped")
        scripts.appendleft(script)
