"""Winner stays on: the two who are playing, then the queue, each with wins and losses."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.hud import look
from cgame.hud.element import Element
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Align, Canvas, Rect
from game.shared import configstrings as cs

if TYPE_CHECKING:
    from cgame.view import View

MAX_ROWS, NAME_WIDTH, PADDING = 8, 110, 8
PLAYING, WAITING = look.bold(15), look.bold(15, look.MUTED)
RECORD = look.bold(15, align=Align.RIGHT)
PLACE = look.bold(11, look.WARNING)
PLACES = ("IN", "IN", "NEXT")


class Standings(Element):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._line = cs.read_standings(view.host.configstring)

    def configstring_changed(self, index: int) -> None:
        if index == cs.CS_STANDINGS:
            self._line = cs.read_standings(self.view.host.configstring)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not (line := self._line[:MAX_ROWS]):
            return
        canvas, top = look.corner(canvas, left=True)
        box = Rect(look.MARGIN, top, look.SIDE_WIDTH, len(line) * look.ROW + 4)
        look.plate(canvas, box)
        for row, (name, wins, losses) in enumerate(line):
            y, style = box.y + 2 + (row + 0.5) * look.ROW, PLAYING if row < 2 else WAITING
            if row < len(PLACES):
                canvas.text(PLACES[row], (box.x + PADDING, y), PLACE)
            canvas.text(look.shortened(canvas, name, style, NAME_WIDTH), (box.x + 44, y), style)
            canvas.text(f"{wins}-{losses}", (box.right - PADDING, y), RECORD)


def register(registry: CgameRegistry) -> None:
    registry.part(Standings)
