"""Text in the middle of the view, from the server command `cp TEXT`. Each replaces the last.

A text that every seat was sent is drawn once, over the window. Any other is drawn in its seat's
view or, on a shared screen, under its player's name.
"""

from collections.abc import Iterator, Sequence

from cgame.clock import Moment
from cgame.hud import layout
from cgame.hud.element import HudElement, fade_alpha
from cgame.view import HudPlace
from engine.api import Align, Canvas, SegmentFilter, SegmentKind, Sheet, ShownEffect, theme, ticks

SHOW_TIME = ticks(3)
MAX_LENGTH = 1000  # characters
TOP, DEPTH, WIDTH = 0.25, 0.5, 0.8  # shares of the view's height and width
BETWEEN_QUARTERS = 0.5  # in place of TOP: there it is furthest from all four players
MIN_TOP = layout.TOP_BAR + 58  # below a running vote
SIZES = (26, 20, 15)  # the largest that fits is used
LINE_SPACING = 1.2


class CentrePrint(HudElement):
    hud_place = HudPlace.WINDOW
    text = ""
    _ends = 0.0  # a tick

    def show(self, args: Sequence[str]) -> None:
        self.text, self._ends = " ".join(args)[:MAX_LENGTH], self.view.now.time + SHOW_TIME

    def think(self) -> None:
        if self.view.now.time >= self._ends:
            self.text = ""

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self.is_for_everyone:
            quarters = len(self.view.seats) > 2 and not self.view.camera_rig.fixed
            self.draw_text(canvas, moment, self.text, BETWEEN_QUARTERS if quarters else TOP)
        elif self.view.camera_rig.fixed:
            newest = max(self._of_all_seats(), key=lambda each: each._ends)
            if newest.text and (slot := newest.view.host.slot) is not None:
                newest.draw_text(canvas, moment, f"^5{self.view.player(slot).name}:\n{newest.text}")

    def draw_text(self, canvas: Canvas, moment: Moment, text: str, top: float = TOP) -> None:
        if text:
            canvas.kept(_paint, text, top, fade_alpha(self._ends, moment))

    def clickable_effects(self) -> Iterator[ShownEffect]:
        if self.text:
            projection, cause = self.view.projection, SegmentFilter(SegmentKind.RELIABLE, "cp")
            (x, y), size, text = projection.middle, SIZES[0], self.text.split("\n")[0]
            half, top = min(len(text) * size / 4, x * WIDTH), max(2 * y * TOP, MIN_TOP)
            start, end = projection.on_map((x - half, top)), projection.on_map((x + half, top))
            yield ShownEffect("centre-print", start, end, size / projection.zoom, cause, text=text)

    @property
    def is_for_everyone(self) -> bool:
        return all(each.text == self.text for each in self._of_all_seats())

    def _of_all_seats(self) -> list["CentrePrint"]:
        return [seat.part(CentrePrint) for seat in self.view.seats]


class PrivateCentrePrint(HudElement):
    hud_place = HudPlace.OWN_VIEW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        latest = self.view.part(CentrePrint)
        if latest.text and not latest.is_for_everyone:
            latest.draw_text(canvas, moment, latest.text)


def _paint(sheet: Sheet, text: str, top_share: float, alpha: float) -> None:
    width, height = sheet.size
    for size in SIZES:
        style = theme.bold(size, align=Align.CENTRE)
        room = int(height * DEPTH / size / LINE_SPACING)
        if len(lines := sheet.wrap(text, style, width * WIDTH)) <= room:
            break
    top = max(height * top_share, MIN_TOP)
    for row, line in enumerate(lines[:room]):
        sheet.text(line, (width / 2, top + row * size * LINE_SPACING), style, alpha)
