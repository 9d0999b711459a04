"""The renderer's entry point. It hands out image handles, and a canvas for a surface."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pygame import Surface

from engine.api.canvas import Canvas
from engine.api.scene import Image
from engine.frontend.renderer.software.blits import FadedCopies
from engine.frontend.renderer.software.panels import PanelPainter
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.surface_canvas import (
    CanvasPainters,
    CanvasTarget,
    SheetPainters,
    Submit,
    SurfaceCanvas,
)
from engine.frontend.renderer.software.text import TextPainter


class Renderer:
    def __init__(self, folders: Sequence[Path]) -> None:
        """`folders` hold assets; a later one's file takes the place of an earlier one's."""
        fades = FadedCopies()
        self._sprites = SpriteBank(folders, fades)
        self._painters = CanvasPainters(
            SheetPainters(self._sprites, TextPainter(fades), PanelPainter(fades))
        )

    def image(self, name: str) -> Image:
        """The handle of `sprites/NAME.svg`. Raises UserError if it is missing or broken."""
        return self._sprites.handle(name)

    def canvas(self, surface: Surface, submit: Submit = operator.call) -> Canvas:
        """A canvas on a whole 32-bit surface, in pixels. By default each call draws at once."""
        whole = surface.get_rect()
        return SurfaceCanvas(CanvasTarget(self._painters, surface, submit), whole, whole, 1.0)

    @contextmanager
    def frame(self, surface: Surface) -> Iterator[Canvas]:
        """A canvas that queues its drawing, and does it all when the `with` block ends.

        Writing a view's pixels empties the processor's cache. The Python code that decides what to
        draw runs faster if it is not interrupted by that.
        """
        jobs: list[tuple[Any, ...]] = []
        yield self.canvas(surface, lambda *job: jobs.append(job))
        for job in jobs:
            operator.call(*job)
