"""The front end: all that a player sees, hears and touches, put together round a session."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from itertools import count
from pathlib import Path

import pygame

from engine.api.canvas import Canvas
from engine.api.media import Sound
from engine.api.modules import Modules
from engine.api.scene import Image
from engine.api.ui import ConnectionPhase
from engine.client.muted_media import MutedMedia
from engine.common.console.commands import Call, command
from engine.common.errors import UserError
from engine.common.files import Files
from engine.common.geometry import Vec
from engine.common.log import Log
from engine.frontend import settings
from engine.frontend.audio import Audio
from engine.frontend.backdrop import Backdrop
from engine.frontend.console import Console
from engine.frontend.devices.owners import Owners
from engine.frontend.devices.pads import Pads
from engine.frontend.devices.router import Router
from engine.frontend.devices.steering import Steering
from engine.frontend.frame_rate import FrameRate
from engine.frontend.loading import Loading
from engine.frontend.renderer.software.renderer import Renderer
from engine.frontend.split_screen import Views
from engine.frontend.ui_host import Host
from engine.frontend.window import Screen, Window
from engine.host import commands as session_commands
from engine.host.loop import Engine
from engine.host.options import Options
from engine.host.session import Session
from engine.xray.controller import XrayController

ICON = "sprites/logo.svg"
STARTS_A_MATCH = ("map", "devmap", "connect", "playdemo", "lesson")


class Assets:
    """The Media that the modules are handed."""

    def __init__(self, renderer: Renderer, audio: Audio) -> None:
        self.renderer, self.audio = renderer, audio
        self.image: Callable[[str], Image] = cache(renderer.image)  # asked for every sprite drawn

    def precache(self, folders: Sequence[Path]) -> None:
        """Read every file while a map loads, so that none is first read in a fight."""
        for folder in folders:
            for path in folder.glob("sprites/*.svg"):
                self.image(path.stem)
            for path in folder.glob("sounds/*.wav"):
                self.sound(path.stem)

    def sound(self, name: str) -> Sound:
        return self.audio.sound(name)

    def play(
        self, sound: Sound, offset: Vec | None = None, volume: float = 1, key: Hashable = None
    ) -> None:
        self.audio.play(sound, offset, volume, key)


class ClientFrontend:
    def __init__(self, engine: Engine, screen: Screen, assets: Assets, options: Options) -> None:
        self._engine, self._screen, self._assets, self._options = engine, screen, assets, options
        self._session = session = engine.session
        self._cvars = session.shell.cvars
        owners, pads = Owners(session.shell), Pads()
        self._views = Views(session.seats, owners, self._canvas)
        self._steering = Steering(session.seats.inputs, self._cvars, owners, pads, self._views)
        self._loading, self._frame_rate = Loading(session.seats), FrameRate()
        self._backdrop = Backdrop(lambda: self._private(options.seed))
        self._match_coming = any(args[0].lower() in STARTS_A_MATCH for args in options.commands)
        self._menu_shown = False
        self._fraction = 1.0
        self.xray = XrayController(session, assets, self._private, options.headless)
        self._host = Host(session, assets, self.xray, self._views, self._loading, self._steering)
        self.console, self.ui = Console(session.shell), session.modules.ui.start(self._host)
        self._router = Router(session.shell, owners, pads, self._steering, self.console, self.ui)
        session.rumble, session.on_new_match = self._steering.rumble, self._new_match
        session.after_step.append(lambda: self._loading.hold(self._watched))
        add = session.shell.commands.add
        add("engine", [screenshot, toggleconsole, togglemenu], lambda _: self)
        add("ui", session.modules.ui.registry.commands, lambda _: self.ui)

    @property
    def surface(self) -> pygame.Surface:
        return self._screen.surface

    @property
    def speed(self) -> float:
        return self.xray.speed

    def poll(self) -> None:
        number, router = self._cvars.number, self._router
        self._screen.configure(bool(number("r_fullscreen")), bool(number("r_vsync")))
        router.settle()
        for event in pygame.event.get():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self._engine.quit()
            router.handle(event)
        aiming = router.playing and not router.ui_has_pointer
        self._steering.frame(sticks=router.pads_playing, mouse=aiming)
        self._screen.capture_mouse(aiming)

    def present(self, seconds: float, fraction: float) -> None:
        number, self._fraction = self._cvars.number, fraction
        self._host.cvars.refresh()
        self.xray.frame(seconds, fraction)
        self._router.frame(seconds)
        self.ui.think(seconds)
        self.console.think(seconds)
        self._frame_rate.count(seconds)
        muted = number("s_muteWhenUnfocused") and not self._router.focused
        self._assets.audio.frame(seconds, 0 if muted else number("s_volume"))
        if number("r_norefresh"):
            self._backdrop.stop()
            return
        idle = not (self._session.seats.taken or self.ui.covers_view)
        if idle and self._menu_shown and not self._match_on_its_way():
            self._backdrop.run(seconds)
        if self._watched and self._host.status.phase is ConnectionPhase.LOADING:
            self._loading.work(self._views.first())
        self.draw()
        self._screen.show()
        self._menu_shown = idle

    def draw(self) -> None:
        self._views.begin(self._fraction)
        with self._assets.renderer.frame(self.surface) as canvas:
            if not self.ui.covers_view:
                (self._views if self._session.seats.taken else self._backdrop).draw(canvas)
            self.ui.draw(canvas)
            if self._cvars.number("cg_drawFPS"):
                self._frame_rate.draw(canvas)
            self.console.draw(canvas)

    def save_picture(self, name: str) -> str:
        files = self._session.shell.files
        names = (f"screenshots/shot{number:04}.png" for number in count())
        path = files.create(name or next(n for n in names if not files.in_home(n).exists()), ".png")
        self._host.cvars.refresh()
        self.ui.think(0)
        self.draw()
        try:
            with path.open("wb") as file:
                pygame.image.save(self.surface, file, "png")
        except pygame.error as error:
            raise UserError(f"{path}: {error}") from error
        return str(path)

    def rest(self) -> None:
        self._screen.rest(self._cvars.number("com_maxfps"))

    def recover(self) -> None:
        self._backdrop.give_up()
        self.ui.close_all()

    def close(self) -> None:
        self._backdrop.stop()
        self.xray.close()
        self._assets.audio.close()
        self._screen.close()

    @property
    def _watched(self) -> bool:
        return not (self._options.headless or self._cvars.number("r_norefresh"))

    def _canvas(self) -> Canvas:
        return self._assets.renderer.canvas(self.surface)

    def _match_on_its_way(self) -> bool:
        self._match_coming &= not self._session.shell.queue.idle
        return self._match_coming

    def _new_match(self) -> None:
        self._match_coming = False
        self._backdrop.stop()
        self.ui.close_all()
        if self._watched:
            self._assets.precache(self._session.shell.files.assets)

    def _private(self, seed: int) -> Session:
        """A session that shares nothing with the program's but the modules and the pictures."""
        modules, files = self._session.modules, self._session.shell.files
        private = Session(modules, files, Log(), seed, MutedMedia(self._assets, muted=True))
        session_commands.add_commands(private)
        private.shell.cvars.copy_from(self._cvars, ("cg_effects", "cg_shake"))
        return private


@command("screenshot [FILE]", "Save the screen as a PNG; with no name, in screenshots/.")
def screenshot(frontend: ClientFrontend, call: Call) -> None:
    call.reply(f"wrote {frontend.save_picture(call.arg(1))}")


@command("toggleconsole", "Open or close the console.")
def toggleconsole(frontend: ClientFrontend, call: Call) -> None:
    frontend.console.toggle()


@command("togglemenu", "Do what ESC does, for this seat.")
def togglemenu(frontend: ClientFrontend, call: Call) -> None:
    frontend.ui.escape(call.seat)


def open_client(modules: Modules, files: Files, options: Options, log: Log) -> Engine:
    icon = files.assets[0] / ICON
    screen = Screen(options.size) if options.headless else Window(options.size, icon, log)
    assets = Assets(Renderer(files.assets), Audio(files.assets, not options.headless, log.warn))
    session = Session(modules, files, log, options.seed, assets)
    session.shell.cvars.declare(settings.CVARS)
    engine = Engine(session, options)
    engine.start(ClientFrontend(engine, screen, assets, options))
    return engine
