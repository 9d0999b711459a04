"""The list for winner stays on: the two who are playing, then the queue, with wins and losses."""

from cgame.clock import Moment
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import HudPlace, View
from engine.api import Align, Canvas, Rect
from game.shared import configstrings as cs

MAX_ROWS, NAME_WIDTH, PADDING = 8, 110, 8
PLAYING, WAITING = theme.bold(15), theme.bold(15, theme.MUTED)
RECORD = theme.bold(15, align=Align.RIGHT)
PLACE = theme.bold(11, theme.WARNING)
PLACES = ("IN", "IN", "NEXT")


class Standings(HudElement):
    hud_place = HudPlace.WINDOW

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._standings = cs.read_standings(view.host.configstring)

    def configstring_changed(self, index: int) -> None:
        if index == cs.CS_STANDINGS:
            self._standings = cs.read_standings(self.view.host.configstring)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not (standings := self._standings[:MAX_ROWS]):
            return
        canvas, top = theme.corner_list(canvas, left=True)
        box = Rect(theme.MARGIN, top, theme.SIDE_WIDTH, len(standings) * theme.ROW + 4)
        theme.panel(canvas, box)
        for row, (name, wins, losses) in enumerate(standings):
            y, style = box.y + 2 + (row + 0.5) * theme.ROW, PLAYING if row < 2 else WAITING
            if row < len(PLACES):
                canvas.text(PLACES[row], (box.x + PADDING, y), PLACE)
            canvas.text(theme.shortened(canvas, name, style, NAME_WIDTH), (box.x + 44, y), style)
            canvas.text(f"{wins}-{losses}", (box.right - PADDING, y), RECORD)


def register(registry: CgameRegistry) -> None:
    registry.part(Standings)
