"""The Clocks panel: a client's two clocks and the server's, with what is waiting between them.

The axis is the server's ticks. A user command is placed at the tick in which the server has run
it, or will if nothing changes. Beside that is the last correction, and the replay that followed.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.api import TICK, Canvas, Colour, Rect, SegmentKind, Vec, theme
from engine.api.xray.history import ClockSample, Correction
from ui.xray import layout, styles
from ui.xray.state import XrayState

NAMES, REPLAY = 128, 214  # units wide
TAGS, SNAPSHOTS, COMMANDS, AXIS, KEY = 12, 42, 84, 128, 157  # the y of each row
CELL = 24  # units high
REACHES = (12, 24, 48, 96)  # ticks shown each side of the server's; the least that fits is used
REMEMBERED = 200  # steps
MAX_ZOOM = 4  # of the replay
SMALL = styles.NOTE._replace(size=17)
FACT = SMALL._replace(colour=theme.BRIGHT)
BLUE, GREEN = (styles.SEGMENT_COLOURS[kind] for kind in (SegmentKind.UPDATE, SegmentKind.INPUT))


class Look(NamedTuple):
    """How a snapshot or a command is drawn at one stage of its life."""

    name: str
    colour: Colour
    hollow: bool = False


DONE, IN_HAND = Look("done", theme.EDGE), Look("in hand", BLUE)
FLYING, LOST = Look("on its way", theme.TEXT, hollow=True), Look("lost", styles.LOST, hollow=True)
BUFFERED, RUN = Look("buffered", styles.AMBER), Look("run", GREEN)


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    if state.shows_guest:
        styles.notice(canvas, rect, "A player's clocks are on their own machine, in their X-ray.")
        return
    if not (samples := state.probe.clocks(state.seat, REMEMBERED)):
        styles.notice(canvas, rect, "There are clocks only while a client is linked to a server.")
        return
    replay, rest = layout.cut_right(rect, REPLAY, gap=14)
    names, chart = layout.cut_left(rest, NAMES, gap=0)
    _draw_chart(canvas.region(chart), canvas.region(names), samples, state)
    corrections = [it for it in state.probe.corrections(state.seat)[-1:] if it.time > state.since]
    _draw_replay(canvas, replay, corrections[0] if corrections else None, state.probe.now)


def _anchor(sample: ClockSample) -> tuple[int, int]:
    """A tick, and the command that was run in it. For a remote server, the newest known pair."""
    if sample.tick is None:
        run = max(sample.confirmed, sample.acknowledged - 2)
        return sample.newest, min(run, sample.acknowledged)
    return sample.tick, sample.received - sample.waiting


def _draw_chart(
    chart: Canvas, names: Canvas, samples: Sequence[ClockSample], state: XrayState
) -> None:
    now, width = samples[-1], chart.size.x
    tick, run = _anchor(now)
    furthest = max(
        max(at - each.interpolated, each.predicted - number)
        for each in samples[-60:]
        for at, number in [_anchor(each)]
    )
    reach = next((each for each in REACHES if each > furthest + 2), REACHES[-1])
    pitch = width / (2 * reach)

    def x_of(time: float) -> float:
        return max(0, min(width / 2 + (time - tick) * pitch, width))

    def cell(time: int, y: float, look: Look) -> None:
        if abs(time - tick) < reach:
            side = max(2, pitch - (3 if pitch > 8 else 1))
            _draw_cell(chart, Rect(x_of(time) - side / 2, y - CELL / 2, side, CELL), look)

    snapshots = _snapshots(samples, state)
    for sent, look in snapshots.items():
        cell(sent, SNAPSHOTS, look)
    for number in range(max(1, run - reach), min(now.predicted, run + reach) + 1):
        cell(tick + number - run, COMMANDS, _look_of_command(number, run, now))
    for offset in (-reach // 2, 0, reach // 2):
        text = f"{offset * TICK * 1000:+.0f} ms" if offset else f"tick {tick}"
        chart.text(text, (x_of(tick + offset), AXIS + 4), theme.centred(SMALL))
    tags = styles.TagPlacer(chart)
    clocks = (
        ("server" if now.tick else "newest", tick, styles.SERVER_COLOUR, 0),
        ("interpolated", now.interpolated, BLUE, -1),
        ("predicted", tick + now.predicted - run, GREEN, 1),
    )
    for name, time, colour, side in clocks:
        text, x = f"{name} {(time - tick) * TICK * 1000:+.0f} ms" if side else name, x_of(time)
        chart.fill(Rect(x - 1, TAGS, 2, AXIS - TAGS - 8), colour)
        tags.put(text, colour, *((x + side * shift, TAGS) for shift in range(0, 200, 10)))
    tags.draw()
    _draw_unacknowledged(chart, now, lambda number: x_of(tick + number - run))
    in_hand = sum(look is IN_HAND for look in snapshots.values())
    buffered = "" if now.tick is None else f"{now.waiting} buffered"
    for y, name, fact in (
        (SNAPSHOTS, "Snapshots", f"{in_hand} in hand"),
        (COMMANDS, "Commands", buffered),
    ):
        names.text(name, (2, y - 8), styles.STRONG._replace(size=20))
        names.text(fact, (2, y + 12), FACT)
    x = 0.0
    for look in (DONE, IN_HAND, FLYING, LOST, BUFFERED, RUN):
        _draw_cell(chart, Rect(x, KEY - 8, 12, 16), look)
        chart.text(look.name, (x + 17, KEY), SMALL)
        x += chart.measure(look.name, SMALL) + 36


def _snapshots(samples: Sequence[ClockSample], state: XrayState) -> dict[int, Look]:
    """By tick. Those that have yet to arrive are known only if the server is in this process."""
    now, looks = samples[-1], {}
    for packet in reversed(state.probe.packets(state.seat)) if now.tick else ():
        if packet.sent < samples[0].time:
            break
        if not packet.to_server and (packet.lost or not packet.arrived(now.time)):
            looks[packet.tick] = LOST if packet.lost else FLYING
    arrived = (tick for sample in samples for tick in sample.snapshots)
    return looks | {tick: IN_HAND if tick >= now.interpolated else DONE for tick in arrived}


def _look_of_command(number: int, run: int, now: ClockSample) -> Look:
    if number <= run:
        return DONE if number <= now.confirmed else RUN
    return BUFFERED if number <= now.received else FLYING


def _draw_unacknowledged(chart: Canvas, now: ClockSample, x_of: Callable[[float], float]) -> None:
    """A bracket under the commands that every packet to the server still repeats."""
    if count := now.predicted - now.acknowledged:
        left, right, y = x_of(now.acknowledged + 0.5), x_of(now.predicted + 0.5), COMMANDS + 16
        chart.line([(left, y - 2), (left, y + 3), (right, y + 3), (right, y - 2)], theme.TEXT, 2)
        text = f"{count} not acknowledged"
        width = chart.measure(text, FACT) + 8
        box = Rect(max(0, min((left + right - width) / 2, chart.size.x - width)), y + 5, width, 17)
        chart.fill(box, theme.STEEL)
        chart.text(text, box.centre, theme.centred(FACT))


def _draw_cell(canvas: Canvas, box: Rect, look: Look) -> None:
    if look is LOST:
        styles.cross(canvas, box.centre, min(6, max(3, box.width / 2)))
    elif look.hollow and box.width > 4:
        canvas.outline(box, look.colour, 1.5)
    else:
        canvas.fill(box, look.colour, 0.4 if look.hollow else 1)


def _draw_replay(canvas: Canvas, rect: Rect, correction: Correction | None, now: float) -> None:
    canvas.fill(rect, theme.INK, radius=6)
    if not correction:
        for row, line in enumerate(("No correction yet:", "every prediction", "has been right.")):
            canvas.text(line, (rect.centre.x, rect.centre.y + 22 * (row - 1)), theme.centred(SMALL))
        return
    time, _, _, miss, replayed = correction
    inner = rect.inset(8)
    title = f"Corrected {max(0, now - time):.1f} s ago"
    canvas.text(title, (inner.x, inner.y + 8), styles.STRONG._replace(size=18))
    points = [replayed[0] - miss, *replayed]
    picture = Rect(inner.x + 8, inner.y + 30, inner.width - 16, inner.height - 96)
    low, high = (Vec(*map(extreme, zip(*points, strict=True))) for extreme in (min, max))
    size = high - low
    zoom = min(MAX_ZOOM, picture.width / (size.x or 1), picture.height / (size.y or 1))
    predicted, server, *again = (picture.centre + (it - (low + high) / 2) * zoom for it in points)
    canvas.line([predicted, server], styles.SELECTED, 2)
    marks = (
        (f"predicted, {miss.length:.1f} units out", [predicted], styles.SELECTED, 6, 2),
        ("the server's state", [server], styles.SERVER_COLOUR, 6, 0),
        (f"{len(again)} commands run again", again, theme.GO, 3, 0),
    )
    for row, (words, places, colour, radius, rim) in reversed(list(enumerate(marks))):
        y = inner.bottom - 44 + 19 * row
        for at in (*places, (inner.x + 7, y)):
            canvas.circle(at, radius, colour, rim)
        theme.fit(canvas, words, (inner.x + 19, y), FACT, inner.width - 19)
