"""Drawing a line of text that is being typed."""

from engine.api import Canvas, LineEditor, Rect, TextStyle
from ui import theme

BLINK = 1.0  # seconds
INDENT = 14  # units


def draw_line(
    canvas: Canvas, rect: Rect, line: LineEditor, style: TextStyle, seconds: float, secret: bool
) -> None:
    canvas.fill(rect, theme.INK, 0.85)
    canvas.fill(Rect(rect.x, rect.bottom - 2, rect.width, 2), theme.TRIM)
    well = canvas.region(Rect(rect.x + INDENT, rect.y, rect.width - 2 * INDENT, rect.height))
    text = "•" * len(line.text) if secret else line.text
    cursor = well.measure(text[: len(line.before)], style)
    left, y = min(0, well.size.x - INDENT - cursor), rect.height / 2
    well.text(text, (left, y), style)
    if seconds % BLINK < BLINK * 0.6:
        well.fill(Rect(left + cursor + 1, y - style.size / 2, 2, style.size), theme.TRIM)
