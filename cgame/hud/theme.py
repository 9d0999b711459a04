"""The HUD's colours, panels and shared layout. Lengths are in the units of the HUD's canvas."""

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

BACKGROUND: Colour = (7, 10, 16)
OWN_PANEL: Colour = (52, 68, 96)  # for a line that is about the viewed player
METER_EMPTY: Colour = (40, 52, 70)
EDGE: Colour = (96, 122, 156)
ACCENT: Colour = (84, 214, 255)
BRIGHT: Colour = (244, 250, 255)
MUTED: Colour = (160, 178, 202)
WARNING: Colour = (255, 190, 80)
DANGER: Colour = (255, 84, 72)

HUD_SIZE = Vec(800, 540)  # the least that the HUD's canvas has, at `ui_scale 1`
SPLIT_HUD_SIZE = Vec(640, 400)  # the same for one view of a split screen, which has less in it
# The same for a window with several seats. TOP_BAR then just fills a shared screen's bar.
WINDOW_HUD_SIZE = Vec(1174, 660)
MARGIN = 12
RADIUS = 6  # of a panel's corners
ROW = 22  # the height of a row of a list
TOP_BAR = 66  # the height of the score bar
TOP_BAR_WIDTH = 310  # with the flag icons
BOTTOM_BAR = 76  # the height of the health and weapon gauges
NAMEPLATE = 36  # the height that a seat's name takes above those
SIDE_WIDTH = 210  # of the lists in the top corners
LIST_ROOM = 790  # the least width in which those lists and a vote fit side by side
PANEL_ALPHA = 0.76
FADE = ticks(0.5)


def bold(size: float, colour: Colour = BRIGHT, align: Align = Align.LEFT) -> TextStyle:
    return TextStyle(size, colour, Font.BOLD, align, shadow=True)


def panel(sheet: Sheet, rect: Rect, alpha: float = 1) -> None:
    """The dark, rounded box that goes behind text and icons."""
    sheet.fill(rect, BACKGROUND, PANEL_ALPHA * alpha, RADIUS)


def meter(sheet: Sheet, rect: Rect, share: float, colour: Colour) -> None:
    """A bar, filled from the left to a share between 0 and 1. What is over 1 is a white stripe."""
    sheet.fill(rect, METER_EMPTY)
    sheet.fill(Rect(rect.x, rect.y, rect.width * clamp(share, 0, 1), rect.height), colour)
    if share > 1:
        stripe = Rect(rect.x, rect.y, rect.width * min(share - 1, 1), rect.height * 0.6)
        sheet.fill(stripe, BRIGHT)


def edge_glow(canvas: Canvas, colour: Colour, alpha: float) -> None:
    """Tint the left and right edges of the view, and leave the middle clear."""
    if (alpha := round(alpha * 20) / 20) > 0:  # rounded, as each level is cached
        canvas.kept(_edge_glow, colour, alpha)


def _edge_glow(sheet: Sheet, colour: Colour, alpha: float) -> None:
    (width, height), depth = sheet.size, sheet.size.x // 9
    sheet.gradient(Rect(0, 0, depth, height), colour, (alpha, 0))
    sheet.gradient(Rect(width - depth, 0, depth, height), colour, (0, alpha))


def list_canvas(canvas: Canvas) -> tuple[Canvas, float]:
    """A canvas wide enough for the lists not to overlap: in a narrow view it has smaller units.

    The second result converts a length in the HUD's units to that canvas's.
    """
    if (ratio := LIST_ROOM / (canvas.size.x or 1)) <= 1:
        return canvas, 1
    return canvas.fitted(LIST_ROOM, 1), ratio


def corner_list(canvas: Canvas, left: bool = False) -> tuple[Canvas, float]:
    """The canvas for a list in a top corner, and the y at which the list starts.

    It is beside the score bar if there is room, and otherwise below it. On the left it is always
    below, to be clear of a shared screen's panels.
    """
    roomy = canvas.size.x >= TOP_BAR_WIDTH + 2 * (SIDE_WIDTH + 3 * MARGIN)
    lists, ratio = list_canvas(canvas)
    return lists, MARGIN if roomy and not left else (TOP_BAR + MARGIN / 2) * ratio


def fade_alpha(ends: float, moment: Moment) -> float:
    """The alpha of something that fades out, and is gone at the tick `ends`."""
    return clamp((ends - moment.time) / FADE, 0, 1)


def seconds_until(tick: float, time: float) -> int:
    return max(0, math.ceil((tick - time) / TICK_RATE))


def shortened(sheet: Sheet, text: str, style: TextStyle, width: float) -> str:
    """The text, cut off with an ellipsis if it is wider than `width`."""
    if sheet.measure(text, style) <= width:
        return text
    return sheet.wrap(text.replace(" ", "\xa0"), style, width - style.size)[0] + "…"
