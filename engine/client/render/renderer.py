"""The renderer's front door: image handles, and a canvas for a surface."""

from collections.abc import Sequence
from pathlib import Path

from pygame import Surface

from engine.api.canvas import Canvas
from engine.api.scene import Image
from engine.client.render.lettering import Lettering
from engine.client.render.panels import Panels
from engine.client.render.sheet import Pictures
from engine.client.render.sprites import SpriteBank
from engine.client.render.stamps import Fades
from engine.client.render.surface_canvas import Painters, SurfaceCanvas


class Renderer:
    def __init__(self, folders: Sequence[Path]) -> None:
        """`folders` hold assets; a later one's file takes the place of an earlier one's."""
        fades = Fades()
        self._sprites = SpriteBank(folders, fades)
        self._painters = Painters(Pictures(self._sprites, Lettering(fades), Panels(fades)))

    def image(self, name: str) -> Image:
        """The handle of `sprites/NAME.svg`. Raises UserError if it is missing or broken."""
        return self._sprites.handle(name)

    def canvas(self, surface: Surface) -> Canvas:
        """All of a 32-bit surface, with a pixel for its unit."""
        return SurfaceCanvas(self._painters, surface, surface.get_rect(), surface.get_rect(), 1.0)
