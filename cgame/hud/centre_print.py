"""Text in the middle of the view, from the server command `cp TEXT`.

Each replaces the last, but news of a flag stays for its whole time, with what follows under it.

A text that every seat was sent is drawn once, over the window. Any other is drawn in its seat's
view or, on a shared screen, under its player's name.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cgame.clock import Moment
from cgame.hud import layout
from cgame.hud.element import HudElement, fade_alpha
from cgame.hud.labels import FAINT, covers_player
from cgame.view import HudPlace, View
from engine.api import (
    Align,
    Canvas,
    Rect,
    SegmentFilter,
    SegmentKind,
    Sheet,
    ShownEffect,
    theme,
    ticks,
)
from game.shared import configstrings as cs

SHOW_TIME = ticks(3)
MAX_LENGTH = 1000  # characters
TOP, DEPTH, WIDTH = 0.2, 0.5, 0.8  # shares of the view's height and width
BETWEEN_QUARTERS = 0.5  # in place of TOP: there it is furthest from all four players
MIN_TOP, BELOW_VOTE = layout.TOP_BAR + 22, layout.TOP_BAR + 66
SIZES = (22, 18, 15)  # the largest that fits is used
LINE_SPACING = 1.2
BACKING = 0.6  # of the usual strength: a fighter shows through it


class _Print(NamedTuple):
    text: str
    ends: float  # a tick


class CentrePrint(HudElement):
    hud_place = HudPlace.WINDOW
    text = ""  # all that shows
    _ends = 0.0  # a tick

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._prints: dict[str, _Print] = {}  # by subject, oldest first; most have none

    def show(self, args: Sequence[str]) -> None:
        self._ends = self.view.now.time + SHOW_TIME
        self._put("", _Print(" ".join(args)[:MAX_LENGTH], self._ends))

    def keep(self, subject: str) -> None:
        """Let the newest text stay for its whole time, unless one on this subject follows it."""
        if newest := self._prints.pop("", None):
            self._put(subject, newest)

    def _put(self, subject: str, new: _Print) -> None:
        self._prints.pop(subject, None)
        self._prints[subject] = new
        self._drop_old()

    def think(self) -> None:
        if self._prints:
            self._drop_old()

    def _drop_old(self) -> None:
        now = self.view.now.time
        self._prints = {subject: it for subject, it in self._prints.items() if it.ends > now}
        self.text = "\n^7".join(each.text for each in self._prints.values() if each.text)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self.is_for_everyone:
            quarters = len(self.view.seats) > 2 and not self.view.camera_rig.fixed
            self.draw_text(canvas, moment, self.text, BETWEEN_QUARTERS if quarters else TOP)
        elif self.view.camera_rig.fixed:
            newest = max(self._of_all_seats(), key=lambda each: each._ends)
            if newest.text and (slot := newest.view.host.slot) is not None:
                newest.draw_text(canvas, moment, f"^5{self.view.player(slot).name}:\n{newest.text}")

    def draw_text(self, canvas: Canvas, moment: Moment, text: str, share: float = TOP) -> None:
        if not text:
            return
        (width, height), alpha = canvas.size, fade_alpha(self._ends, moment)
        top = self._top(height, share)
        if len(self.view.seats) == 1:
            about = Rect(width * 0.35, top - SIZES[0] / 2, width * 0.3, SIZES[0])
            alpha *= FAINT if covers_player(self.view, about) else 1
        canvas.kept(_paint, text, top, alpha)

    def _top(self, height: float, share: float) -> float:
        """A shared screen has a fight in every part of it, so there it goes as high as it can."""
        # Allies' modes have a banner where a vote would be.
        taken = self.view.gametype.coop or self.view.host.configstring(cs.CS_VOTE)
        least = BELOW_VOTE if taken else MIN_TOP
        return least if self.view.camera_rig.fixed else max(height * share, least)

    def clickable_effects(self) -> Iterator[ShownEffect]:
        if self.text:
            projection, cause = self.view.projection, SegmentFilter(SegmentKind.RELIABLE, "cp")
            (x, y), size, text = projection.middle, SIZES[0], self.text.split("\n")[0]
            half, top = min(len(text) * size / 4, x * WIDTH), self._top(2 * y, TOP)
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


def _paint(sheet: Sheet, text: str, top: float, alpha: float) -> None:
    width, height = sheet.size
    for size in SIZES:
        style = theme.bold(size, align=Align.CENTRE)
        room = int(height * DEPTH / size / LINE_SPACING)
        if len(lines := sheet.wrap(text, style, width * WIDTH)) <= room:
            break
    lines, spacing = lines[:room], size * LINE_SPACING
    half = max((sheet.measure(line, style) for line in lines), default=0) / 2 + size / 2
    box = Rect(width / 2 - half, top - spacing / 2, 2 * half, len(lines) * spacing)
    theme.backing(sheet, box, alpha=alpha * BACKING)
    for row, line in enumerate(lines):
        sheet.text(line, (width / 2, top + row * spacing), style, alpha)
