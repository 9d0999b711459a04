"""The Saving panel: the bytes that entities took, beside the cost of sending them every tick."""

from engine.api import SERVER, Canvas, EncodingCost, Rect, SegmentKind
from ui import theme
from ui.xray import layout, styles
from ui.xray.state import XrayState

TYPES = 3  # rows, above the total
NAME, RATIO, FIGURE, HEADING = 130, 130, 120, 30  # units
MAX_BAR = 44
COLOURS = (styles.SEGMENT_COLOURS[SegmentKind.UPDATE], styles.AMBER)


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    if state.host.xray.capture or not state.probe.cgame(SERVER):
        styles.notice(
            canvas, rect, "Encoding the match a second way needs the server in this game."
        )
        return
    costs = state.probe.costs(state.seat)
    if state.followed_type:
        shown = [(state.followed_type, costs.get(state.followed_type, EncodingCost(0, 0)))]
    else:
        shown = sorted(costs.items(), key=lambda each: -each[1].every_tick)[:TYPES]
        once, every_tick = (sum(each[side] for each in costs.values()) for side in (0, 1))
        shown.append(("all", EncodingCost(once, every_tick)))
    heading, body = layout.cut_top(rect, HEADING, gap=4)
    for box, title, colour in zip(
        _halves(heading), ("Sent when it changes", "Sent every tick"), COLOURS, strict=True
    ):
        canvas.text(title, (box.x, box.centre.y), styles.STRONG._replace(colour=colour, size=24))
    if not state.in_lesson:
        button = layout.cut_right(heading, RATIO - layout.GAP)[0]
        state.widgets.button(button, "Restart", state.probe.restart_costs)
    most = max(1, *(max(cost) for _, cost in shown))
    for row, (name, cost) in zip(layout.rows(body, max(len(shown), 1), 4), shown, strict=True):
        height = min(row.height, MAX_BAR)
        box = Rect(row.x, row.centre.y - height / 2, row.width, height)
        _draw_row(canvas, box, name, cost, most)


def _halves(row: Rect) -> list[Rect]:
    return layout.columns(Rect(row.x + NAME, row.y, row.width - NAME - RATIO, row.height), 2)


def _draw_row(canvas: Canvas, row: Rect, name: str, cost: EncodingCost, most: int) -> None:
    y, style = row.centre.y, styles.STRONG._replace(size=max(22, row.height * 0.66))
    theme.fit(canvas, name, (row.x + 4, y), style, NAME - 12)
    for box, size, colour in zip(_halves(row), cost, COLOURS, strict=True):
        bar = box._replace(width=max(3, (box.width - FIGURE) * size / most))
        canvas.fill(bar, colour)
        canvas.text(f"{size:,} B", (bar.right + 8, y), style)
    if cost.once:
        ratio = cost.every_tick / cost.once
        text = f"{ratio:,.0f}x" if ratio >= 10 else f"{ratio:.1f}x"
        canvas.text(text, (row.right - 4, y), theme.right(style._replace(colour=styles.SELECTED)))
