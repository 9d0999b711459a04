"""Names over allies, and over whoever is aimed at."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.entities.player import Player
from cgame.hud import look
from cgame.hud.element import Element
from cgame.lens import Lens
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Align, Canvas, Colour, Vec

if TYPE_CHECKING:
    from cgame.view import View

AIM_CONE = 10  # degrees each way
LOOK_INTERVAL = 6  # steps
ABOVE = Vec(0, -34)  # map units
SIZE = 13


class Tags(Element):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._aimed_at: Player | None = None
        self._steps = 0

    def think(self) -> None:
        self._steps += 1
        if self._steps % LOOK_INTERVAL == 0:
            self._aimed_at = self.view.aiming.target(AIM_CONE) if self.view.own else None

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, lens, viewed = self.view, self.view.part(Lens), self.view.viewed
        watching = view.subject is not None and view.subject.all_seeing
        for slot, each in view.pilots.items():
            if slot == viewed or not isinstance(each, Player):
                continue
            if watching or each is self._aimed_at or view.is_ally(slot):
                info, at = view.player(slot), lens.project(canvas, each.position(moment) + ABOVE)
                style = look.bold(SIZE, _paled(info.paint), Align.CENTRE)
                canvas.text(info.name, at, style, 1 if watching else each.opacity)


def _paled(colour: Colour) -> Colour:
    red, green, blue = colour
    return (red + 255) // 2, (green + 255) // 2, (blue + 255) // 2


def register(registry: CgameRegistry) -> None:
    registry.part(Tags)
