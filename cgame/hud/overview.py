"""The quarter of the screen that three seats leave: scores, and a map with the flags on it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.entities.flag import flags
from cgame.hud import look
from cgame.hud.flags import FlagIcons
from cgame.hud.score_table import draw_table
from cgame.hud.scores import Scores
from engine.api import Canvas, Rect, Vec

if TYPE_CHECKING:
    from cgame.view import View

SIZE = (800, 540)
TABLE_SHARE = 0.42  # of the height under the scores
FLAG_SIZE = 34


def draw_overview(view: View, whole: Canvas) -> None:
    """It shows no players: everyone on the couch can see it."""
    canvas, level = whole.fitted(*SIZE), view.world.level
    width, height = canvas.size
    canvas.fill(Rect(0, 0, width, height), look.INK)
    view.part(Scores).draw(canvas, view.now)
    view.part(FlagIcons).draw(canvas, view.now)
    room = Rect(0, look.TOP_BAR - look.MARGIN, width, height - look.TOP_BAR + look.MARGIN).inset(
        look.MARGIN
    )
    table = room._replace(height=room.height * TABLE_SHARE)
    draw_table(view, canvas, table, {})
    top = table.bottom + look.MARGIN
    picture = canvas.map_picture(level, room._replace(y=top, height=room.bottom - top))
    for flag in flags(view):
        at = Vec(picture.x, picture.y) + flag.position(view.now) * (picture.width / level.size.x)
        canvas.image(view.media.image(f"flag_{flag.team}"), at, FLAG_SIZE)
