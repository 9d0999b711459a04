"""Where frames are drawn: a window, or under --headless nothing but a size."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import pygame

from engine.common.clock import TICK_RATE
from engine.common.errors import UserError
from engine.common.log import Log
from engine.frontend import sdl_calls
from engine.frontend.windows_shortcuts import WindowsShortcuts

Size = tuple[int, int]
T = TypeVar("T")

TITLE = "Glass Arena"
DEFAULT_SIZE = (1280, 720)
DESKTOP_SHARE = 0.9  # the most of a small display that the window takes by default
# With vsync, our own frame limit is this many times the refresh rate. So the display sets the pace,
# but there is still a limit if its driver ignores vsync.
VSYNC_HEADROOM = 1.25
INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")  # SDL falls back to these with no display
GL_VERSION = (3, 3)
# Ours, then SDL's default. macOS gives a core context only if it is forward compatible.
GL_ATTRIBUTES = {
    pygame.GL_CONTEXT_MAJOR_VERSION: (GL_VERSION[0], 2),
    pygame.GL_CONTEXT_MINOR_VERSION: (GL_VERSION[1], 1),
    pygame.GL_CONTEXT_PROFILE_MASK: (pygame.GL_CONTEXT_PROFILE_CORE, 0),
    pygame.GL_CONTEXT_FLAGS: (pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, 0),
}
MOUSE_EVENTS = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
DRIVER_VARIABLE, RUNTIME_VARIABLE = "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"


class WindowPlace(NamedTuple):
    """Where a window is when it is not fullscreen."""

    size: Size | None  # None fits the desktop
    position: Size | int = pygame.WINDOWPOS_CENTERED


class Display:
    """A size and a frame limiter. Its subclass `Window` is on the screen."""

    def __init__(self, size: Size | None) -> None:
        if not pygame.display.get_init():
            with _environment(DRIVER_VARIABLE, "dummy"):
                pygame.display.init()
        self.window: pygame.Window | None = None
        self.vsync = False
        self._windowed = WindowPlace(size)
        self._next_frame_at = time.perf_counter()

    @property
    def size(self) -> Size:
        """In pixels."""
        return self._windowed.size or DEFAULT_SIZE

    @property
    def windowed(self) -> WindowPlace:
        """What to ask for in a display that takes this one's place."""
        return self._windowed

    @property
    def can_change(self) -> bool:
        """Whether it may be replaced, or change its mode, just now."""
        return True

    def events(self) -> list[pygame.Event]:
        """SDL's events, with the mouse's position in pixels."""
        return pygame.event.get()

    def appear(self, fullscreen: bool) -> None:
        pass

    def capture(self, mouse: bool, keyboard: bool) -> None:
        pass

    def rest(self, limit: float) -> None:
        """Sleep until the next frame. `limit` is in frames a second; 0 is the display's rate."""
        now = time.perf_counter()
        self._next_frame_at = max(now, self._next_frame_at + 1 / (limit or self._frame_rate()))
        time.sleep(self._next_frame_at - now)

    def frame_time(self, limit: float) -> float:
        """The seconds that a frame may take, to keep up with `limit`, the display or the ticks."""
        return 1 / min(limit or self._refresh_rate(), TICK_RATE)

    def close(self) -> None:
        """Close the display. SDL keeps running, as other engines in this process may need it."""

    def _frame_rate(self) -> float:
        return self._refresh_rate() * (VSYNC_HEADROOM if self.vsync else 1)

    def _refresh_rate(self) -> float:
        return TICK_RATE


class Window(Display):
    """A real window. It is hidden until `appear` is first called."""

    window: pygame.Window

    def __init__(self, place: WindowPlace, icon: Path, log: Log, vsync: bool, opengl: bool) -> None:
        """Raises pygame.error if the window, or OpenGL in it, cannot be had."""
        _open_display()
        desktop = _of_first_monitor(pygame.display.get_desktop_sizes) or DEFAULT_SIZE
        shrink = min(1, *(DESKTOP_SHARE * desktop[axis] / DEFAULT_SIZE[axis] for axis in (0, 1)))
        fitted = round(DEFAULT_SIZE[0] * shrink), round(DEFAULT_SIZE[1] * shrink)
        super().__init__(place.size)
        self.vsync = vsync
        self._opengl = opengl
        self._log = log
        self._visible = self._fullscreen = self._captured = False
        self._shortcuts = WindowsShortcuts()
        # These outlive a window, and SDL may show a software window through an older OpenGL.
        for attribute, (ours, default) in GL_ATTRIBUTES.items():
            pygame.display.gl_set_attribute(attribute, ours if opengl else default)
        self.window = pygame.Window(
            TITLE,
            place.size or fitted,
            place.position,
            resizable=True,
            hidden=True,
            opengl=opengl,
            allow_high_dpi=opengl,  # four times the pixels are too many for software
        )
        if opengl:
            sdl_calls.set_vsync(vsync)
        with suppress(pygame.error, OSError):
            self.window.set_icon(pygame.image.load(icon))

    @property
    def size(self) -> Size:
        return sdl_calls.size_in_pixels(self.window) if self._opengl else self.window.size

    @property
    def windowed(self) -> WindowPlace:
        if self._fullscreen:
            return self._windowed
        return WindowPlace(self.window.size, self.window.position)

    @property
    def can_change(self) -> bool:
        """SDL needs a monitor to put a window on."""
        return _of_first_monitor(pygame.display.get_desktop_sizes) is not None

    def events(self) -> list[pygame.Event]:
        events = super().events()
        density = self.size[0] / max(1, self.window.size[0])
        for event in events:
            if event.type in MOUSE_EVENTS:
                event.pos = event.pos[0] * density, event.pos[1] * density
        return events

    def appear(self, fullscreen: bool) -> None:
        """Be on the screen, and fill it or not. A refusal is only a warning."""
        if not self._visible:
            self._visible = True
            self.window.show()
        if fullscreen != self._fullscreen:
            self._windowed = self.windowed
            self._fullscreen = fullscreen
            try:
                if fullscreen:
                    self.window.set_fullscreen(desktop=True)
                else:
                    self.window.set_windowed()
            except pygame.error as error:
                self._log.warn(f"the display refused that mode: {error}")

    def capture(self, mouse: bool, keyboard: bool) -> None:
        """Keep the mouse in the window, and a player's keys from the system's shortcuts, or not.

        The cursor is made blank rather than hidden, because SDL stops reporting the position of one
        that is both hidden and grabbed.
        """
        if keyboard and self.window.focused:
            self._shortcuts.turn_off()
        else:
            self._shortcuts.restore()
        if mouse != self._captured and pygame.display.get_driver() not in INVISIBLE_DRIVERS:
            blank = pygame.Cursor((8, 8), (0, 0), (0,) * 8, (0,) * 8)
            pygame.mouse.set_cursor(blank if mouse else pygame.SYSTEM_CURSOR_ARROW)
            self._captured = self.window.grab_mouse = mouse

    def close(self) -> None:
        self.capture(mouse=False, keyboard=False)
        self.window.destroy()
        pygame.event.clear(pygame.WINDOWFOCUSLOST)  # it would be taken for the next window's

    def _refresh_rate(self) -> float:
        return _of_first_monitor(pygame.display.get_desktop_refresh_rates) or TICK_RATE


def _of_first_monitor(ask: Callable[[], list[T]]) -> T | None:
    """The first monitor's answer, or None. The only one can be unplugged at any moment."""
    try:
        return next(iter(ask()), None)
    except pygame.error:
        return None


def _open_display() -> None:
    """Start SDL's video. Refuse a driver that shows nothing, unless the user asked for it."""
    # Unless we declare this, Windows stretches and blurs the picture on a scaled display.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        # If XDG_RUNTIME_DIR is unset, Wayland's library prints an error of its own.
        with _environment(RUNTIME_VARIABLE, os.environ.get(RUNTIME_VARIABLE) or os.devnull):
            pygame.display.init()
    except pygame.error as error:
        raise no_display(str(error)) from error
    if pygame.display.get_driver() in INVISIBLE_DRIVERS and not os.environ.get(DRIVER_VARIABLE):
        pygame.display.quit()
        raise no_display("none was found")
    if pygame.display.get_driver() == "x11":
        # Or SDL shows a software frame through OpenGL, which takes 12 ms with no graphics card.
        # Wayland and macOS have no other way to show one.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def show_error(text: str) -> None:
    """Say why the game cannot start, in a box of the system's, and wait for it to be closed."""
    with suppress(pygame.error):
        pygame.display.message_box(TITLE, text, "error")


def no_display(cause: str) -> UserError:
    """The error for a machine on which no window can be opened."""
    return UserError(f"no display to open a window on ({cause}); try --headless or --dedicated")


@contextmanager
def _environment(name: str, value: str) -> Iterator[None]:
    """Set an environment variable for the length of a `with` block."""
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before
