"""Where frames are drawn: a window, or under --headless an off-screen surface."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import pygame
from pygame import Surface
from pygame._sdl2 import video

from engine.common.clock import TICK_RATE
from engine.common.errors import UserError
from engine.common.log import Log

Size = tuple[int, int]

TITLE = "Glass Arena"
DEFAULT_SIZE = (1280, 720)
DEPTH = 32  # bits per pixel, as the renderer requires
DESKTOP_SHARE = 0.9  # the most of a small display that the window takes by default
# With vsync, our own frame limit is this many times the refresh rate. So the display sets the pace,
# but there is still a limit if its driver ignores vsync.
VSYNC_HEADROOM = 1.25
INVISIBLE_DRIVERS = ("offscreen", "dummy", "evdev")  # SDL falls back to these with no display
DRIVER_VARIABLE, RUNTIME_VARIABLE = "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"


class Display:
    """An off-screen surface with a frame limiter. Its subclass `Window` puts it on the screen."""

    def __init__(self, size: Size | None) -> None:
        if not pygame.display.get_init():
            with _environment(DRIVER_VARIABLE, "dummy"):
                pygame.display.init()
        self._surface = Surface(size or DEFAULT_SIZE, depth=DEPTH)
        self._next_frame_at = time.perf_counter()

    @property
    def surface(self) -> Surface:
        return self._surface

    def configure(self, fullscreen: bool, vsync: bool) -> None:
        pass

    def capture_mouse(self, captured: bool) -> None:
        pass

    def show(self) -> None:
        pass

    def rest(self, limit: float) -> None:
        """Sleep until the next frame. `limit` is in frames a second; 0 is the display's rate."""
        now = time.perf_counter()
        self._next_frame_at = max(now, self._next_frame_at + 1 / (limit or self._frame_rate()))
        time.sleep(self._next_frame_at - now)

    def close(self) -> None:
        """Close the display. SDL keeps running, as other engines in this process may need it."""

    def _frame_rate(self) -> float:
        return TICK_RATE


class Window(Display):
    """A real window.

    Frames are normally drawn straight onto the window's surface. But only SDL's renderer supports
    vsync, so with vsync on they are drawn off screen and shown as a texture.
    """

    def __init__(self, size: Size | None, icon: Path, log: Log) -> None:
        _open_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        shrink = min(1, *(DESKTOP_SHARE * desktop[axis] / DEFAULT_SIZE[axis] for axis in (0, 1)))
        fitted = round(DEFAULT_SIZE[0] * shrink), round(DEFAULT_SIZE[1] * shrink)
        self._windowed_size = size or fitted
        super().__init__(self._windowed_size)
        self._icon, self._log = icon, log
        self._fullscreen = self._vsync = self._captured = False
        self._renderer: video.Renderer | None = None
        self._texture: video.Texture | None = None
        try:
            self._window = self._open()
        except pygame.error as error:
            raise _no_display(str(error)) from error

    @property
    def surface(self) -> Surface:
        """The surface to draw this frame on. It always has the window's current size."""
        if not self._renderer and (own := self._window.get_surface()).get_bitsize() == DEPTH:
            return own
        if self._surface.size != self._window.size:
            self._surface, self._texture = Surface(self._window.size, depth=DEPTH), None
        return self._surface

    def configure(self, fullscreen: bool, vsync: bool) -> None:
        """Switch fullscreen and vsync, if either has changed. A refusal is only a warning."""
        if (fullscreen, vsync) == (self._fullscreen, self._vsync):
            return
        if not self._fullscreen:
            self._windowed_size = self._window.size
        reopen, self._fullscreen, self._vsync = vsync != self._vsync, fullscreen, vsync
        try:
            if reopen:
                self._reopen()
            if fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        except RuntimeError as error:  # pygame.error, or the error of SDL's renderer
            self._log.warn(f"the display refused that mode: {error}")

    def capture_mouse(self, captured: bool) -> None:
        """Keep the mouse in the window and make its cursor invisible, or undo both.

        The cursor is made blank rather than hidden, because SDL stops reporting the position of one
        that is both hidden and grabbed.
        """
        if captured != self._captured and pygame.display.get_driver() not in INVISIBLE_DRIVERS:
            blank = pygame.Cursor((8, 8), (0, 0), (0,) * 8, (0,) * 8)
            pygame.mouse.set_cursor(blank if captured else pygame.SYSTEM_CURSOR_ARROW)
            self._captured = self._window.grab_mouse = captured

    def show(self) -> None:
        frame = self.surface
        if self._renderer:
            self._texture = self._texture or video.Texture(
                self._renderer, frame.size, streaming=True
            )
            self._texture.update(frame)
            self._texture.draw()
            self._renderer.present()
            return
        if frame is self._surface:  # the window's own surface is not of `DEPTH` bits
            self._window.get_surface().blit(frame)
        self._window.flip()

    def close(self) -> None:
        self._texture = self._renderer = None
        self._window.destroy()

    def _frame_rate(self) -> float:
        rate = pygame.display.get_desktop_refresh_rates()[0] or TICK_RATE
        return rate * VSYNC_HEADROOM if self._renderer else rate

    def _open(self) -> pygame.Window:
        window = pygame.Window(TITLE, self._windowed_size, resizable=True)
        with suppress(pygame.error, OSError):
            window.set_icon(pygame.image.load(self._icon))
        return window

    def _reopen(self) -> None:
        """Replace the window, as SDL cannot switch one between a surface and a renderer."""
        self.capture_mouse(False)
        self.close()
        self._window = self._open()
        if self._vsync:
            self._renderer = video.Renderer(self._window, vsync=True)


def _open_display() -> None:
    """Start SDL's video. Refuse a driver that shows nothing, unless the user asked for it."""
    # Unless we declare this, Windows stretches and blurs the picture on a scaled display.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    try:
        # If XDG_RUNTIME_DIR is unset, Wayland's library prints an error of its own.
        with _environment(RUNTIME_VARIABLE, os.environ.get(RUNTIME_VARIABLE) or os.devnull):
            pygame.display.init()
    except pygame.error as error:
        raise _no_display(str(error)) from error
    if pygame.display.get_driver() in INVISIBLE_DRIVERS and not os.environ.get(DRIVER_VARIABLE):
        pygame.display.quit()
        raise _no_display("none was found")


def _no_display(cause: str) -> UserError:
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
