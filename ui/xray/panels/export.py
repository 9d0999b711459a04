"""The Export panel: choose a part of the history, and save it in one of several forms."""

from functools import partial

from engine.api import Canvas, Rect, theme
from engine.api.xray.history import TimeSpan
from ui.xray import layout, styles
from ui.xray.state import XrayState

ROW = 36  # units
CAPTION = theme.centred(styles.NOTE._replace(size=17))
FORMS = (  # a button, its file's ending, and what it is for
    ("Capture", "", "all of it, for X-ray"),
    ("CSV", ".csv", "a row for each packet"),
    ("pcap", ".pcap", "for Wireshark"),
    ("Dissector", ".lua", "the pcap's field names"),
    ("SVG", ".svg", "a sequence diagram"),
    ("GIF", ".gif", "the screen, moving"),
    ("Web page", ".html", "plays in a browser"),
)


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    top, rest = layout.cut_top(rect, ROW, gap=12)
    buttons, rest = layout.cut_top(rest, ROW, gap=2)
    start, end, clear, *words = layout.columns(top, len(FORMS))
    state.widgets.button(start, "From here", partial(_choose, state, "start"))
    state.widgets.button(end, "To here", partial(_choose, state, "end"))
    state.widgets.button(clear, "Clear", partial(setattr, state.probe, "selection", None))
    chosen = state.probe.selection
    text = f"{chosen.end - chosen.start:.2f} s is chosen" if chosen else "No part is chosen"
    canvas.text(text, (words[0].x + 6, top.centre.y), styles.BODY)
    boxes = layout.columns(buttons, len(FORMS))
    for box, (label, ending, purpose) in zip(boxes, FORMS, strict=True):
        state.widgets.button(box, label, partial(_save, state, ending))
        theme.fit(canvas, purpose, (box.centre.x, box.bottom + 14), CAPTION, box.width)
    if (jobs := state.xray.jobs).running:
        state.widgets.button(words[-1], "Cancel", jobs.cancel)
        return
    style = styles.BODY._replace(size=18, colour=styles.AMBER)
    for row, line in enumerate(canvas.wrap(state.remark or jobs.outcome, style, rest.width)[:2]):
        canvas.text(line, (rest.x + 4, rest.bottom - 32 + 22 * row), style)


def _choose(state: XrayState, end: str) -> None:
    """Move one end of the chosen part to the moment that is shown."""
    probe = state.probe
    moved = (probe.selection or probe.span)._replace(**{end: probe.now})
    probe.selection = TimeSpan(*sorted(moved))


def _save(state: XrayState, ending: str) -> None:
    state.remark = state.host.run(*(("export", ending) if ending else ("capture",)))
