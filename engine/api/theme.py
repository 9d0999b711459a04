"""The colours, text styles and widgets that the HUD and the menus are drawn with.

Sizes are in a canvas's units, which `Canvas.fitted` scales to the window.
"""

from engine.api.canvas import Align, Canvas, Font, Sheet, TextStyle
from engine.common.geometry import XY, Rect, clamp
from engine.common.maps.level import Colour
from engine.common.text import uncoloured

INK = (7, 10, 16)  # the darkest background, and text on a bright one
STEEL = (17, 24, 37)  # a panel's background
PLATE = (34, 46, 66)  # a button's or a track's
EDGE = (66, 88, 118)  # outlines
TRIM = (84, 214, 255)  # the accent
BRIGHT = (244, 250, 255)  # titles, and text that has the focus
TEXT = (200, 214, 230)
MUTED = (136, 156, 182)
DISABLED = (82, 96, 116)
GO = (110, 230, 130)  # ready, or open to join
GOLD = (255, 214, 90)
WARNING = (255, 190, 80)
DANGER = (255, 84, 72)
# These are for use over the arena, where the menus' greys would be too dark.
PALE = (160, 178, 202)  # lesser text
FADED = (96, 122, 156)  # text about what is dead or empty
METER_EMPTY = (40, 52, 70)
BACKING_ALPHA = 0.76

TITLE = TextStyle(38, BRIGHT, Font.BOLD)
HEADING = TextStyle(28, BRIGHT, Font.BOLD)
LABEL = TextStyle(26, TEXT)
SMALL = TextStyle(20, MUTED)
CAP = TextStyle(17, TEXT, Font.BOLD, Align.CENTRE)  # on a keycap

SCREEN = (1024, 720)  # units: the least room that a menu has while ui_scale is 1
ROW = 46  # units, as are the rest
PADDING = 28
RADIUS = 8
BACKING_RADIUS = 6
BRACKET = 26
CAP_HEIGHT = 30
HINT_GAP = 24


def bold(size: float, colour: Colour = BRIGHT, align: Align = Align.LEFT) -> TextStyle:
    """A style for text over the arena."""
    return TextStyle(size, colour, Font.BOLD, align, shadow=True)


def centred(style: TextStyle) -> TextStyle:
    return style._replace(align=Align.CENTRE)


def right(style: TextStyle) -> TextStyle:
    return style._replace(align=Align.RIGHT)


def whole(canvas: Canvas) -> Rect:
    return Rect(0, 0, *canvas.size)


def middle(canvas: Canvas, width: float, height: float) -> Rect:
    """A rectangle of this size, centred on the canvas."""
    return Rect((canvas.size.x - width) / 2, (canvas.size.y - height) / 2, width, height)


def dim_screen(canvas: Canvas, alpha: float = 0.62) -> None:
    canvas.fill(whole(canvas), INK, alpha)


def backing(sheet: Sheet, rect: Rect, colour: Colour = INK, alpha: float = 1) -> None:
    """Draw the dark, rounded box that goes behind text and icons over the arena."""
    sheet.fill(rect, colour, BACKING_ALPHA * alpha, BACKING_RADIUS)


def panel(canvas: Canvas, rect: Rect, trim: Colour = TRIM) -> None:
    """Draw a menu's panel: dark glass, lit along its top, with a bracket at each bottom corner."""
    canvas.fill(rect, STEEL, 0.93)
    canvas.gradient(rect._replace(height=min(90, rect.height)), trim, (0.16, 0), vertical=True)
    canvas.outline(rect, EDGE, 1, 0.8)
    canvas.gradient(Rect(rect.x, rect.y - 12, rect.width, 12), trim, (0, 0.22), vertical=True)
    canvas.fill(rect._replace(height=3), trim)
    for edge, run in ((rect.x, rect.x), (rect.right - 2, rect.right - BRACKET)):
        canvas.fill(Rect(edge, rect.bottom - BRACKET, 2, BRACKET), trim, 0.8)
        canvas.fill(Rect(run, rect.bottom - 2, BRACKET, 2), trim, 0.8)


def highlight(canvas: Canvas, rect: Rect, trim: Colour = TRIM) -> None:
    """Draw the glowing bar that is behind a focused row."""
    canvas.gradient(rect, trim, (0.36, 0.05))
    canvas.fill(rect._replace(width=4), trim)
    for y in (rect.y, rect.bottom - 1):
        canvas.gradient(rect._replace(y=y, height=1), trim, (0.8, 0))


def meter(sheet: Sheet, rect: Rect, share: float, colour: Colour) -> None:
    """Draw a bar that is filled to a share from 0 to 1. What is over 1 is a white stripe."""
    sheet.fill(rect, METER_EMPTY)
    sheet.fill(rect._replace(width=rect.width * clamp(share, 0, 1)), colour)
    if share > 1:
        sheet.fill(Rect(rect.x, rect.y, rect.width * min(share - 1, 1), rect.height * 0.6), BRIGHT)


def minutes(seconds: float) -> str:
    """A time as M:SS."""
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def shortened(sheet: Sheet, text: str, style: TextStyle, width: float) -> str:
    """The text, cut off with an ellipsis if it is wider than `width`."""
    if sheet.measure(text, style) <= width:
        return text
    return sheet.wrap(text.replace(" ", "\xa0"), style, width - style.size)[0] + "…"


def fit(sheet: Sheet, text: str, at: XY, style: TextStyle, width: float) -> None:
    """Draw one line of text. If it is wider than `width`, shrink it a little, then cut it short."""
    smallest = int(style.size * 0.72)
    # Letters are whole pixels wide, so a size that should fit may not.
    while (needed := sheet.measure(text, style)) > width and style.size > smallest:
        style = style._replace(size=max(smallest, int(style.size * width / needed)))
    if needed > width:
        text = shortened(sheet, uncoloured(text), style, width)
    sheet.text(text, at, style)


def arrow(canvas: Canvas, centre: XY, direction: XY, colour: Colour, size: float = 8) -> None:
    """Draw a triangle that points along the unit vector `direction`."""
    (x, y), (dx, dy) = centre, (direction[0] * size, direction[1] * size)
    back = (x - dx * 0.6, y - dy * 0.6)
    corners = [(back[0] - dy, back[1] + dx), (back[0] + dy, back[1] - dx)]
    canvas.polygon([(x + dx * 0.7, y + dy * 0.7), *corners], colour)


def keycap(
    canvas: Canvas, rect: Rect, label: str, lit: Colour | None = None, size: float = CAP.size
) -> None:
    """Draw a key with its label. `lit` is its colour while it is pressed or has the focus."""
    canvas.fill(rect, lit or PLATE, radius=5)
    canvas.outline(rect, BRIGHT if lit else EDGE, 1, radius=5)
    style = CAP._replace(size=size, colour=INK if lit else TEXT)
    arrows = {"Up": (0, -1), "Down": (0, 1), "Left": (-1, 0), "Right": (1, 0)}
    if label in arrows:
        arrow(canvas, rect.centre, arrows[label], style.colour, 7)
    else:
        fit(canvas, label, rect.centre, style, rect.width - 6)


def hints_width(canvas: Canvas, pairs: list[tuple[str, str]]) -> float:
    """The width that `hints` would draw."""
    widths = (_cap_width(canvas, key) + 10 + canvas.measure(text, SMALL) for key, text in pairs)
    return sum(widths) + HINT_GAP * (len(pairs) - 1)


def _cap_width(canvas: Canvas, key: str) -> float:
    return max(CAP_HEIGHT, canvas.measure(key, CAP) + 18)


def hints(canvas: Canvas, at: XY, pairs: list[tuple[str, str]]) -> Rect:
    """Draw (key, meaning) pairs in a row that starts at `at`. Returns the last pair's box."""
    box = Rect(at[0] - HINT_GAP, at[1] - CAP_HEIGHT / 2, 0, CAP_HEIGHT)
    for key, meaning in pairs:
        width = _cap_width(canvas, key)
        cap = box._replace(x=box.right + HINT_GAP, width=width)
        keycap(canvas, cap, key)
        canvas.text(meaning, (cap.right + 10, at[1]), SMALL._replace(colour=TEXT, shadow=True))
        box = cap._replace(width=width + 10 + canvas.measure(meaning, SMALL))
    return box
