"""The viewed player's name, at the top left of each view of a split screen."""

from cgame.clock import Moment
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from engine.api import Canvas, Rect, Sheet
from game.shared.configstrings import PlayerInfo

HEIGHT, PADDING, STRIPE = 30, 10, 4
SIZE = 19


class Nameplate(HudElement):
    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, viewed = self.view, self.view.viewed_slot
        if viewed is not None and view.cvars.number("cl_seats") > 1:
            canvas.kept(_paint, view.player(viewed))


def _paint(sheet: Sheet, player: PlayerInfo) -> None:
    room = (sheet.size.x - theme.TOP_BAR_WIDTH) / 2 - theme.MARGIN - 2 * PADDING - STRIPE
    style = theme.bold(SIZE, player.paint)
    name = theme.shortened(sheet, player.name, style, room)
    width = sheet.measure(name, style) + 2 * PADDING + STRIPE
    theme.panel(sheet, box := Rect(theme.MARGIN, theme.MARGIN, width, HEIGHT))
    sheet.fill(box._replace(width=STRIPE), player.colour)  # their `color`, not their team's
    sheet.text(name, (box.x + STRIPE + PADDING, box.centre.y), style)


def register(registry: CgameRegistry) -> None:
    registry.part(Nameplate)
