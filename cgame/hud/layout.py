"""The HUD's shared layout. Lengths are in the units of the HUD's canvas."""

from enum import IntEnum

from engine.api import Canvas, Rect, Sheet, TextStyle, Vec, theme

HUD_SIZE = Vec(800, 540)  # the least that the HUD's canvas has, at `ui_scale 1`
SPLIT_HUD_SIZE = Vec(640, 400)  # the same for one view of a split screen, which has less in it
# The same for a window with several seats. TOP_BAR then just fills a shared screen's bar.
WINDOW_HUD_SIZE = Vec(1174, 660)
MARGIN = 12
ROW = 22  # the height of a row of a list
TOP_BAR = 66  # the height of the score bar
TOP_BAR_WIDTH = 310  # with the flag icons
BOTTOM_BAR = 76  # the height of the health and weapon gauges
NAMEPLATE = 36  # the height that a seat's name takes above those
SIDE_WIDTH = 210  # of the lists in the top corners
LIST_ROOM = 790  # the least width in which those lists and a vote fit side by side
NOTICE_HEIGHT, NOTICE_PADDING = 26, 9
CLEAR_WIDTH = 940  # a view this wide has room for notices between the health and the weapons


class NoticeRow(IntEnum):
    """The rows in the middle of the view's foot, from the lowest. Each holds one notice."""

    STATE = 0  # what the player carries or, for a spectator, whom they follow
    FRAG = 1  # whom they have fragged
    PICK_UP = 2


def draw_notice(
    canvas: Canvas, row: NoticeRow, text: str, style: TextStyle, alpha: float = 1
) -> None:
    """One centred line on a backing, where it covers no other notice and little of the fight."""
    width, height = canvas.size
    foot = height - (MARGIN if width >= CLEAR_WIDTH else BOTTOM_BAR)
    canvas.kept(paint_label, text, style, foot - (row + 0.5) * (NOTICE_HEIGHT + 2), alpha)


def paint_label(sheet: Sheet, text: str, style: TextStyle, y: float, alpha: float) -> None:
    middle, half = sheet.size.x / 2, sheet.measure(text, style) / 2 + NOTICE_PADDING
    height = max(NOTICE_HEIGHT, style.size + 4)
    theme.backing(sheet, Rect(middle - half, y - height / 2, 2 * half, height), alpha=alpha)
    sheet.text(text, (middle, y), style, alpha)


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
