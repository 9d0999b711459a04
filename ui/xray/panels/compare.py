"""The Compare panel: two clients that watch the match over the same faults, and how each fares."""

from collections.abc import Mapping, Sequence
from functools import partial

from engine.api import SERVER, TICK, Canvas, Rect, theme, ticks
from engine.api.xray.scores import SCORE_WINDOW, ClientScore, ComparedClient, ScoreSample
from ui.xray import layout, styles
from ui.xray.state import XrayState

SIDES = ("left", "right")
MIN_CHART, MIN_TOP = ticks(1), ticks(0.25)  # across, and up
BUTTON, TITLE, FIGURES, CONTROL = 96, 24, 50, 28  # units
LABEL = styles.NOTE._replace(size=17)
FIGURE = styles.STRONG._replace(size=22)
COLUMNS = {  # by the score's field: a label, and a share of the width
    "bytes_per_second": ("bytes/s", 72),
    "wire_bytes_per_second": ("with UDP/IP", 106),
    "error": ("error", 54),
    "staleness_ms": ("staleness", 86),
    "wait_ms": ("first sight", 88),
    "missed": ("missed", 76),
}
CLEARLY = 0.9  # of the other client's figure: less than this is shown green
MODELS = {"csqc": "send-once", "delta": "delta", "full": "full"}
PAIRS = {  # what the buttons start
    "Send-once and full": ("net_model csqc", "net_model full"),
    "Send-once and delta": ("net_model csqc", "net_model delta"),
    "UDP and TCP": ("net_ordered 0", "net_ordered 1"),
    "Interpolated and not": ("snaps 10 cg_interpolate 1", "snaps 10 cg_interpolate 0"),
}
OPTIONS: dict[str, tuple[str, Mapping[str, str]]] = {  # by cvar: a label, and each value's name
    "net_model": ("Model", MODELS),
    "net_ordered": ("Link", {"0": "UDP", "1": "TCP"}),
    "snaps": ("Snaps", {"0": "auto", "5": "5/s", "10": "10/s", "20": "20/s", "30": "30/s"}),
    "cg_interpolate": ("Interpolate", {"1": "on", "0": "off"}),
}
PHRASES = {  # for a title, where OPTIONS's name will not do by itself
    "snaps": "{} snapshots/s",
    "rate": "rate {}",
    "cl_interp": "delay {} ms",
    "cg_interpolate": "interpolation {}",
    "cg_extrapolate": "extrapolation {}",
    "cg_classic": "faults: {}",
}
ZEROS = {"snaps": "60 snapshots/s", "rate": "no rate limit", "cl_interp": "automatic delay"}
ABOUT = (
    "Two more clients watch what this seat is sent, over the very same faults. Set those under "
    "Link. Choose a pair to begin with:"
)


def titles(clients: Sequence[ComparedClient]) -> list[str]:
    """Name each client by the settings in which the two differ."""
    names = dict.fromkeys(name for each in clients for name in each.settings)
    differing = [name for name in names if len({it.probe.cvar(name, 1) for it in clients}) > 1]
    words = ([_phrase(name, it.probe.cvar(name, 1)) for name in differing] for it in clients)
    return [
        ", ".join(each).upper() or side.upper() for side, each in zip(SIDES, words, strict=False)
    ]


def _phrase(name: str, value: str) -> str:
    if value == "0" and name in ZEROS:
        return ZEROS[name]
    named = OPTIONS[name][1].get(value.lower(), value) if name in OPTIONS else value
    return PHRASES.get(name, "{}").format(value if name in ZEROS else named or "none")


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    if state.shows_guest:
        styles.notice(canvas, rect, "Side by side follows a seat at this machine. F4 chooses one.")
        return
    if not (clients := state.timeline.compared()):
        _draw_start(canvas, rect, state)
        return
    count = ticks(state.probe.now - state.since) if state.in_lesson else SCORE_WINDOW
    if not state.in_lesson:
        button = Rect(rect.centre.x - BUTTON / 2, rect.y, BUTTON, CONTROL)
        state.widgets.button(button, "Stop", partial(state.timeline.compare, state.seat, ()))
        note = f"Last {SCORE_WINDOW * TICK:g} s"
        canvas.text(note, (button.centre.x, button.bottom + 18), theme.centred(LABEL))
    samples = [each.samples(count) for each in clients]
    scores = [ClientScore.of(each) for each in samples]
    top = max(MIN_TOP, *(each.staleness for side in samples for each in side), 0)
    boxes = layout.columns(rect, 2, 28)
    for index, (box, title) in enumerate(zip(boxes, titles(clients), strict=True)):
        if state.in_lesson:
            heading, box = layout.cut_top(box, TITLE, gap=0)
            style = styles.STRONG._replace(colour=theme.TRIM)
            canvas.text(title, (heading.x, heading.y + 9), style)
        else:
            controls, box = layout.cut_top(box, 2 * CONTROL + 4, gap=4)
            cut = layout.cut_left if index else layout.cut_right
            _, controls = cut(controls, BUTTON / 2, gap=0)  # Stop is between the two
            _draw_controls(controls, clients, index, state)
        figures, chart = layout.cut_top(box, FIGURES, gap=2)
        _draw_figures(canvas, figures, scores[index], scores[1 - index])
        _draw_chart(canvas, chart, samples[index], max(count, MIN_CHART), top)


def _draw_start(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    probe = state.probe
    if state.capture or state.in_demo or not probe.cgame(SERVER):
        styles.notice(canvas, rect, "Side by side needs a match whose server is in this game.")
    elif not probe.live:
        styles.notice(canvas, rect, "Nothing was being compared then. Go live to begin.")
    else:
        buttons, text = layout.cut_bottom(rect, 44)
        styles.notice(canvas, text, ABOUT)
        compare = partial(state.timeline.compare, state.seat)
        state.widgets.buttons(buttons, {it: partial(compare, pair) for it, pair in PAIRS.items()})


def _draw_controls(
    rect: Rect, clients: Sequence[ComparedClient], index: int, state: XrayState
) -> None:
    def choose(cvar: str, value: str) -> None:
        settings = [dict(each.settings) for each in clients]
        settings[index][cvar] = value
        texts = [" ".join(word for pair in each.items() for word in pair) for each in settings]
        state.timeline.compare(state.seat, texts)

    client = clients[index]
    cells = [cell for row in layout.rows(rect, 2, 4) for cell in layout.columns(row, 2, 4)]
    for cell, (cvar, (label, names)) in zip(cells, OPTIONS.items(), strict=True):
        value = client.settings.get(cvar, client.probe.cvar(cvar, 1)).lower()
        name = names.get(value, "")
        state.widgets.choice(cell, label, list(names), value, partial(choose, cvar), name)


def clearly_better(own: ClientScore, other: ClientScore) -> set[str]:
    """The figures in which a client wins. Having got fewer entities must not help it to."""
    if other.got and not own.got:
        return set()
    handicap = other.got / own.got if other.got > own.got else 1
    mine, theirs = own._asdict(), other._asdict()
    wins = {name for name in COLUMNS if mine[name] * handicap < CLEARLY * theirs[name] - 1}
    wins -= {"missed"}
    return wins | {"missed"} if own.missed < other.missed and own.got >= other.got else wins


def _figure(name: str, score: ClientScore) -> tuple[str, str]:
    """Its number and what follows that. It is a dash if there was nothing to measure."""
    value, entities = score._asdict()[name], score.got + score.missed
    if not value and (name == "error" or (name in ("wait_ms", "missed") and not entities)):
        return "-", ""
    return f"{value:,}", f" of {entities}" if name == "missed" else " ms" * name.endswith("_ms")


def _draw_figures(canvas: Canvas, rect: Rect, own: ClientScore, other: ClientScore) -> None:
    wins = clearly_better(own, other)
    x, scale = rect.x, rect.width / sum(share for _, share in COLUMNS.values())
    for name, (label, share) in COLUMNS.items():
        number, unit = _figure(name, own)
        width, room = canvas.measure(number, FIGURE), share * scale - 2
        colour = theme.GO if name in wins else theme.BRIGHT
        canvas.text(label, (x, rect.y + 10), LABEL)
        theme.fit(canvas, number, (x, rect.y + 33), FIGURE._replace(colour=colour), room)
        theme.fit(canvas, unit, (x + width, rect.y + 35), LABEL, room - width)
        x += share * scale


def _draw_chart(
    canvas: Canvas, rect: Rect, samples: Sequence[ScoreSample], count: int, top: int
) -> None:
    """The staleness in each tick, over a mark for each packet that was lost."""
    canvas.fill(rect, theme.INK, radius=4)
    plot = Rect(rect.x + 4, rect.y + 16, rect.width - 8, rect.height - 28)
    points = [
        (plot.x + plot.width * index / count, plot.bottom - plot.height * it.staleness / top)
        for index, it in enumerate(samples)
    ]
    if len(points) > 1:
        canvas.line(points, theme.TRIM, 2)
    for (x, _), sample in zip(points, samples, strict=True):
        if sample.lost:
            canvas.fill(Rect(x - 1, plot.bottom + 3, 2, 8), styles.LOST)
    key = f"staleness, 0 to {top * TICK * 1000:.0f} ms; ^1lost packets"
    canvas.text(key, (rect.x + 6, rect.y + 10), LABEL._replace(size=15, shadow=True))
