"""Two panels on all that has crossed the link.

List has a line for each packet that passes the filters. Bytes has the bytes a second that were
delivered both ways, by kind of segment, on top of the headers that UDP and IP add to each packet.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice

from engine.api import Canvas, Colour, Rect, SegmentKind, TextStyle, theme
from engine.api.xray.history import TRAFFIC_SLICE, Probe
from engine.api.xray.packets import UDP_IP_HEADERS, Packet
from ui.xray import layout, styles
from ui.xray.state import XrayState

SIDE, ROW, ROWS = 216, 24, 6  # units, units, a count
COLUMNS = {"tick": 58, "way": 70, "number": 168, "bytes": 220, "fate": 234, "holds": 384}  # x
RIGHT_ALIGNED = ("tick", "number", "bytes")
TEXT, HEADING = styles.BODY._replace(size=18), styles.NOTE._replace(size=16)
FILTERS = {  # the first of each lets every packet through
    "Way": ("both", "down", "up"),
    "Only": ("all", "notable", "lost", "repair", "duplicate", "overtaken"),
    "With": ("any", *(kind.value for kind in SegmentKind if kind is not SegmentKind.HEADER)),
}
TESTS: dict[str, Callable[[Packet], bool]] = {
    "down": lambda packet: not packet.to_server,
    "up": lambda packet: packet.to_server,
    "lost": lambda packet: packet.lost,
    "duplicate": lambda packet: packet.duplicate,
    "overtaken": lambda packet: packet.overtaken,
}


def draw_list(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    side, table = layout.cut_right(rect, SIDE, gap=12)
    *choices, buttons = layout.rows(side, len(FILTERS) + 1, gap=6)
    for box, (name, options) in zip(choices, FILTERS.items(), strict=True):
        chosen = state.filters.get(name, options[0])
        state.widgets.choice(box, name, options, chosen, partial(state.filters.__setitem__, name))
    presses = {"Older": partial(_browse, state, -1), "Newer": partial(_browse, state, 1)}
    state.widgets.buttons(buttons, {**presses, "Open": partial(state.show_panel, "packet")}, 3)
    _draw_cells(canvas, table._replace(height=ROW - 4), list(COLUMNS), HEADING)
    shown = _rows(state)
    for index, packet in enumerate(shown):
        row = Rect(table.x, table.y + (index + 1) * ROW - 2, table.width, ROW)
        if packet is state.packet:
            canvas.fill(row, theme.EDGE, 0.7, radius=4)
        _draw_row(canvas, row, packet, state.probe.now)
        state.widgets.clickable(row, partial(state.select_packet, packet))
    if not shown:
        styles.notice(canvas, table, "No packet passes these filters.")


def _passing(packets: Sequence[Packet], state: XrayState) -> Iterator[Packet]:
    words = [word for name, word in state.filters.items() if word != FILTERS[name][0]]
    words.sort(key=lambda word: word not in TESTS)  # those need no dissecting, so they go first
    for packet in packets:
        if all(TESTS[it](packet) if it in TESTS else it in state.words_of(packet) for it in words):
            yield packet


def _around(state: XrayState) -> tuple[Iterator[Packet], Iterator[Packet]]:
    """The packets before the selected one, going back; and those from it on."""
    packets = state.probe.packets(state.seat)
    selected = state.packet if state.inspecting else None
    at = packets.index(selected) if selected and selected in packets else len(packets)
    return _passing(packets[:at][::-1], state), _passing(packets[at:], state)


def _rows(state: XrayState) -> list[Packet]:
    """They are the newest, unless time is stopped and a packet is selected."""
    before, after = (list(islice(each, ROWS)) for each in _around(state))
    after = after[: max(ROWS // 2, ROWS - len(before))]
    return [*before[: ROWS - len(after)][::-1], *after]


def _browse(state: XrayState, direction: int) -> None:
    state.timeline.pause(True)
    before, after = _around(state)
    onward = before if direction < 0 else (each for each in after if each is not state.packet)
    if packet := next(onward, None):
        state.select_packet(packet)
        state.panel = "list"


def _draw_cells(canvas: Canvas, row: Rect, cells: Sequence[str], style: TextStyle) -> None:
    for (name, x), text in zip(COLUMNS.items(), cells, strict=False):
        aligned = theme.right(style) if name in RIGHT_ALIGNED else style
        canvas.text(text, (row.x + x, row.centre.y), aligned)


def _draw_row(canvas: Canvas, row: Rect, packet: Packet, now: float) -> None:
    delay = f"{'~' * packet.estimated}{(packet.due - packet.sent) * 1000:.0f} ms"
    fate = delay if packet.delivered(now) else styles.undelivered(packet, now)
    oddity = " duplicate" if packet.duplicate else " overtaken" * packet.overtaken
    fate = "^1lost" if packet.lost else f"{fate}^3{oddity}"
    way = "up" if packet.to_server else "down"
    cells = str(packet.tick), way, str(packet.sequence), str(len(packet.data) or "?"), fate
    _draw_cells(canvas, row, cells, TEXT)
    if not packet.data:
        canvas.text("unknown: it never came", (row.x + COLUMNS["holds"], row.centre.y), TEXT, 0.6)
    x, segments = row.x + COLUMNS["holds"], sorted(packet.segments, key=lambda each: each.routine)
    titles = {
        "REPAIR " * bool(each.repairs) + styles.segment_title(each).replace("^", ""): each
        for each in segments
        if each.kind is not SegmentKind.HEADER
    }
    for title, segment in titles.items():
        width = canvas.measure(title, TEXT)
        if x + width > row.right - 16:
            canvas.text("…", (x, row.centre.y), TEXT)
            break
        style = TEXT._replace(colour=styles.SEGMENT_COLOURS[segment.kind])
        canvas.text(title, (x, row.centre.y), style, 0.6 if segment.routine else 1)
        x += width + 14


# The Bytes panel's:
BARS = 40
LEGEND, AXIS = 440, 92  # units
ROUND_TO = 1000  # bytes a second
UDP_AND_IP = "UDP/IP"
COLOURS: dict[str, Colour] = {UDP_AND_IP: (58, 68, 90)}  # the first is drawn lowest
COLOURS.update(styles.SEGMENT_COLOURS.items())


def traffic(probe: Probe, seat: int) -> list[dict[str, int]]:
    """The bytes of each kind in each of the last whole slices."""
    return [
        dict([(UDP_AND_IP, UDP_IP_HEADERS * each.packets), *each.payload.items()])
        for each in probe.traffic(seat, BARS + 1)[:-1]
    ]


def draw_bytes(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    slices = traffic(state.probe, state.seat)
    legend, rest = layout.cut_right(rect, LEGEND, gap=20)
    chart = Rect(rest.x + AXIS, rest.y + 10, rest.width - AXIS, rest.height - 20)
    peak = max((sum(each.values()) for each in slices), default=0) / TRAFFIC_SLICE
    top = ROUND_TO * max(1, math.ceil(peak / ROUND_TO))
    for share in (0, 0.5, 1):
        y = chart.bottom - share * chart.height
        canvas.fill(Rect(chart.x, y - 1, chart.width, 2), theme.PLATE)
        canvas.text(f"{top * share / 1000:g} kB/s", (chart.x - 8, y), theme.right(styles.NOTE))
    pitch = chart.width / BARS
    for index, counts in enumerate(slices, BARS - len(slices)):
        y = chart.bottom
        for kind, colour in COLOURS.items():
            if height := counts.get(kind, 0) / TRAFFIC_SLICE / top * chart.height:
                y -= height
                canvas.fill(Rect(chart.x + index * pitch, y, pitch - 2, height), colour)
    _draw_legend(canvas, legend, slices[-round(1 / TRAFFIC_SLICE) :])


def _draw_legend(canvas: Canvas, rect: Rect, last_second: Sequence[dict[str, int]]) -> None:
    rates = {kind: sum(each.get(kind, 0) for each in last_second) for kind in reversed(COLOURS)}
    left, right = (layout.rows(half, 5, gap=4) for half in layout.columns(rect, 2, 24))
    figure = theme.right(styles.STRONG)
    for cell, (kind, rate) in zip(left[:4] + right[:4], rates.items(), strict=True):
        canvas.fill(Rect(cell.x, cell.centre.y - 10, 20, 20), COLOURS[kind], radius=3)
        canvas.text(kind, (cell.x + 28, cell.centre.y), styles.BODY)
        canvas.text(f"{rate:,}", (cell.right, cell.centre.y), figure)
    total = sum(rates.values())
    totals = ("bytes/s", total - rates[UDP_AND_IP]), ("with UDP/IP", total)
    canvas.fill(Rect(rect.x, left[4].y - 2, rect.width, 2), theme.PLATE)
    for cell, (label, rate) in zip((left[4], right[4]), totals, strict=True):
        canvas.text(label, (cell.x, cell.centre.y), styles.STRONG)
        canvas.text(f"{rate:,}", (cell.right, cell.centre.y), figure)
