"""The awards on the results screen."""

from engine.api import Canvas, Rect, UiHost
from game.shared.configstrings import read_player
from game.shared.summary import AWARDS, read_summary
from ui import theme

PITCH, BADGE = 56, 44  # units
GOLD = (255, 214, 90)
TITLE = theme.HEADING._replace(size=22, colour=GOLD)
CAPTION = theme.SMALL._replace(size=18, colour=theme.TEXT)


def draw_awards(canvas: Canvas, rect: Rect, host: UiHost) -> None:
    """As many as fit, starting with those that were won at this computer."""
    ours = [host.slot(seat) for seat in host.seats()]
    awards = sorted(read_summary(host.configstring).awards, key=lambda it: it.slot not in ours)
    for index, (kind, slot, figure) in enumerate(awards[: int(rect.height // PITCH)]):
        if player := read_player(host.configstring, slot):
            (title, caption), y = AWARDS[kind], rect.y + (index + 0.5) * PITCH
            left, room = rect.x + BADGE + 12, rect.width - BADGE - 12
            canvas.image(host.media.image("medal"), (rect.x + BADGE / 2, y), BADGE, paint=GOLD)
            canvas.text(title, (left, y - 11), TITLE)
            taken = canvas.measure(title, TITLE) + 12
            name = TITLE._replace(colour=player.paint)
            theme.fit(canvas, player.name, (left + taken, y - 11), name, room - taken)
            theme.fit(canvas, caption.format(figure), (left, y + 13), CAPTION, room)
