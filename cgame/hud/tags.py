"""Names over allies, and over whoever is aimed at."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.entities.player import Player
from cgame.hud import look
from cgame.hud.element import Element
from cgame.lens import Lens
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Align, Canvas, Colour
from game.shared.teams import SIDES

if TYPE_CHECKING:
    from cgame.view import View

AIM_CONE = 10  # degrees each way
LOOK_INTERVAL = 6  # steps
ABOVE = 36  # map units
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
        view, lens, subject = self.view, self.view.part(Lens), self.view.subject
        watching = subject is not None and subject.all_seeing
        own, (width, height) = view.player(-1 if view.viewed is None else view.viewed), canvas.size
        side = own.team if own.team in SIDES else None
        for slot, each in view.pilots.items():
            if each is subject or not isinstance(each, Player) or not each.drawn_at:
                continue
            info = view.player(slot)
            if watching or each is self._aimed_at or info.team is side:
                x, y = lens.project((each.drawn_at.x, each.drawn_at.y - ABOVE))
                if 0 < x < width and 0 < y < height:
                    style = look.bold(SIZE, _paled(info.paint), Align.CENTRE)
                    canvas.text(info.name, (x, y), style, 1 if watching else each.opacity)


def _paled(colour: Colour) -> Colour:
    red, green, blue = colour
    return (red + 255) // 2, (green + 255) // 2, (blue + 255) // 2


def register(registry: CgameRegistry) -> None:
    registry.part(Tags)
