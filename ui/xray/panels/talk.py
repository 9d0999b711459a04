"""The talk between the modules and the engine: a row for each remark, with the way that it went."""

from itertools import islice

from engine.api import Canvas, Component, LoggedMessage, MessageKind, Rect, SegmentKind, uncoloured
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench

ROW, HEADING, COLUMN, TOPIC, FILTER = 26, 30, 68, 168, 250  # units
MAX_LETTERS = 120
COLOURS = {
    MessageKind.COMMAND: look.SEGMENT_COLOURS[SegmentKind.INPUT],
    MessageKind.CVAR: look.SEGMENT_COLOURS[SegmentKind.EVENT],
    MessageKind.CONFIGSTRING: look.SEGMENT_COLOURS[SegmentKind.UPDATE],
    MessageKind.STAT: look.SEGMENT_COLOURS[SegmentKind.STAT],
    MessageKind.SERVER_COMMAND: look.SEGMENT_COLOURS[SegmentKind.REMOVAL],
}


def draw(canvas: Canvas, rect: Rect, bench: Bench) -> None:
    heading, body = look.cut_top(rect, HEADING, gap=2)
    xs = {party: rect.x + COLUMN * (index + 0.5) for index, party in enumerate(Component)}
    link = (xs[Component.CLIENT] + xs[Component.SERVER]) / 2
    canvas.fill(Rect(link - COLUMN, rect.y, 2 * COLUMN, rect.height), theme.PLATE, 0.6, radius=6)
    for party, x in xs.items():
        canvas.fill(Rect(x - 1, body.y, 2, body.height), theme.EDGE)
        canvas.text(
            party.value, (x, heading.centre.y), theme.centred(look.STRONG._replace(size=19))
        )
    left = rect.x + COLUMN * len(xs) + look.GAP
    canvas.text("Shaded: the engine", (left, heading.centre.y), look.NOTE)
    if not bench.guided:
        label = f"Show: {bench.topic or 'all'}"
        bench.controls.button(look.cut_right(heading, FILTER)[0], label, lambda: _next_topic(bench))
    wanted = (each for each in reversed(bench.probe.messages()) if _is_shown(each, bench))
    for index, message in enumerate(reversed(list(islice(wanted, int(body.height // ROW))))):
        y, colour = body.y + (index + 0.5) * ROW, COLOURS[message.topic]
        stops = [xs[party] for party in message.path]
        canvas.fill(Rect(min(stops), y - 2, max(stops) - min(stops), 5), colour)
        canvas.circle((stops[0], y), 7, colour)
        theme.arrow(canvas, (stops[-1], y), (1 if stops[-1] > stops[-2] else -1, 0), colour, 11)
        canvas.text(message.topic, (left, y), look.NOTE._replace(colour=colour))
        text = _cut(canvas, uncoloured(message.text), rect.right - left - TOPIC)
        canvas.text(text, (left + TOPIC, y), look.STRONG)


def _cut(canvas: Canvas, text: str, width: float) -> str:
    """Info strings are long, and small type would be no use."""
    lines = canvas.wrap(text[:MAX_LETTERS].replace(" ", "\xa0"), look.STRONG, width - ROW)
    return "".join(lines[:1]) + "…" * (len(lines) > 1)


def _is_shown(message: LoggedMessage, bench: Bench) -> bool:
    return (
        message.seat in (0, bench.seat)
        and message.time >= bench.since
        and bench.topic in (None, message.topic)
        and message.text.startswith(bench.only or "")
    )


def _next_topic(bench: Bench) -> None:
    topics = [None, *MessageKind]
    bench.topic = topics[(topics.index(bench.topic) + 1) % len(topics)]
