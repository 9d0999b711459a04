"""The renderer's front door: image handles, and a canvas for a surface."""

import operator
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pygame import Surface

from engine.api.canvas import Canvas
from engine.api.scene import Image
from engine.frontend.renderer.software.lettering import Lettering
from engine.frontend.renderer.software.panels import Panels
from engine.frontend.renderer.software.sheet import Pictures
from engine.frontend.renderer.software.sprites import SpriteBank
from engine.frontend.renderer.software.stamps import Fades
from engine.frontend.renderer.software.surface_canvas import Output, Painters, Submit, SurfaceCanvas


class Renderer:
    def __init__(self, folders: Sequence[Path]) -> None:
        """`folders` hold assets; a later one's file takes the place of an earlier one's."""
        fades = Fades()
        self._sprites = SpriteBank(folders, fades)
        self._painters = Painters(Pictures(self._sprites, Lettering(fades), Panels(fades)))

    def image(self, name: str) -> Image:
        """The handle of `sprites/NAME.svg`. Raises UserError if it is missing or broken."""
        return self._sprites.handle(name)

    def canvas(self, surface: Surface, submit: Submit = operator.call) -> Canvas:
        """All of a 32-bit surface, with a pixel for its unit. By default it draws at once."""
        whole = surface.get_rect()
        return SurfaceCanvas(Output(self._painters, surface, submit), whole, whole, 1.0)

    @contextmanager
    def frame(self, surface: Surface) -> Iterator[Canvas]:
        """A canvas that works everything out first, and touches the pixels at the end.

        A view's pixels push all else out of the processor's cache, so it pays to keep them apart.
        """
        jobs: list[tuple[Any, ...]] = []
        yield self.canvas(surface, lambda *job: jobs.append(job))
        for job in jobs:
            operator.call(*job)
