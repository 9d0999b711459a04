"""A step's words: its opening and, once it has ended, its caption under that, and any table."""

from collections.abc import Sequence

from engine.api import Canvas, Font, Rect, TextStyle, theme
from engine.api.xray.lessons import Lesson
from ui.xray import layout

SIZES = (28, 26, 24, 22, 20, 18)  # the largest that fits is used
OPENING = TextStyle(18, theme.TEXT)  # over a caption
LEADING = 1.16
GAP = 4  # units
TABLE_ROW, TABLE_MARGIN = 66, 24  # units, the first at the most


def draw(canvas: Canvas, box: Rect, lesson: Lesson, answered: int | None) -> None:
    """`answered` is the choice that the student has made, if the step has a question."""
    if lesson.caption and lesson.step.watch:
        lines = _wrap(canvas, lesson.step.watch, OPENING, box)
        used = _draw_lines(canvas, box, OPENING, lines) + GAP
        box = Rect(box.x, box.y + used, box.width, box.height - used)
    _draw_lines(canvas, box, *fit(canvas, main_words(lesson, answered), box))


def draw_table(canvas: Canvas, rect: Rect, rows: Sequence[Sequence[str]]) -> None:
    """The first row and the first column are titles."""
    canvas.fill(rect, theme.INK)
    canvas.fill(rect, theme.STEEL, radius=theme.RADIUS)
    inner = rect.inset(TABLE_MARGIN)
    height = min(inner.height, TABLE_ROW * len(rows))
    inner = inner._replace(y=inner.centre.y - height / 2, height=height)
    for index, (line, row) in enumerate(zip(layout.rows(inner, len(rows), 0), rows, strict=True)):
        if index % 2:
            canvas.fill(line, theme.PLATE, radius=theme.RADIUS)
        first, *cells = layout.columns(line.inset(GAP), len(row))
        theme.fit(canvas, row[0], (first.x + 12, line.centre.y), theme.HEADING, first.width - 12)
        style = theme.right(theme.LABEL if index else TextStyle(22, theme.TRIM, Font.BOLD))
        for box, text in zip(cells, row[1:], strict=True):
            theme.fit(canvas, text, (box.right - 12, line.centre.y), style, box.width - 12)


def main_words(lesson: Lesson, answered: int | None) -> str:
    step = lesson.step
    if not lesson.caption:
        return step.watch or "Watch."
    if question := step.question:
        verdict = {None: "", question.answer: "^2Right.^7 "}.get(answered, "^1Not so.^7 ")
        return f"{verdict}^2{question.choices[question.answer]}.^7 {lesson.caption}"
    if step.goal:
        done = "One solution." if lesson.solving else "Goal met."
        return f"{'^2' + done if lesson.met else '^1Goal not met.'}^7 {lesson.caption}"
    return lesson.caption


def fit(canvas: Canvas, words: str, box: Rect) -> tuple[TextStyle, list[str]]:
    for size in SIZES:
        style = TextStyle(size, theme.BRIGHT)
        lines = _wrap(canvas, words, style, box)
        if len(lines) * size * LEADING <= box.height:
            break
    return style, lines


def _wrap(canvas: Canvas, words: str, style: TextStyle, box: Rect) -> list[str]:
    return canvas.wrap(words.replace(" ms", "\xa0ms"), style, box.width)


def _draw_lines(canvas: Canvas, box: Rect, style: TextStyle, lines: list[str]) -> float:
    """Returns their height."""
    pitch = style.size * LEADING
    for row, line in enumerate(lines):
        canvas.text(line, (box.x, box.y + (row + 0.5) * pitch), style)
    return len(lines) * pitch
