"""The HUD's shared layout. Lengths are in the units of the HUD's canvas."""

from engine.api import Canvas, Vec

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
