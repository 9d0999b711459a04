"""The Entity panel: a timeline of one entity, with a lane for the server and one for the client.

The packets that carried its updates and its removal run from one lane to the other.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from engine.api import SERVER, Canvas, Reason, Rect, Vec, theme
from engine.api.xray.history import EntityHistory, EntityNote
from engine.api.xray.packets import REMOVED
from ui.xray import layout, styles
from ui.xray.link_diagram import LOSS_POINT
from ui.xray.state import XrayState

ADVICE = "Click an entity in the server's view or, while paused, in any."
IN_LESSON = "The entity's life will appear here."
WINDOW = 4.0  # seconds
MAX_LINES = 24  # of routine updates: more would be a solid block
SIDE, MARGIN, LANE_INSET = 250, 50, 34  # units
NAME = 146  # units
NEAR = 120  # units: history entries that are closer than this share a label
TITLE = styles.TAG._replace(colour=theme.BRIGHT)

Scale = Callable[[float], float]  # from a time to an x


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    history = state.probe.history(state.entity)
    if not state.in_lesson:
        presses = {"Prev": partial(_browse, state, -1), "Next": partial(_browse, state, 1)}
        state.widgets.buttons(Rect(rect.x, rect.bottom - 34, NAME, 34), presses)
    if not history:
        styles.notice(canvas, rect, IN_LESSON if state.in_lesson else ADVICE)
        return
    heading = styles.STRONG._replace(size=28, colour=styles.SELECTED)
    theme.fit(canvas, f"{history.type} {state.entity}", (rect.x + 4, rect.y + 18), heading, NAME)
    start, end = _time_window(history, state)
    canvas.text(f"{(end - start) * 1000:,.0f} ms", (rect.x + 4, rect.y + 52), styles.NOTE)
    chart = canvas.region(layout.cut_left(rect, SIDE, gap=0)[1])
    width, height = chart.size
    lanes = {SERVER: LANE_INSET, state.seat: height - LANE_INSET}

    def x_of(time: float) -> float:
        return MARGIN + (time - start) / (end - start) * (width - 2 * MARGIN)

    for who, y in lanes.items():
        chart.fill(Rect(0, y - 2, width, 4), styles.view_colour(who))
    _draw_packets(chart, state, start, end, x_of)
    for who, y in lanes.items():
        entries = [each for each in history.entries if each.who == who and each.time >= start]
        _draw_entries(chart, entries, x_of, y, 0 if who == SERVER else height)
        style = theme.right(styles.STRONG._replace(size=19, colour=styles.view_colour(who)))
        theme.fit(canvas, state.name_of(who), (rect.x + SIDE - layout.GAP, rect.y + y), style, 90)


def _time_window(history: EntityHistory, state: XrayState) -> tuple[float, float]:
    """The start and end of the timeline. It stops moving once the client destroys the entity."""
    now, times = state.probe.now, [each.time for each in history.entries]
    on_client = [each.text for each in history.entries if each.who == state.seat]
    ended = REMOVED[Reason.DESTROYED] in on_client
    end = max(times) if ended else now
    start = max(min(times, default=end - WINDOW), end - WINDOW)
    return start, max(end, start + 0.25)


def _draw_packets(chart: Canvas, state: XrayState, start: float, end: float, x_of: Scale) -> None:
    recent = takewhile(lambda p: p.due >= start, reversed(state.probe.packets(state.seat)))
    shown = (p for p in recent if not p.to_server and p.sent <= end)
    sent_segments = [(p, each) for p in shown for each in p.segments if each.entity == state.entity]
    stride, tags = 1 + len(sent_segments) // MAX_LINES, styles.TagPlacer(chart)
    for index, (packet, segment) in enumerate(reversed(sent_segments)):
        if segment.routine and index % stride:
            continue
        sent = Vec(x_of(packet.sent), LANE_INSET)
        due = Vec(x_of(packet.due), chart.size.y - LANE_INSET)
        flown = (state.probe.now - packet.sent) / (packet.due - packet.sent or 1e-9)
        tip = sent.interpolate_to(due, max(0, min(flown, LOSS_POINT if packet.lost else 1)))
        chart.line([sent, tip], styles.SEGMENT_COLOURS[segment.kind], 2 if segment.routine else 5)
        if packet.lost and flown >= LOSS_POINT:
            styles.cross(chart, tip, 11)
        elif not segment.routine and flown >= 0.5:
            text = f"{'repair' if segment.repairs else segment.kind} {segment.size} B"
            tags.put(text, styles.SEGMENT_COLOURS[segment.kind], (sent + due) / 2)
    tags.draw()


def _draw_entries(
    chart: Canvas, entries: Sequence[EntityNote], x_of: Scale, y: float, edge: float
) -> None:
    groups: list[tuple[float, list[str]]] = []
    for each in entries:
        x = x_of(each.time)
        chart.circle((x, y), 8, styles.view_colour(each.who))
        if not groups or x - groups[-1][0] > NEAR:
            groups.append((x, []))
        groups[-1][1].append(each.text)
    for x, words in groups:
        text = ", ".join(dict.fromkeys(words))
        chart.text(text, styles.tag_rect(chart, text, (x, edge)).centre, TITLE)


def _browse(state: XrayState, direction: int) -> None:
    """Select the entity with the next or the previous id, among those that the client draws."""
    cgame = state.probe.cgame(SERVER if state.shows_guest else state.seat)
    ids = sorted({state.entity, *(each.entity for each in cgame.drawn(1))}) if cgame else [0]
    if state.entity in ids:
        state.select_entity(ids[(ids.index(state.entity) + direction) % len(ids)])
