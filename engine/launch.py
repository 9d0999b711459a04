"""Putting an engine together, with a window or as a dedicated server."""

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

# A frame holds a few thousand short-lived objects at once, which Python's 700 takes for growth.
COLLECT_AFTER = (4000, 3, 3)


def build(modules: Modules, root: Path, options: Options, log: Log) -> Engine:
    """`root` is the folder that holds assets/ and maps/."""
    gc.set_threshold(*COLLECT_AFTER)
    maps = [folder / "maps" for folder in (root, *options.mods)]
    files = Files(options.home, (root / "assets", *options.mods), maps)
    if options.dedicated:
        engine = Engine(Session(modules, files, log, options.seed, None), options)
        engine.start(Terminal(engine.session.shell, engine.session.server, _standard_input()))
        return engine

    from engine.frontend.frontend import open_client  # a dedicated server never loads pygame

    return open_client(modules, files, options, log)


def launch(argv: Sequence[str], root: Path, load: Callable[[Sequence[Path]], Modules]) -> int:
    """Run the program. `load` makes the modules, with the mods in these folders."""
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
    gc.freeze()  # what has been made so far lasts, so no collection need walk it
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: engine.quit())
    return engine.run()


def _standard_input() -> io.TextIOWrapper | None:
    """A reader of its own: a thread that waits inside sys.stdin would hold its lock at exit."""
    try:
        raw = io.FileIO(sys.stdin.fileno(), closefd=False)
    except (OSError, AttributeError):
        return None
    return io.TextIOWrapper(raw, "utf-8-sig", "replace")
