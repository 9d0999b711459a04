"""A part of a view: a HUD element, a particle system, anything that there is one of."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.moment import Moment
from engine.api import Canvas, Scene

if TYPE_CHECKING:
    from cgame.view import View


class Part:
    """Override what you need. Only `think` may change what happens next: drawing can be skipped."""

    def __init__(self, view: View) -> None:
        self.view = view

    def think(self) -> None:
        """One 60 Hz step."""

    def configstring_changed(self, index: int) -> None:
        pass

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        """Add to the scene, before the entities do."""

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        """The canvas has at least HUD_SIZE units, whatever its pixels."""
