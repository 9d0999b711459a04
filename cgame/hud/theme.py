"""The HUD's style, and the places that its elements must agree on. Lengths are HUD units."""

import math

from cgame.clock import Moment
from engine.api import (
    TICK_RATE,
    Align,
    Canvas,
    Colour,
    Font,
    Rect,
    Sheet,
    TextStyle,
    Vec,
    clamp,
    ticks,
)

INK: Colour = (7, 10, 16)
OWN: Colour = (52, 68, 96)  # a plate that is about oneself
TRACK: Colour = (40, 52, 70)  # of a meter
EDGE: Colour = (96, 122, 156)
TRIM: Colour = (84, 214, 255)
BRIGHT: Colour = (244, 250, 255)
MUTED: Colour = (160, 178, 202)
WARNING: Colour = (255, 190, 80)
DANGER: Colour = (255, 84, 72)

HUD_SIZE = Vec(800, 540)  # the least that the HUD's canvas has, at `ui_scale 1`
MARGIN = 12
RADIUS = 6
ROW = 22  # of a list
TOP_BAR = 66  # the height that the scores take
TOP_BAR_WIDTH = 310  # with the flags
BOTTOM_BAR = 76  # and that the health and the weapons do
SIDE_WIDTH = 210  # of the lists in the top corners
LIST_ROOM = 790  # the least width in which those and a vote fit side by side
PLATE_ALPHA = 0.76
FADE = ticks(0.5)


def bold(size: float, colour: Colour = BRIGHT, align: Align = Align.LEFT) -> TextStyle:
    return TextStyle(size, colour, Font.BOLD, align, shadow=True)


def plate(sheet: Sheet, rect: Rect, alpha: float = 1) -> None:
    sheet.fill(rect, INK, PLATE_ALPHA * alpha, RADIUS)


def meter(sheet: Sheet, rect: Rect, share: float, colour: Colour) -> None:
    sheet.fill(rect, TRACK)
    sheet.fill(Rect(rect.x, rect.y, rect.width * clamp(share, 0, 1), rect.height), colour)


def edge_glow(canvas: Canvas, colour: Colour, alpha: float) -> None:
    """A tint that creeps in from both sides, and leaves the middle clear."""
    if (alpha := round(alpha * 20) / 20) > 0:  # each level is a kept picture
        canvas.kept(_edge_glow, colour, alpha)


def _edge_glow(sheet: Sheet, colour: Colour, alpha: float) -> None:
    (width, height), depth = sheet.size, sheet.size.x // 9
    sheet.gradient(Rect(0, 0, depth, height), colour, (alpha, 0))
    sheet.gradient(Rect(width - depth, 0, depth, height), colour, (0, alpha))


def for_lists(canvas: Canvas) -> tuple[Canvas, float]:
    """A canvas on which lists never run into each other, and its units to one of the HUD's."""
    if (ratio := LIST_ROOM / (canvas.size.x or 1)) <= 1:
        return canvas, 1
    return canvas.fitted(LIST_ROOM, 1), ratio


def corner(canvas: Canvas, left: bool = False) -> tuple[Canvas, float]:
    """The canvas for a list in a top corner, and its top: beside the scores, or else below.

    On the left it is always below, where the nameplate is not.
    """
    roomy = canvas.size.x >= TOP_BAR_WIDTH + 2 * (SIDE_WIDTH + 3 * MARGIN)
    lists, ratio = for_lists(canvas)
    return lists, MARGIN if roomy and not left else (TOP_BAR + MARGIN / 2) * ratio


def fading(ends: float, moment: Moment) -> float:
    """The alpha of something that is gone at the tick `ends`."""
    return clamp((ends - moment.time) / FADE, 0, 1)


def seconds_until(tick: float, time: float) -> int:
    return max(0, math.ceil((tick - time) / TICK_RATE))


def shortened(sheet: Sheet, text: str, style: TextStyle, width: float) -> str:
    if sheet.measure(text, style) <= width:
        return text
    return sheet.wrap(text.replace(" ", "\xa0"), style, width - style.size)[0] + "…"
