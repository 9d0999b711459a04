"""The real engine, on a virtual clock, for tests to tell stories through."""

import io
import json

import main
from engine.common.console.language import Statement
from engine.common.console.queue import Source, When
from engine.common.log import Log
from engine.host.options import Options
from engine.host.report import current_tick, make_report, trace_line
from engine.launch import build


class Rig:
    def __init__(self, home, *, draw=False, modules=None, **options):
        self.home, self._out, self._err = home, io.StringIO(), io.StringIO()
        options = Options(home, **{"headless": True, "seed": 1, **options})
        modules = modules or main.load_modules(options.mods)
        self.engine = build(modules, main.ROOT, options, Log(self._out, self._err))
        self.session = self.engine.session
        self.shell = self.session.shell
        self.trace = []
        self.session.taps.listeners.append(self._record)
        if not draw and not options.dedicated:
            self.shell.cvars.set("r_norefresh", "1")
        self.closed = False

    def _record(self, tap):
        if line := trace_line(tap):
            self.trace.append({"tick": current_tick(self.session), **line})

    def run(self, text=""):
        """Type some commands, and step until they have all run."""
        self.shell.queue.add(text)
        self.until(
            lambda: self.shell.queue.idle or self.engine.exit_code == 0, 1_000_000, first=True
        )
        return self

    def args(self, *args, seat=1):
        """Run one command whose arguments need not be typable."""
        self.shell.queue.add_statements([Statement(args, 0)], When.APPEND, Source(seat))
        return self.run()

    def step(self, count=1):
        for _ in range(count):
            self.engine.frame()
            assert not self.engine.exit_code, self.err
        return self

    def until(self, done, limit=600, first=False):
        if first:
            self.step()
        for _ in range(limit):
            if done():
                return self
            self.step()
        raise AssertionError(f"not within {limit} steps\n{self.err}")

    def forget(self):
        """Let go of the trace and the console's text, for a long run."""
        self.trace.clear()
        for stream in (self._out, self._err):
            stream.seek(0)
            stream.truncate()

    def close(self):
        if not self.closed:
            self.closed = True
            self.engine.close()

    @property
    def out(self):
        return self._out.getvalue()

    @property
    def err(self):
        return self._err.getvalue()

    def cvar(self, name, seat=1):
        return self.shell.cvars.string(name, seat)

    def report(self):
        return json.loads(json.dumps(make_report(self.session)))

    def events(self, event, **keys):
        """The lines of the trace so far that have these values."""
        wanted = {"event": event, **keys}.items()
        return [line for line in self.trace if wanted <= line.items()]

    @property
    def match(self):
        return self.session.server.map.game

    @property
    def tick(self):
        return current_tick(self.session)

    def seat(self, number=1):
        return self.session.seats[number]

    def view(self, seat=1):
        return self.seat(seat).state.cgame

    def player(self, seat=1):
        return self.match.players[self.seat(seat).state.slot]

    def avatar(self, seat=1):
        return self.player(seat).avatar

    def place(self, seat, x, y):
        return self.run(f"seat {seat} setviewpos {x} {y}; wait 2")

    def fire(self, degrees, seat=1):
        """Pull the trigger for one step."""
        return self.run(f"seat {seat} aim {degrees}; seat {seat} +attack; seat {seat} -attack")
