"""A line that tells a player something, such as why their key did nothing, and stops nobody."""

from engine.api import Canvas, clamp, closed, theme
from ui.interface import Overlay

SHOW_TIME, FADE_TIME = 2.5, 0.3  # seconds
READING_SPEED = 15  # characters a second, for which a long one stays longer
LINE_Y, HEIGHT = 0.8, 34  # a share of the screen's height; units
STYLE = theme.centred(theme.SMALL._replace(colour=theme.TEXT))


class Notice(Overlay):
    """Use it through `Interface.notify`."""

    _text = ""
    _ends = 0.0

    def show(self, seat: int | None, text: str) -> None:
        self._text = f"{closed(self.ui.seating.name(seat))}: {text}" if seat else text
        self._ends = self.ui.seconds + max(SHOW_TIME, len(text) / READING_SPEED)

    def draw(self, screen: Canvas) -> None:
        if alpha := clamp((self._ends - self.ui.seconds) / FADE_TIME, 0, 1):
            canvas = screen.fitted(*theme.SCREEN)
            box = theme.middle(canvas, canvas.measure(self._text, STYLE) + theme.PADDING, HEIGHT)
            box = box._replace(y=canvas.size.y * LINE_Y)
            theme.backing(canvas, box, alpha=alpha)
            canvas.text(self._text, box.centre, STYLE, alpha)
