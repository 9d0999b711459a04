"""What is drawn on: a window, or with --headless a surface that nobody sees."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager

import pygame
from pygame import Surface

from engine.common.clock import TICK_RATE
from engine.common.errors import UserError
from engine.common.log import Log

Size = tuple[int, int]

TITLE = "Glass Arena"
DEFAULT_SIZE = (1280, 720)
DESKTOP_SHARE = 0.9  # the most of a small display that the window takes by default
VSYNC_HEADROOM = 1.25  # so that the display sets the pace, unless its driver ignores vsync
BLIND_DRIVERS = ("offscreen", "dummy", "evdev")
DRIVER = "SDL_VIDEODRIVER"


class Screen:
    """Off screen. `Window` adds what a real one does."""

    def __init__(self, size: Size | None) -> None:
        if not pygame.display.get_init():
            with _driver("dummy"):
                pygame.display.init()
        self._surface = Surface(size or DEFAULT_SIZE, depth=32)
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
    def __init__(self, size: Size | None, log: Log) -> None:
        _open_display()
        desktop = pygame.display.get_desktop_sizes()[0]
        shrink = min(1, *(DESKTOP_SHARE * desktop[axis] / DEFAULT_SIZE[axis] for axis in (0, 1)))
        self._windowed = size or (round(DEFAULT_SIZE[0] * shrink), round(DEFAULT_SIZE[1] * shrink))
        super().__init__(self._windowed)
        self._log = log
        self._fullscreen = self._vsync = self._captured = False
        pygame.display.set_caption(TITLE)
        try:
            self._set_mode(vsync=False)
        except pygame.error as error:
            raise _no_display(str(error)) from error

    @property
    def surface(self) -> Surface:
        shown = pygame.display.get_surface()
        if shown and shown.get_bitsize() == self._surface.get_bitsize():
            return shown
        if shown and shown.size != self._surface.size:  # a display of 16 bits is drawn by copy
            self._surface = Surface(shown.size, depth=32)
        return self._surface

    def configure(self, fullscreen: bool, vsync: bool) -> None:
        if (fullscreen, vsync) == (self._fullscreen, self._vsync):
            return
        if not self._fullscreen:
            self._windowed = pygame.display.get_window_size()
        self._fullscreen, self._vsync = fullscreen, vsync
        try:
            self._set_mode(vsync)
        except pygame.error as error:
            self._log.warn(f"the display refused that mode: {error}")
            self._set_mode(vsync=False)
        self.capture_mouse(False)

    def capture_mouse(self, captured: bool) -> None:
        """A blank cursor, since SDL stops telling the place of one that is hidden and grabbed."""
        if captured != self._captured:
            self._captured = captured
            blank = pygame.Cursor((8, 8), (0, 0), (0,) * 8, (0,) * 8)
            if pygame.display.get_driver() not in BLIND_DRIVERS:
                pygame.mouse.set_cursor(blank if captured else pygame.SYSTEM_CURSOR_ARROW)
                pygame.event.set_grab(captured)

    def show(self) -> None:
        shown = pygame.display.get_surface()
        if shown and shown is not self.surface:
            shown.blit(self._surface)
        pygame.display.flip()

    def close(self) -> None:
        pygame.display.quit()

    def _rate(self) -> float:
        rate = pygame.display.get_current_refresh_rate() or TICK_RATE
        return rate * VSYNC_HEADROOM if self._vsync else rate

    def _set_mode(self, vsync: bool) -> None:
        if self._fullscreen:
            size, flags = pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN
        else:
            size, flags = self._windowed, pygame.RESIZABLE
        pygame.display.set_mode(size, flags, vsync=vsync)


def _open_display() -> None:
    try:
        pygame.display.init()
    except pygame.error as error:
        raise _no_display(str(error)) from error
    if pygame.display.get_driver() in BLIND_DRIVERS and not os.environ.get(DRIVER):
        pygame.display.quit()
        raise _no_display("none was found")


def _no_display(cause: str) -> UserError:
    return UserError(f"no display to open a window on ({cause}); try --headless or --dedicated")


@contextmanager
def _driver(name: str) -> Iterator[None]:
    asked = os.environ.get(DRIVER)
    os.environ[DRIVER] = name
    try:
        yield
    finally:
        if asked is None:
            del os.environ[DRIVER]
        else:
            os.environ[DRIVER] = asked
