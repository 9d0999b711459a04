"""The real game with no window, on a virtual clock, for a mod's tests to play. Ours use it too."""

import io
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Self

import main
from engine.api import Modules
from engine.common.log import Log
from engine.common.taps import Tap
from engine.host.options import Options
from engine.host.report import make_report, trace_line
from engine.launch import build, find_mods
from game.mod import Avatar, Match, Player

__all__ = ["HeadlessGame"]

MAX_SCRIPT = 1_000_000  # steps


class HeadlessGame:
    """One run of the program. `home` is its user's folder, and one seed gives one match.

    It draws only for `screenshot`. An exception in a mod fails the test, with the mod's line.
    """

    def __init__(self, home: Path, mods: Sequence[Path | str] = (), seed: int = 1) -> None:
        """Each of `mods` is as for `--mod`: a path, or the name of an example."""
        self._start(Options(home, headless=True, seed=seed, mods=tuple(map(Path, mods))))

    def _start(self, options: Options, modules: Modules | None = None, draw: bool = False) -> None:
        self.home, self._out, self._err = options.home, io.StringIO(), io.StringIO()
        options = find_mods(options, main.ROOT)
        modules = modules or main.load_modules(options.mods)
        log = Log(self._out, self._err)
        self.engine = build(modules, main.load_modules, main.ROOT, options, log)
        self.session = self.engine.session
        self.shell = self.session.shell
        self.trace: list[dict[str, Any]] = []
        self.session.taps.listeners.append(self._record)
        if not draw and not options.dedicated:
            self.shell.cvars.set("r_norefresh", "1")
        self.closed = False

    def _record(self, tap: Tap) -> None:
        if line := trace_line(tap, self.shell.passwords):
            self.trace.append({"tick": self.tick, **line})

    def run(self, text: str = "") -> Self:
        """Type some console commands, and step until they have all run."""
        self.shell.queue.add(text)
        self.step()
        return self.until(
            lambda: self.shell.queue.idle or self.engine.session.exit_code == 0, MAX_SCRIPT
        )

    def step(self, count: int = 1) -> Self:
        """Play this many steps. There are 60 to a second."""
        for _ in range(count):
            self.engine.frame()
            assert not self.engine.session.exit_code, self.err
        return self

    def until(self, done: Callable[[], object], limit: int = 600) -> Self:
        """Step until `done()` is true. The test fails if that takes more than `limit` steps."""
        for _ in range(limit):
            if done():
                return self
            self.step()
        raise AssertionError(f"not within {limit} steps\n{self.err}")

    def place(self, seat: int, x: float, y: float) -> Self:
        """Teleport a seat's player. The map must have been started with `devmap`."""
        return self.run(f"seat {seat} setviewpos {x} {y}; wait 2")

    def fire(self, degrees: float, seat: int = 1) -> Self:
        """Aim, and pull the trigger for one step. 0 is to the right, and 90 is down."""
        return self.run(f"seat {seat} aim {degrees}; seat {seat} +attack; seat {seat} -attack")

    def close(self) -> None:
        """Leave the game."""
        if not self.closed:
            self.closed = True
            self.engine.close()

    @property
    def out(self) -> str:
        """All that the console has printed, but for warnings and errors."""
        return self._out.getvalue()

    @property
    def err(self) -> str:
        """The console's warnings and errors."""
        return self._err.getvalue()

    def report(self) -> Any:
        """This moment, as the command `report` writes it. docs/scripting.md lists the keys."""
        return json.loads(json.dumps(make_report(self.engine.frontend)))

    def events(self, event: str, **keys: object) -> list[dict[str, Any]]:
        """The lines of `trace` so far that are of this event, and have these values."""
        wanted = {"event": event, **keys}.items()
        return [line for line in self.trace if wanted <= line.items()]

    @property
    def tick(self) -> int:
        return self.engine.frontend.shown_session.tick

    @property
    def package(self) -> Any:
        """The last mod's `__init__.py`, as it was loaded. An `import` would give another copy."""
        return self.session.modules.game.registry.mods[-1].package

    @property
    def match(self) -> Match:
        """The server's match."""
        match = self.session.server.running.game
        assert isinstance(match, Match)
        return match

    def player(self, seat: int = 1) -> Player:
        """A seat's player, on the server."""
        state = self.session.seats[seat].state
        assert state and state.slot is not None, f"seat {seat} is not in a match"
        return self.match.players[state.slot]

    def avatar(self, seat: int = 1) -> Avatar:
        """That player's body. The test fails if they are dead."""
        avatar = self.player(seat).avatar
        assert avatar, f"the player of seat {seat} is not alive"
        return avatar
