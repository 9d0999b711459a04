"""What is drawn on: a window, or with --headless a surface that nobody sees."""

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
DEPTH = 32  # bits, which the renderer needs
DESKTOP_SHARE = 0.9  # the most of a small display that the window takes by default
VSYNC_HEADROOM = 1.25  # so that the display sets the pace, unless its driver ignores vsync
BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
DRIVER, RUNTIME = "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"


class Screen:
    """Off screen. `Window` adds what a real one does."""

    def __init__(self, size: Size | None) -> None:
        if not pygame.display.get_init():
            with _environment(DRIVER, "dummy"):
                pygame.display.init()
        self._surface = Surface(size or DEFAULT_SIZE, depth=DEPTH)
        self._due = time.perf_counter()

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
        """Sleep out the frame, at `limit` frames a second or with 0 at the display's own rate."""
        now = time.perf_counter()
        self._due = max(now, self._due + 1 / (limit or self._rate()))
        time.sleep(self._due - now)

    def close(self) -> None:
        """SDL stays up, for the other engines of this process."""

    def _rate(self) -> float:
        return TICK_RATE


class Window(Screen):
    """Frames go straight to the window's own surface. Only SDL's renderer can wait for the display,
    though, so with vsync they go by way of a texture."""

    def __init__(self, size: Size | None, icon: Path, log: Log) -> None:
        _open_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        shrink = min(1, *(DESKTOP_SHARE * desktop[axis] / DEFAULT_SIZE[axis] for axis in (0, 1)))
        self._windowed = size or (round(DEFAULT_SIZE[0] * shrink), round(DEFAULT_SIZE[1] * shrink))
        super().__init__(self._windowed)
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
        if not self._renderer and (own := self._window.get_surface()).get_bitsize() == DEPTH:
            return own
        if self._surface.size != self._window.size:
            self._surface, self._texture = Surface(self._window.size, depth=DEPTH), None
        return self._surface

    def configure(self, fullscreen: bool, vsync: bool) -> None:
        if (fullscreen, vsync) == (self._fullscreen, self._vsync):
            return
        if not self._fullscreen:
            self._windowed = self._window.size
        reopen, self._fullscreen, self._vsync = vsync != self._vsync, fullscreen, vsync
        try:
            if reopen:
                self._reopen()
            if fullscreen:
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        except RuntimeError as error:  # pygame.error, or the renderer's own
            self._log.warn(f"the display refused that mode: {error}")

    def capture_mouse(self, captured: bool) -> None:
        """A blank cursor, since SDL stops telling the place of one that is hidden and grabbed."""
        if captured != self._captured and pygame.display.get_driver() not in BLIND_DRIVERS:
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
        if frame is self._surface:  # the display has fewer bits
            self._window.get_surface().blit(frame)
        self._window.flip()

    def close(self) -> None:
        self._texture = self._renderer = None
        self._window.destroy()

    def _rate(self) -> float:
        rate = pygame.display.get_desktop_refresh_rates()[0] or TICK_RATE
        return rate * VSYNC_HEADROOM if self._renderer else rate

    def _open(self) -> pygame.Window:
        window = pygame.Window(TITLE, self._windowed, resizable=True)
        with suppress(pygame.error, OSError):
            window.set_icon(pygame.image.load(self._icon))
        return window

    def _reopen(self) -> None:
        """A window that has had a surface cannot have a renderer, nor the other way round."""
        self.capture_mouse(False)
        self.close()
        self._window = self._open()
        if self._vsync:
            self._renderer = video.Renderer(self._window, vsync=True)


def _open_display() -> None:
    try:
        # Without this variable, Wayland's library prints a complaint of its own.
        with _environment(RUNTIME, os.environ.get(RUNTIME) or os.devnull):
            pygame.display.init()
    except pygame.error as error:
        raise _no_display(str(error)) from error
    if pygame.display.get_driver() in BLIND_DRIVERS and not os.environ.get(DRIVER):
        pygame.display.quit()
        raise _no_display("none was found")


def _no_display(cause: str) -> UserError:
    return UserError(f"no display to open a window on ({cause}); try --headless or --dedicated")


@contextmanager
def _environment(name: str, value: str) -> Iterator[None]:
    before = os.environ.get(name)
    os.environ[name] = value
    try:
        yield
    finally:
        if before is None:
            del os.environ[name]
        else:
            os.environ[name] = before
