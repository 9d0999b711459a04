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

# These stop a script that runs away, before it has taken much time or memory. Sizes are characters.
MAX_DEPTH = 100  # scripts within scripts, with no wait between
MAX_RECURSIVE_SIZE = 1 << 20  # in one step, of the scripts that are called from inside themselves
MAX_REPEATS = 200_000  # in one step, calls of scripts that have already been called in it
MAX_REPEATED_SIZE = 16 << 20  # of those scripts
MAX_SCRIPTS = 10_000  # that have begun and have yet to finish
MAX_UNFINISHED_SIZE = 64 << 20  # of those scripts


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
    adds_binds: bool = False  # a mod's default.cfg, which may give keys but take none away
    temporary: bool = False  # `CVAR VALUE` makes an override, which lasts for the match
    failed: Callable[[Args, str], None] | None = None  # given each refused command, and why


class _Script:
    """The statements of one text that have yet to run. They are parsed one ahead of running."""

    def __init__(self, statements: Iterable[Statement], source: Source, step: int) -> None:
        self.rest = iter(statements)
        self.next = next(self.rest, None)
        self.source = source
        self.step = step  # when it was queued
        self.callers: tuple[str, ...] = ()  # the exec, vstr and alias names that led here
        self.unfinished_size = 0  # its own, and that of the inserted scripts behind it


@dataclass
class _Usage:
    """What the scripts of one step have used of their limits."""

    names: set[str] = field(default_factory=set)
    repeats: int = 0
    repeated_size: int = 0
    recursive_size: int = 0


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
        self._step = 0
        self._usage = _Usage()

    def add(self, text: str, when: When = When.APPEND, seat: int = 1, module: str = "") -> None:
        self.add_statements(parse(text), when, Source(seat, module=module))

    def start(self, text: str, source: Source) -> Callable[[], bool]:
        """Run text NOW. Return a function that says whether some of it has yet to run."""
        buffer = self._start(_Script(parse(text), source, self._step))
        return lambda: bool(buffer.scripts) or buffer.held()

    def add_statements(self, statements: Iterable[Statement], when: When, source: Source) -> None:
        if when is When.NOW:
            self._start(_Script(statements, source, self._step))
        elif when is When.INSERT:
            self.insert(statements, source, "a module's script", 0)
        else:
            self._main.scripts.append(_Script(statements, source, self._step))

    def insert(self, statements: Iterable[Statement], source: Source, name: str, size: int) -> None:
        """Run the text of an `exec`, a `vstr` or an alias next, unless it has run away.

        `name` identifies the text, and `size` is its length.
        """
        caller, scripts = self._running, self._current.scripts
        callers = caller.callers if caller and caller.step == self._step else ()
        unfinished_size = size + (scripts[0].unfinished_size if scripts else 0)
        self._stop_recursion(callers, name, size)
        self._stop_growth(name, size, unfinished_size)
        script = _Script(statements, source, self._step)
        script.callers = (*callers, name)
        script.unfinished_size = unfinished_size
        scripts.appendleft(script)

    def wait(self, steps: int) -> None:
        """Hold the buffer of the running command for some steps."""
        self._current.steps_held = steps

    def hold_until(self, ready: Callable[[], bool]) -> None:
        """Hold the buffer of the running command until `ready` returns true."""
        self._current.until = ready

    def set_aside_until(self, ready: Callable[[], bool]) -> None:
        """Hold the scripts in the running command's buffer. Text that comes later does not wait."""
        self._extra.append(_Buffer(self._current.scripts.copy(), until=ready))
        self._current.scripts.clear()

    def clear(self) -> None:
        for buffer in (self._main, self._current, *self._extra):
            buffer.scripts.clear()

    @property
    def idle(self) -> bool:
        return not (self._main.scripts or self._extra or self._main.held())

    def step(self) -> None:
        """Run each buffer until it is empty or held. This is called once in each 60 Hz step."""
        self._step += 1
        self._usage = _Usage()
        for buffer in (self._main, *self._extra):
            buffer.steps_held = max(0, buffer.steps_held - 1)
            self._run(buffer)
        self._extra = [buffer for buffer in self._extra if buffer.scripts or buffer.held()]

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
                statement, script.next = script.next, next(script.rest, None)
                if not script.next:
                    buffer.scripts.popleft()  # now, so that a loop with a `wait` does not pile up
                if statement:
                    self._execute(statement, script.source)
        finally:
            self._current, self._running = outer

    def _stop_recursion(self, callers: tuple[str, ...], name: str, size: int) -> None:
        """Raise if scripts are nested too deeply. The one that started the loop goes on."""
        usage, scripts = self._usage, self._current.scripts
        recursive = name in callers
        usage.recursive_size += size * recursive
        if len(callers) >= MAX_DEPTH or (recursive and usage.recursive_size > MAX_RECURSIVE_SIZE):
            chain = (*callers, name)
            first = next((index for index, each in enumerate(chain) if chain.count(each) > 1), 0)
            while scripts and len(scripts[0].callers) > first:
                scripts.popleft()
            raise UserError(f"{name} calls itself with no wait: stopped {len(callers)} deep")

    def _stop_growth(self, name: str, size: int, unfinished_size: int) -> None:
        """Raise if scripts are multiplying or piling up, and drop all that were inserted."""
        usage, scripts = self._usage, self._current.scripts
        repeat = name in usage.names
        usage.names.add(name)
        usage.repeats += repeat
        usage.repeated_size += size * repeat
        multiplying = usage.repeats > MAX_REPEATS or usage.repeated_size > MAX_REPEATED_SIZE
        piling_up = len(scripts) >= MAX_SCRIPTS or unfinished_size > MAX_UNFINISHED_SIZE
        if piling_up or (repeat and multiplying):
            while scripts and scripts[0].callers:
                scripts.popleft()
            raise UserError(f"{name} queues commands without end: stopped")
