"""The software renderer's entry point, which implements `Renderer`."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pygame import Surface
from pygame._sdl2 import video

from engine.api.canvas import Canvas
from engine.frontend.renderer.canvas import ScaledCanvas
from engine.frontend.renderer.interface import Resources
from engine.frontend.renderer.pixels import opaque
from engine.frontend.renderer.software.surface_painter import PictureCaches, Submit, SurfacePainter
from engine.frontend.window import Display


class SoftwareRenderer:
    """Draws on the processor, with pygame's surfaces.

    Frames are drawn off screen, and copied to the window when they are whole. The window's own
    surface is no place to draw: on X11 it is memory that the X server reads too.
    """

    name = "software"

    def __init__(self, resources: Resources, display: Display) -> None:
        self.display = display
        self._resources = resources
        self._caches = PictureCaches(resources)
        self._off_screen = opaque((1, 1))
        # Only SDL's renderer supports vsync, so with vsync on a frame is shown as a texture.
        self._presenter: video.Renderer | None = None
        self._texture: video.Texture | None = None
        if display.window and display.vsync:
            self._presenter = video.Renderer(display.window, vsync=True)

    @contextmanager
    def frame(self, brightness: float = 1) -> Iterator[Canvas]:
        """Queues the drawing, and does it all when the `with` block ends.

        Writing a view's pixels empties the processor's cache. The Python code that decides what to
        draw runs faster if it is not interrupted by that.
        """
        self._caches.scenes.brightness = brightness
        jobs: list[tuple[Any, ...]] = []
        yield self._canvas(lambda *job: jobs.append(job))
        for job in jobs:
            operator.call(*job)

    def set_pixel_size(self, size: int) -> None:
        """Draw scenes with pixels this many of the display's across. All else stays sharp."""
        self._caches.scenes.pixel_size = size

    def canvas(self) -> Canvas:
        return self._canvas(lambda *job: None)

    def forget_kept(self) -> None:
        self._caches.kept.forget()

    def show(self) -> None:
        frame = self.read_pixels()
        if self._presenter:
            if not self._texture:
                self._texture = video.Texture(self._presenter, frame.size, streaming=True)
            self._texture.update(frame)
            self._texture.draw()
            self._presenter.present()
        elif window := self.display.window:
            window.get_surface().blit(frame)
            window.flip()

    def read_pixels(self) -> Surface:
        """The surface that frames are drawn on. It always has the display's current size."""
        if self._off_screen.size != self.display.size:
            self._off_screen = opaque(self.display.size)
            self._texture = None
        return self._off_screen

    def close(self) -> None:
        self._texture = self._presenter = None
        self.display.close()

    def _canvas(self, submit: Submit) -> Canvas:
        surface = self.read_pixels()
        whole = surface.get_rect()
        painter = SurfacePainter(self._caches, surface, whole, submit)
        return ScaledCanvas(self._resources, painter, whole, whole)
