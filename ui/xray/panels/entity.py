"""An entity's life as a timeline: the server above, the client below, and its packets between."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile

from engine.api import SERVER, Canvas, EntityHistory, HistoryEntry, Rect, Vec
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench
from ui.xray.wire import DEATH

WINDOW = 4.0  # seconds
MAX_LINES = 24  # of routine updates: more would be a solid block
SIDE, MARGIN, LANE_INSET = 250, 50, 34  # units
NAME = 146  # units
NEAR = 120  # units: milestones that are closer share a tag
TITLE = look.TAG._replace(colour=theme.BRIGHT)


def draw(canvas: Canvas, rect: Rect, bench: Bench) -> None:
    life = bench.probe.history(bench.entity)
    if not bench.guided:
        buttons = Rect(rect.x, rect.bottom - 34, NAME, 34)
        for box, label, way in zip(
            look.columns(buttons, 2), ("Prev", "Next"), (-1, 1), strict=True
        ):
            bench.controls.button(box, label, partial(_browse, bench, way))
    if not life:
        advice = "Click an entity in the server's view or, while paused, in any."
        look.notice(canvas, rect, "No such entity yet." if bench.guided else advice)
        return
    heading = look.STRONG._replace(size=28, colour=look.CHOSEN)
    theme.fit(canvas, f"{life.type} {bench.entity}", (rect.x + 4, rect.y + 18), heading, NAME)
    start, end = _window(life, bench)
    canvas.text(f"{(end - start) * 1000:,.0f} ms", (rect.x + 4, rect.y + 52), look.NOTE)
    chart = canvas.region(look.cut_right(rect, rect.width - SIDE)[0])
    width, height = chart.size
    lanes = {SERVER: LANE_INSET, bench.seat: height - LANE_INSET}

    def x_of(time: float) -> float:
        return MARGIN + (time - start) / (end - start) * (width - 2 * MARGIN)

    for who, y in lanes.items():
        chart.fill(Rect(0, y - 2, width, 4), look.colour_of(who))
    _packets(chart, bench, start, x_of, (lanes[SERVER], lanes[bench.seat]))
    for who, y in lanes.items():
        own = [each for each in life.entries if each.who == who and each.time >= start]
        _milestones(chart, own, x_of, y, 0 if who == SERVER else height)
        style = theme.right(look.STRONG._replace(size=19, colour=look.colour_of(who)))
        canvas.text(look.name_of(who), (rect.x + SIDE - look.GAP, rect.y + y), style)


def _window(life: EntityHistory, bench: Bench) -> tuple[float, float]:
    now, times = bench.probe.now, [each.time for each in life.entries]
    ended = any(each.text == "destroyed" and each.who == bench.seat for each in life.entries)
    end = max(times) if ended else now
    start = max(min(times, default=end - WINDOW), end - WINDOW)
    return start, max(end, start + 0.25)


def _packets(
    chart: Canvas,
    bench: Bench,
    start: float,
    x_of: Callable[[float], float],
    lanes: tuple[float, float],
) -> None:
    recent = takewhile(lambda p: p.datagram.due >= start, reversed(bench.probe.packets(bench.seat)))
    told = [
        (p.datagram, each) for p in recent for each in p.segments if each.entity == bench.entity
    ]
    stride, tags = 1 + len(told) // MAX_LINES, look.Tags(chart)
    for index, (datagram, segment) in enumerate(reversed(told)):
        if segment.routine and index % stride:
            continue
        sent, due = Vec(x_of(datagram.sent), lanes[0]), Vec(x_of(datagram.due), lanes[1])
        flown = (bench.probe.now - datagram.sent) / (datagram.due - datagram.sent or 1e-9)
        tip = sent.interpolate_to(due, max(0, min(flown, DEATH if datagram.lost else 1)))
        chart.line([sent, tip], look.SEGMENT_COLOURS[segment.kind], 2 if segment.routine else 5)
        if datagram.lost and flown >= DEATH:
            look.cross(chart, tip, 11)
        elif not segment.routine and flown >= 0.5:
            text = f"{'repair' if segment.repairs else segment.kind} {len(segment.data)} B"
            tags.put(text, look.SEGMENT_COLOURS[segment.kind], (sent + due) / 2)
    tags.draw()


def _milestones(
    chart: Canvas,
    own: Sequence[HistoryEntry],
    x_of: Callable[[float], float],
    y: float,
    edge: float,
) -> None:
    groups: list[tuple[float, list[str]]] = []
    for each in own:
        x = x_of(each.time)
        chart.circle((x, y), 8, look.colour_of(each.who))
        if not groups or x - groups[-1][0] > NEAR:
            groups.append((x, []))
        groups[-1][1].append(each.text)
    for x, words in groups:
        text = ", ".join(dict.fromkeys(words))
        chart.text(text, look.tag_rect(chart, text, (x, edge)).centre, TITLE)


def _browse(bench: Bench, way: int) -> None:
    cgame = bench.probe.cgame(bench.seat)
    ids = sorted({bench.entity, *(each.entity for each in cgame.drawn(1))}) if cgame else [0]
    if bench.entity in ids:
        bench.pick_entity(ids[(ids.index(bench.entity) + way) % len(ids)])
