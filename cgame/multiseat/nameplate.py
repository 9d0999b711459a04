"""The viewed player's name and score, above the health gauge in each view of a split screen."""

from cgame.clock import Moment
from cgame.hud import layout
from cgame.hud.element import HudElement
from cgame.hud.labels import covers_player
from cgame.multiseat.seat_panels import is_winning
from cgame.view import HudPlace
from engine.api import Align, Canvas, Media, Rect, Sheet, theme
from game.shared.configstrings import PlayerInfo

WIDTH, HEIGHT, PADDING, STRIPE = 238, 32, 9, 6
SCORE_WIDTH, CROWN = 44, 32
NAME_SIZE, SCORE = 21, theme.bold(28, align=Align.RIGHT)


class Nameplate(HudElement):
    hud_place = HudPlace.OWN_VIEW
    _read: tuple[PlayerInfo, bool] | None = None  # the player, and whether they are winning

    def configstring_changed(self, index: int) -> None:
        self._read = None

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        viewed = self.view.viewed_slot
        if viewed is not None and self.view.cvars.number("cl_seats") > 1:
            if not self._read or self._read[0].slot != viewed:
                player = self.view.player(viewed)
                self._read = player, is_winning(self.view, player)
            if not (self.alive and covers_player(self.view, _box(canvas))):
                canvas.kept(_paint, self.view.media, *self._read)


def _box(sheet: Sheet) -> Rect:
    return Rect(layout.MARGIN, sheet.size.y - layout.BOTTOM_BAR - HEIGHT + 8, WIDTH, HEIGHT)


def _paint(sheet: Sheet, media: Media, player: PlayerInfo, winning: bool) -> None:
    box = _box(sheet)
    theme.backing(sheet, box)
    sheet.fill(box._replace(width=STRIPE), player.colour)  # their `color`, not their team's
    style = theme.bold(NAME_SIZE, player.paint)
    left = box.x + STRIPE + PADDING
    y = box.centre.y
    room = box.right - SCORE_WIDTH - CROWN * winning - left
    sheet.text(theme.shortened(sheet, player.name, style, room), (left, y), style)
    sheet.text(str(player.score.points), (box.right - PADDING, y), SCORE)
    if winning:
        sheet.image(media.image("crown"), (box.right - SCORE_WIDTH - CROWN / 2, y), CROWN)
