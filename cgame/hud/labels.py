"""Lines of text on a backing, and the rows for them at the foot of the view."""

from enum import IntEnum

from cgame.hud import layout
from cgame.view import View
from engine.api import XY, Canvas, Rect, Sheet, TextStyle, Vec, theme

HEIGHT, PADDING = 26, 9
CLEAR_WIDTH = 940  # a view this wide has room for notices between the health and the weapons
FIGHTER_RADIUS = 22
FAINT = 0.35  # the alpha of what is over the viewed player


class NoticeRow(IntEnum):
    """From the lowest. Each holds one notice."""

    STATE = 0  # what the player carries, or whom they are watching
    EVENT = 1  # whom they have just fragged, or what they have picked up


def draw_notice(
    view: View, canvas: Canvas, row: NoticeRow, text: str, style: TextStyle, alpha: float = 1
) -> None:
    """One line between the gauges or, in a narrow view, above the weapons."""
    width, height = canvas.size
    half = canvas.measure(text, style) / 2 + PADDING
    x, foot = width / 2, height - layout.MARGIN
    if width < CLEAR_WIDTH:
        x, foot = width - layout.MARGIN - half, height - layout.BOTTOM_BAR + layout.MARGIN - 2
    box = Rect(x - half, foot - (row + 1) * (HEIGHT + 1), 2 * half, HEIGHT)
    alpha *= FAINT if covers_player(view, box) else 1
    canvas.kept(paint_label, text, style, box.centre, alpha)


def covers_player(view: View, box: Rect) -> bool:
    """Whether a box on this view's own HUD is over the viewed player."""
    return box.inset(-FIGHTER_RADIUS).contains(Vec(*view.projection.project(view.eye)))


def paint_label(sheet: Sheet, text: str, style: TextStyle, at: XY, alpha: float) -> None:
    """The backing keeps it readable on any floor. `style` must be centred."""
    width, height = sheet.measure(text, style) + 2 * PADDING, max(HEIGHT, style.size + 4)
    theme.backing(sheet, Rect(at[0] - width / 2, at[1] - height / 2, width, height), alpha=alpha)
    sheet.text(text, at, style, alpha)
