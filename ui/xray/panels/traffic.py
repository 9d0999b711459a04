"""Bytes a second, by what they are spent on. It counts what the link delivered, both ways."""

import math

from engine.api import TRAFFIC_SLICE, Canvas, Rect, SegmentKind
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench

BARS = 40
LEGEND, AXIS = 400, 92  # units
ROUND_TO = 1000  # bytes a second


def draw(canvas: Canvas, rect: Rect, bench: Bench) -> None:
    slices = list(bench.probe.traffic(bench.seat))[-BARS - 1 : -1]
    legend, rest = look.cut_right(rect, LEGEND, gap=20)
    chart = Rect(rest.x + AXIS, rest.y + 10, rest.width - AXIS, rest.height - 20)
    peak = max((sum(each.values()) for each in slices), default=0) / TRAFFIC_SLICE
    top = ROUND_TO * max(1, math.ceil(peak / ROUND_TO))
    for share in (0, 0.5, 1):
        y = chart.bottom - share * chart.height
        canvas.fill(Rect(chart.x, y - 1, chart.width, 2), theme.PLATE)
        canvas.text(f"{top * share / 1000:g} kB/s", (chart.x - 8, y), theme.right(look.NOTE))
    pitch = chart.width / BARS
    for index, counts in enumerate(slices, BARS - len(slices)):
        y = chart.bottom
        for kind, colour in look.SEGMENT_COLOURS.items():
            if height := counts.get(kind, 0) / TRAFFIC_SLICE / top * chart.height:
                y -= height
                canvas.fill(Rect(chart.x + index * pitch, y, pitch - 2, height), colour)
    last_second = slices[-round(1 / TRAFFIC_SLICE) :]
    rates = {kind: sum(each.get(kind, 0) for each in last_second) for kind in reversed(SegmentKind)}
    *cells, total = (cell for half in look.columns(legend, 2, 24) for cell in look.rows(half, 4))
    for cell, (kind, rate) in zip(cells, rates.items(), strict=True):
        canvas.fill(Rect(cell.x, cell.centre.y - 10, 20, 20), look.SEGMENT_COLOURS[kind], radius=3)
        canvas.text(kind, (cell.x + 28, cell.centre.y), look.BODY)
        canvas.text(f"{rate:,}", (cell.right, cell.centre.y), theme.right(look.STRONG))
    canvas.text("bytes/s", (total.x + 28, total.centre.y), look.STRONG)
    canvas.text(f"{sum(rates.values()):,}", (total.right, total.centre.y), theme.right(look.STRONG))
