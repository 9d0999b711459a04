"""The scores and a map, for the quarter of a split screen that is spare with three seats."""

from cgame.entities.flag import ClientFlag
from cgame.hud import theme
from cgame.hud.flags import FlagIcons
from cgame.hud.score_bar import ScoreBar
from cgame.hud.scoreboard import draw_table, group_players
from cgame.view import View
from engine.api import Canvas, Rect, Vec

TABLE_SHARE = 0.42  # of the height below the score bar
FLAG_SIZE = 34


def draw_overview(view: View, whole: Canvas) -> None:
    """The map shows flags but no players, because opponents share this screen."""
    canvas, level = whole.fitted(*theme.HUD_SIZE), view.world.level
    width, height = canvas.size
    canvas.fill(Rect(0, 0, width, height), theme.BACKGROUND)
    view.part(ScoreBar).draw(canvas, view.now)
    view.part(FlagIcons).draw(canvas, view.now)
    bar = theme.TOP_BAR - theme.MARGIN
    room = Rect(0, bar, width, height - bar).inset(theme.MARGIN)
    table = room._replace(height=room.height * TABLE_SHARE)
    draw_table(canvas, table, group_players(view), view.viewed_slot, {})
    top = table.bottom + theme.MARGIN
    picture = canvas.map_picture(level, room._replace(y=top, height=room.bottom - top))
    for flag in view.find(ClientFlag):
        at = Vec(picture.x, picture.y) + flag.position(view.now) * (picture.width / level.size.x)
        canvas.image(view.media.image(f"flag_{flag.team}"), at, FLAG_SIZE)
