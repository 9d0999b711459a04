"""The command queue: what runs next, and what `wait` holds back."""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from engine.common.console.language import Args, Statement, parse
from engine.common.errors import UserError

MAX_DEPTH = 100  # scripts within scripts, with no wait between
MAX_SCRIPTS = 10_000  # waiting in the queue
MAX_INSERTS = 200_000  # in one step


class When(Enum):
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
    failed: Callable[[Args], None] | None = None  # hears of each command that is refused


@dataclass
class _Script:
    statements: deque[Statement]
    source: Source
    callers: tuple[str, ...] = ()  # the exec, vstr and alias names that led here
    step: int = 0  # when it was queued


@dataclass
class _Lane:
    scripts: deque[_Script] = field(default_factory=deque)
    steps_held: int = 0
    until: Callable[[], bool] | None = None

    def held(self) -> bool:
        if self.until and self.until():
            self.until = None
        return self.steps_held > 0 or self.until is not None


class CommandQueue:
    """Text run NOW gets a lane of its own, so a `wait` in a script never holds up a key or menu."""

    def __init__(self, execute: Callable[[Statement, Source], None]) -> None:
        self._execute = execute
        self._main = self._lane = _Lane()
        self._side: list[_Lane] = []
        self._running: _Script | None = None
        self._step = self._inserts = 0

    def add(self, text: str, when: When = When.APPEND, seat: int = 1, module: str = "") -> None:
        self.add_statements(parse(text), when, Source(seat, module=module))

    def start(self, text: str, source: Source) -> Callable[[], bool]:
        """Run text NOW. The result says whether it is still waiting to go on."""
        lane = self._start(_Script(deque(parse(text)), source, step=self._step))
        return lambda: bool(lane.scripts) or lane.held()

    def add_statements(
        self, statements: Iterable[Statement], when: When, source: Source, name: str = ""
    ) -> None:
        """`name` is that of the file, cvar or alias that they came from."""
        script = _Script(deque(statements), source, step=self._step)
        if when is When.NOW:
            self._start(script)
        elif when is When.INSERT:
            self._insert(script, name)
        else:
            self._main.scripts.append(script)

    def wait(self, steps: int) -> None:
        self._lane.steps_held = steps

    def hold_until(self, ready: Callable[[], bool]) -> None:
        self._lane.until = ready

    def clear(self) -> None:
        for lane in (self._main, self._lane, *self._side):
            lane.scripts.clear()

    @property
    def idle(self) -> bool:
        return not (self._main.scripts or self._side or self._main.held())

    def step(self) -> None:
        """Run all that is due in this 60 Hz step."""
        self._step += 1
        self._inserts = 0
        for lane in (self._main, *self._side):
            lane.steps_held = max(0, lane.steps_held - 1)
            self._run(lane)
        self._side = [lane for lane in self._side if lane.scripts or lane.steps_held]

    def _start(self, script: _Script) -> _Lane:
        lane = _Lane(deque([script]))
        self._run(lane)
        if lane.scripts or lane.steps_held:
            self._side.append(lane)
        return lane

    def _run(self, lane: _Lane) -> None:
        outer = self._lane, self._running
        self._lane = lane
        try:
            while lane.scripts and not lane.held():
                script = self._running = lane.scripts[0]
                if len(script.statements) <= 1:
                    lane.scripts.popleft()  # so a script that ends by calling itself leaves nothing
                if script.statements:
                    self._execute(script.statements.popleft(), script.source)
        finally:
            self._lane, self._running = outer

    def _insert(self, script: _Script, name: str) -> None:
        caller, scripts = self._running, self._lane.scripts
        callers = caller.callers if caller and caller.step == self._step else ()
        script.callers = (*callers, name)
        self._inserts += 1
        if len(callers) >= MAX_DEPTH:
            # Unwind to the first script of the loop; what called that one goes on.
            looping = [index for index, each in enumerate(callers) if callers.count(each) > 1]
            while scripts and len(scripts[0].callers) > min(looping, default=0):
                scripts.popleft()
            raise UserError(f"{name} calls itself with no wait: stopped {MAX_DEPTH} deep")
        if self._inserts > MAX_INSERTS or len(scripts) >= MAX_SCRIPTS:
            while scripts and scripts[0].callers:
                scripts.popleft()
            raise UserError(f"{name} queues commands without end: stopped")
        scripts.appendleft(script)
