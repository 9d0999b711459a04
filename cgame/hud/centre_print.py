"""Text in the middle of the view, from the server command `cp TEXT`. Each replaces the last."""

from cgame.clock import Moment
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import View
from engine.api import Align, Canvas, Sheet, ticks

SHOW_TIME = ticks(3)
MAX_LENGTH = 1000  # characters
TOP, DEPTH, WIDTH = 0.25, 0.5, 0.8  # shares of the view's height and width
MIN_TOP = theme.TOP_BAR + 58  # below a running vote
SIZES = (26, 20, 15)  # the largest that fits is used
LINE_SPACING = 1.2


class CentrePrint(HudElement):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.text, self._ends = "", 0.0

    def show(self, text: str) -> None:
        self.text, self._ends = text[:MAX_LENGTH], self.view.now.time + SHOW_TIME

    def think(self) -> None:
        if self.view.now.time >= self._ends:
            self.text = ""

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self.text:
            canvas.kept(_paint, self.text, theme.fade_alpha(self._ends, moment))


def _paint(sheet: Sheet, text: str, alpha: float) -> None:
    width, height = sheet.size
    for size in SIZES:
        style, room = (
            theme.bold(size, align=Align.CENTRE),
            int(height * DEPTH / size / LINE_SPACING),
        )
        if len(lines := sheet.wrap(text, style, width * WIDTH)) <= room:
            break
    top = max(height * TOP, MIN_TOP)
    for row, line in enumerate(lines[:room]):
        sheet.text(line, (width / 2, top + row * size * LINE_SPACING), style, alpha)


def register(registry: CgameRegistry) -> None:
    registry.part(CentrePrint)
    registry.server_command("cp", lambda view, args: view.part(CentrePrint).show(" ".join(args)))
