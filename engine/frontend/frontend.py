"""The player's front end: joins the window, devices, audio, renderer and ui to a session.

Each frame, the engine loop calls `poll` to read the devices, steps the session, and then calls
`present` to draw. The picture is built from the bottom up: the seats' views (or the match behind
the main menu), then ui, then the console.
"""

import io
import time
from collections.abc import Callable
from typing import cast

import pygame

from engine.api import theme
from engine.api.canvas import Align, Canvas, Font, TextStyle
from engine.api.ui import ConnectionPhase
from engine.api.xray.controls import Xray
from engine.api.xray.pages import PageScreen, UiWithPages
from engine.common.console.commands import Call, command
from engine.common.console.copies import Cvars
from engine.common.files import write_atomically, write_new
from engine.course.course import Course
from engine.frontend.backdrop import MenuBackdrop
from engine.frontend.console import DropDownConsole
from engine.frontend.detail import AutomaticDetail
from engine.frontend.devices.analog import AnalogInput
from engine.frontend.devices.assignments import DeviceAssignments
from engine.frontend.devices.pads import Gamepads
from engine.frontend.devices.router import InputRouter
from engine.frontend.loading import MapLoader
from engine.frontend.media import ClientMedia
from engine.frontend.page_art import PageArt
from engine.frontend.renderer.software.renderer import SoftwareRenderer
from engine.frontend.split_screen import SplitScreen
from engine.frontend.ui_host import FrontendUiHost
from engine.frontend.video import Video
from engine.host.mod_switch import ModSwitch
from engine.host.options import Options
from engine.host.report import Comparison, Display, PeerReport
from engine.host.session import Session
from engine.record.demos import Demos
from engine.rivals.peers.duel import report_peers
from engine.xray.captures import Captures
from engine.xray.export.animation import Frame
from engine.xray.export.page.export import PageTools
from engine.xray.jobs import Jobs
from engine.xray.viewer import Viewer

# With one of these on the command line, no match is started behind the main menu meanwhile.
STARTS_A_MATCH = ("map", "devmap", "connect", "playdemo", "playcapture", "lesson", "peerduel")

FPS_INTERVAL = 0.5  # seconds between readings
FPS_STYLE = TextStyle(15, (170, 230, 255), Font.MONO, Align.RIGHT, shadow=True)


class ClientFrontend:
    """The engine loop's `Frontend` for a player, with a window or under --headless."""

    def __init__(
        self,
        session: Session,
        video: Video,
        media: ClientMedia,
        options: Options,
        new_session: Callable[[int], Session],
        xray: Viewer,
        course: Course,
        demos: Demos,
        mods: ModSwitch,
    ) -> None:
        """`new_session` makes a silent session from a seed, as for the match behind the menu."""
        self._session = session
        self.video = video
        self._media = media
        self._options = options
        self._demos = demos
        self._cvars = session.shell.cvars
        assignments = DeviceAssignments(session.shell)
        pads = Gamepads(session.shell.log)
        self._split_screen = SplitScreen(session.seats, self._cvars, assignments, self._canvas)
        self._analog = AnalogInput(
            session.seats.inputs, self._cvars, assignments, pads, self._split_screen.locate
        )
        self._loader = MapLoader(session.seats)
        self._frame_rate = FrameRateCounter()
        self.detail = AutomaticDetail(self._cvars)
        self._frame_began = 0.0
        self._backdrop = MenuBackdrop(lambda: new_session(options.seed))
        self._match_queued = any(args[0].lower() in STARTS_A_MATCH for args in options.commands)
        self._menu_shown = False  # the backdrop starts a frame later, so as not to delay the menu
        self._fraction = 1.0  # how far through the last step the picture is
        self.xray = xray
        self.course = course
        self.jobs = Jobs(session, options.headless)
        art = PageArt(video.resources, self._canvas)
        self.pages = PageTools(session.shell.files.assets[0], art, self._page_screen)
        self.captures = Captures(xray, self.jobs, session, media, self._photograph, self.pages)
        tools = Xray(xray, self.captures, self.jobs, xray.recent, demos, course)
        self._ui_host = FrontendUiHost(
            session, media, [tools], self._split_screen, self._loader, self._analog, video, mods
        )
        self.console = DropDownConsole(session.shell)
        self.ui = session.modules.ui.start(self._ui_host)
        self._router = InputRouter(
            session.shell, assignments, pads, self._analog, self.console, self.ui
        )
        session.on_new_match.append(self._new_match)
        mods.before_change += self.jobs.close, self._backdrop.reset, xray.close
        mods.after_change.append(self._mods_changed)
        session.after_step.append(self._split_screen.step)
        session.after_step.append(lambda: self._loader.hold_seats(self._on_screen))
        add = session.shell.commands.add
        add("engine", [screenshot, toggleconsole, togglemenu], lambda _: self)
        add("ui", session.modules.ui.registry.commands, lambda _: self.ui)

    @property
    def surface(self) -> pygame.Surface:
        """The pixels of the last frame that was drawn."""
        return self.video.renderer.read_pixels()

    @property
    def speed(self) -> float:
        return self.xray.speed * self._demos.speed

    @property
    def shown_session(self) -> Session:
        return self.course.lesson.session if self.course.lesson else self._session

    def display(self) -> Display:
        self.video.apply(self._cvars)  # `r_renderer` may have been set in this very step
        own = self.shown_session is self._session
        return Display(self.video.renderer.name, self._split_screen.viewports() if own else {})

    def compared(self) -> list[Comparison]:
        if lesson := self.course.lesson:
            return lesson.side_by_side.report(lesson.probe.span.end - lesson.began)
        return self.xray.side_by_side.report()

    def peers(self) -> list[PeerReport]:
        return report_peers(self.shown_session)

    def poll(self) -> None:
        """Route SDL's events, and read the sticks and the mouse."""
        self._frame_began = time.perf_counter()
        router = self._router
        router.sync_with_menus()
        for event in self.video.renderer.display.events():
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self._session.quit()
            router.handle(event)
        aiming = router.keyboard_in_game and not router.ui_has_pointer
        self._analog.frame(sticks=router.pads_in_game, mouse=aiming)
        self.video.renderer.display.capture(mouse=aiming, keyboard=router.keyboard_in_game)

    def present(self, seconds: float, fraction: float) -> None:
        """Advance ui, the console and the mixer by one frame, then draw and show the picture."""
        number = self._cvars.number
        self._fraction = fraction
        self.video.apply(self._cvars)
        self._ui_host.cvars.refresh()
        self.jobs.frame(playing=self._match_runs or self._session.online)
        self.xray.frame(seconds, fraction)
        self._router.frame(seconds)
        self.ui.think(seconds)
        self.console.think(seconds)
        self._frame_rate.count(seconds)
        muted = number("s_muteWhenUnfocused") and not self._router.focused
        volume = 0 if muted else number("s_volume")
        self._media.audio.frame(seconds, volume, number("s_musicVolume"))
        if number("r_norefresh"):
            self._backdrop.stop()
            return
        idle = not (self._session.seats.taken or self.ui.covers_view)
        if idle and self._menu_shown and not self._match_is_queued():
            self._backdrop.run(seconds)
        if self._on_screen and self._ui_host.status.phase is ConnectionPhase.LOADING:
            self._loader.load_some(self.video.renderer, *self._split_screen.first_view())
        self.draw()
        drawn_at = time.perf_counter()
        self.video.renderer.show()
        vsync = self.video.renderer.display.vsync  # then showing a frame is mostly waiting
        self._hold_frame_rate((drawn_at if vsync else time.perf_counter()) - self._frame_began)
        self._menu_shown = idle

    def draw(self) -> None:
        if isinstance(renderer := self.video.renderer, SoftwareRenderer):
            renderer.set_pixel_size(self.detail.pixel_size)
        self._split_screen.begin_frame(self._fraction)
        with self.video.renderer.frame(self._cvars.number("r_brightness")) as canvas:
            if not self.ui.covers_view:
                (self._split_screen if self._session.seats.taken else self._backdrop).draw(canvas)
            self.ui.draw(canvas)
            if self._cvars.number("cg_drawFPS"):
                self._frame_rate.draw(canvas)
            self.console.draw(canvas)

    def save_screenshot(self, name: str) -> str:
        """Draw a new frame, save it as a PNG and return its path. An empty name is numbered."""
        files = self._session.shell.files
        path = files.create(name, ".png") if name else None
        self.captures.hide_passwords()
        self.video.apply(self._cvars)
        self._ui_host.cvars.refresh()
        self.ui.think(0)
        self.draw()
        png = io.BytesIO()  # pygame would hide the cause of a failed write
        pygame.image.save(self.surface, png, "png")
        if not path:
            return str(write_new(files.numbered("screenshots/shot", ".png"), png.getvalue()))
        write_atomically(path, png.getvalue())
        return str(path)

    def rest(self) -> None:
        self.video.renderer.display.rest(self._cvars.number("com_maxfps"))

    def recover(self) -> None:
        """Return to the main menu after an exception has ended the match."""
        self._backdrop.disable()
        self.ui.close_all()

    def close(self) -> None:
        self.jobs.close()
        self.ui.shutdown()
        self._backdrop.stop()
        self.xray.close()
        self.console.history.save()
        self._media.audio.close()
        self.video.renderer.close()

    @property
    def _on_screen(self) -> bool:
        """Whether frames are being drawn in a real window."""
        return not (self._options.headless or self._cvars.number("r_norefresh"))

    @property
    def _match_runs(self) -> bool:
        return bool(self._session.seats.taken and self.speed and not self._session.paused)

    def _hold_frame_rate(self, busy: float) -> None:
        """A match that is paused, loading or being saved says nothing of what playing it costs."""
        renderer = self.video.renderer
        loading = self._ui_host.status.phase is ConnectionPhase.LOADING
        if not (self._on_screen and isinstance(renderer, SoftwareRenderer)):
            self.detail.reset()
        elif not (loading or self._session.paused or not self.speed or self.jobs.running):
            allowed = renderer.display.frame_time(self._cvars.number("com_maxfps"))
            self.detail.count(busy, allowed, renderer.display.size[1])

    def _photograph(self, paint: Callable[[Canvas], None]) -> Frame:
        """Draw a frame that is never shown, and return its pixels."""
        with self.video.renderer.frame(self._cvars.number("r_brightness")) as canvas:
            paint(canvas)
        surface = self.surface
        return Frame(surface.size, pygame.image.tobytes(surface, "RGB"))

    def _page_screen(self, seat: int) -> PageScreen:
        return cast(UiWithPages, self.ui).page_screen(seat)

    def _canvas(self) -> Canvas:
        return self.video.renderer.canvas()

    def _match_is_queued(self) -> bool:
        """Whether the command line has asked for a match that has yet to start."""
        self._match_queued &= not self._session.shell.queue.idle
        return self._match_queued

    def _mods_changed(self) -> None:
        """Read the mods' sprites and sounds, and start ui again with its new menus."""
        session = self._session
        self._media.change_mods(session.shell.files.assets[1:])
        self.video.renderer.forget_kept()
        self.ui.close_all()
        self.ui.shutdown()
        self._ui_host.cvars = Cvars(self._cvars, session.modules.ui.registry.cvars)
        self.ui = self._router.ui = session.modules.ui.start(self._ui_host)

    def _new_match(self) -> None:
        self._match_queued = False
        self._backdrop.stop()
        self.ui.close_all()
        shell = self._session.shell
        if self._cvars.number("developer"):
            self._media.reload(shell.files.assets, shell.log.warn)
            self.video.renderer.forget_kept()
        elif self._on_screen:
            self._media.precache(shell.files.assets)


class FrameRateCounter:
    """The counter that `cg_drawFPS` shows."""

    def __init__(self) -> None:
        self._frames = 0
        self._seconds = 0.0
        self._reading = "-"

    def count(self, seconds: float) -> None:
        self._frames += 1
        self._seconds += seconds
        if self._seconds >= FPS_INTERVAL:
            self._reading = f"{self._frames / self._seconds:.0f}"
            self._frames, self._seconds = 0, 0.0

    def draw(self, screen: Canvas) -> None:
        canvas = screen.fitted(*theme.SCREEN)
        canvas.text(f"{self._reading} fps", (canvas.size.x - 6, FPS_STYLE.size * 0.7), FPS_STYLE)


@command("screenshot [FILE]", "Save the screen as a PNG; with no name, in screenshots/.")
def screenshot(frontend: ClientFrontend, call: Call) -> None:
    call.reply(f"wrote {frontend.save_screenshot(call.arg(1))}")


@command("toggleconsole", "Open or close the console.")
def toggleconsole(frontend: ClientFrontend, call: Call) -> None:
    frontend.console.toggle()


@command("togglemenu", "Do what ESC does, for this seat.")
def togglemenu(frontend: ClientFrontend, call: Call) -> None:
    frontend.ui.escape(call.seat)
