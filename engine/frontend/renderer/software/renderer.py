"""The software renderer's entry point, which implements `Renderer`."""

import operator
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pygame import Surface

from engine.api.canvas import Canvas
from engine.frontend.renderer.canvas import ScaledCanvas
from engine.frontend.renderer.resources import Resources
from engine.frontend.renderer.software.output import SurfaceOutput
from engine.frontend.renderer.software.surface_painter import PictureCaches, Submit, SurfacePainter
from engine.frontend.window import Display


class SoftwareRenderer:
    """Draws on the processor, with pygame's surfaces."""

    name = "software"

    def __init__(self, resources: Resources, display: Display) -> None:
        self.display, self._output = display, SurfaceOutput(display)
        self._resources, self._caches = resources, PictureCaches(resources)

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

    def canvas(self) -> Canvas:
        return self._canvas(lambda *job: None)

    def forget_kept(self) -> None:
        self._caches.kept.forget()

    def show(self) -> None:
        self._output.show()

    def read_pixels(self) -> Surface:
        return self._output.surface

    def close(self) -> None:
        self._output.close()
        self.display.close()

    def _canvas(self, submit: Submit) -> Canvas:
        surface = self._output.surface
        whole = surface.get_rect()
        painter = SurfacePainter(self._caches, surface, whole, submit)
        return ScaledCanvas(self._resources, painter, whole, whole)
