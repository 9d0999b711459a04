"""The scores and a map, for a part of a split screen that no seat has."""

from cgame.entities.flag import ClientFlag
from cgame.hud import theme
from cgame.hud.scoreboard import draw_table, group_players
from cgame.view import View
from engine.api import Canvas, Rect, Vec

TABLE_SHARE = 0.42  # of the height
FLAG_SIZE = 34


def draw_overview(view: View, whole: Canvas) -> None:
    """The map shows flags but no players, because opponents share this screen."""
    canvas, level = whole.fitted(*theme.HUD_SIZE), view.world.level
    width, height = canvas.size
    canvas.fill(Rect(0, 0, width, height), theme.BACKGROUND)
    room = Rect(0, 0, width, height).inset(theme.MARGIN)
    table = room._replace(height=room.height * TABLE_SHARE)
    draw_table(canvas, table, group_players(view), None, {})
    top = table.bottom + theme.MARGIN
    picture = canvas.map_picture(level, room._replace(y=top, height=room.bottom - top))
    for flag in view.find(ClientFlag):
        at = Vec(picture.x, picture.y) + flag.position(view.now) * (picture.width / level.size.x)
        canvas.image(view.media.image(f"flag_{flag.team}"), at, FLAG_SIZE)
