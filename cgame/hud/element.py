"""The base of the HUD's parts."""

from __future__ import annotations

from cgame.moment import Moment
from cgame.part import Part
from engine.api import Canvas
from game.shared import configstrings as cs
from game.shared import stats


class Element(Part):
    """A part that keeps quiet at intermission, when the results screen is ui's."""

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if self.view.match.stage is not cs.Stage.INTERMISSION:
            self.draw(canvas, moment)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        raise NotImplementedError

    @property
    def alive(self) -> bool:
        """Whether the viewed player is."""
        return self.view.host.stat(stats.HEALTH) > 0
