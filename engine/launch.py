"""Start-up: reads the command line, assembles an engine, and runs it.

This is where the rival models, the recording, X-ray, the lessons and the front end
are plugged into the core.
"""

import io
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, cast

from engine.api.modules import Modules
from engine.client.muted_media import MutedMedia
from engine.common.errors import ModError, UserError
from engine.common.files import Files
from engine.common.log import Log
from engine.course.course import Course
from engine.course.site import build_site
from engine.frontend.terminal import Terminal
from engine.host.commands import add_commands
from engine.host.garbage import collecting
from engine.host.loop import Engine
from engine.host.mod_library import ModLibrary
from engine.host.mod_switch import LoadModules, ModSwitch
from engine.host.new_mod import new_lab, new_mod
from engine.host.options import Options, parse_options
from engine.host.session import Session
from engine.record.demos import Demos
from engine.record.recorder import Recorder
from engine.rivals import RIVALS, net_model_cvar
from engine.rivals.peers.duel import DuelCommand
from engine.xray.export.page.export import PageTools
from engine.xray.viewer import Viewer

if TYPE_CHECKING:
    from engine.frontend.frontend import ClientFrontend

ICON = "sprites/logo.svg"


def find_mods(options: Options, root: Path) -> Options:
    """The same options, with each of `--mod` as the path of a folder or a zip."""
    library = ModLibrary(options.home, root / "assets")
    return replace(options, mods=tuple(map(library.find, options.mods)))


def build(modules: Modules, load: LoadModules, root: Path, options: Options, log: Log) -> Engine:
    """Make and start the engine that `options` asks for. `root` holds assets/ and maps/."""
    files = Files(options.home, [root / "assets"], [root / "maps"])
    files.use_mods([each.folder for each in modules.game.registry.mods])
    if not options.dedicated:
        return _build_client(modules, load, files, options, log)
    public = not options.headless
    session = _equip(Session(modules, files, log, options.seed, None, RIVALS, always_public=public))
    ModSwitch(session, ModLibrary(files.home, files.assets[0]), load)
    engine = Engine(session, Terminal(session), options)
    engine.start()
    return engine


def _build_client(
    modules: Modules, load: LoadModules, files: Files, options: Options, log: Log
) -> Engine:
    # These are imported late, because a dedicated server never loads pygame.
    from engine.frontend.pygame_check import require_pygame_ce

    require_pygame_ce()
    from engine.frontend import settings
    from engine.frontend.audio import Audio
    from engine.frontend.frontend import ClientFrontend
    from engine.frontend.media import ClientMedia
    from engine.frontend.renderer.interface import Resources
    from engine.frontend.video import Video

    resources = Resources(files.assets)
    video = Video(resources, options, files.assets[0] / ICON, log)
    media = ClientMedia(resources.sprites, Audio(files.assets, not options.headless, log.warn))
    try:
        media.change_mods(files.assets[1:])
    except UserError as error:
        raise ModError(f"a mod is refused: {error}") from error
    session = _equip(Session(modules, files, log, options.seed, media, RIVALS))
    session.shell.cvars.declare(settings.CVARS)

    def new_session(seed: int) -> Session:
        """A silent one, which shares only the modules, files and images with the player's."""
        silent = _equip(Session(modules, files, Log(), seed, MutedMedia(media, True), RIVALS))
        for name in ("cg_effects", "cg_shake"):
            silent.shell.cvars.set(name, session.shell.cvars.string(name))
        return silent

    recorder = Recorder(session)
    demos = Demos(session, recorder)
    DuelCommand(session, media)
    xray = Viewer(session, recorder, media, new_session)
    course = Course(xray, session, media, new_session, options.headless)
    mods = ModSwitch(session, ModLibrary(files.home, files.assets[0]), load)
    mods.after_change += recorder.start_afresh, xray.start_afresh
    frontend = ClientFrontend(
        session, video, media, options, new_session, xray, course, demos, mods
    )
    engine = Engine(session, frontend, options)
    mods.load_remembered()
    engine.start()
    frontend.ui.configured()
    return engine


@contextmanager
def open_course(load: LoadModules, root: Path) -> Iterator[tuple[Course, PageTools]]:
    """For the site. It has a home of its own, so that nothing of the player's gets in."""
    with TemporaryDirectory() as home:
        options = Options(Path(home), headless=True)
        with closing(build(load(()), load, root, options, Log())) as engine:
            frontend = cast("ClientFrontend", engine.frontend)
            yield frontend.course, frontend.pages


def _equip(session: Session) -> Session:
    add_commands(session)
    session.shell.cvars.declare([net_model_cvar(session.writers)])
    return session


def launch(argv: Sequence[str], root: Path, load: LoadModules) -> int:
    """Run the program and return its exit status.

    `load` is given the mods' paths, and returns game, cgame and ui with those mods applied.
    """
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    log = Log(sys.stdout, sys.stderr)
    try:
        options = parse_options(argv)
        if options.new_mod:
            log.print(new_mod(options.new_mod, root))
            return 0
        if options.new_lab:
            log.print(new_lab(options.new_lab, root))
            return 0
        if options.site:
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            build_site(options.site, partial(open_course, load, root), log.print)
            return 0
        options = find_mods(options, root)
        engine = build(load(options.mods), load, root, options, log)
    except UserError as error:
        log.error(f"glassarena: {error}")
        if sys.stderr is None:  # on Windows, a program that was started with no console
            from engine.frontend.window import show_error

            show_error(str(error))
        return 1 if isinstance(error, ModError) else 2
    for number in _signals_to_quit():
        signal.signal(number, lambda *_: engine.session.quit())
    with collecting(engine):
        status = engine.run()
    _discard_unwritable_output()
    return status


def _discard_unwritable_output() -> None:
    """Close an output whose terminal or pipe has gone, or Python would exit with status 120."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                stream.close()


def _signals_to_quit() -> list[signal.Signals]:
    """Ctrl-C, `kill`, and Windows's Ctrl-Break or else the closing of the terminal."""
    numbers = [signal.SIGINT, signal.SIGTERM]
    if sys.platform == "win32":
        numbers.append(signal.SIGBREAK)
    elif signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # `nohup` has it ignored
        numbers.append(signal.SIGHUP)
    return numbers
