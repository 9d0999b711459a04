"""Start-up: reads the command line, builds a player's engine or a dedicated one, and runs it."""

import gc
import io
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from engine.api.modules import Modules
from engine.common.errors import UserError
from engine.common.files import Files
from engine.common.log import Log
from engine.frontend.terminal import Terminal
from engine.host.loop import Engine
from engine.host.options import Options, parse_options
from engine.host.session import Session

# A frame has a few thousand short-lived objects alive at once. At Python's default threshold of
# 700, those would set off needless garbage collections.
GC_THRESHOLDS = (4000, 3, 3)


def build(modules: Modules, root: Path, options: Options, log: Log) -> Engine:
    """Make and start the engine that `options` asks for. `root` holds assets/ and maps/."""
    gc.set_threshold(*GC_THRESHOLDS)
    maps = [folder / "maps" for folder in (root, *options.mods)]
    files = Files(options.home, (root / "assets", *options.mods), maps)
    if options.dedicated:
        engine = Engine(Session(modules, files, log, options.seed, None), options)
        engine.start(Terminal(engine.session.shell, engine.session.server, _standard_input()))
        return engine

    from engine.frontend.frontend import build_client  # a dedicated server never loads pygame

    return build_client(modules, files, options, log)


def launch(argv: Sequence[str], root: Path, load: Callable[[Sequence[Path]], Modules]) -> int:
    """Run the program and return its exit status.

    `load` is given the mods' folders, and returns game, cgame and ui with those mods applied.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    log = Log(sys.stdout, sys.stderr)
    try:
        options = parse_options(argv)
        engine = build(load(options.mods), root, options, log)
    except UserError as error:
        log.error(f"glassarena: {error}")
        return 2
    gc.freeze()  # the objects made so far live until exit, so collections can skip them
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: engine.quit())
    return engine.run()


def _standard_input() -> io.TextIOWrapper | None:
    """Open a second reader on standard input, if there is any.

    A thread that was blocked in `sys.stdin` itself would still hold its lock when Python exits.
    """
    try:
        raw = io.FileIO(sys.stdin.fileno(), closefd=False)
    except (OSError, AttributeError):
        return None
    return io.TextIOWrapper(raw, "utf-8-sig", "replace")
