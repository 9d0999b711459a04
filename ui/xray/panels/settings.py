"""The Link panel, which sets the link's faults and the client's cvars, and the Overlays panel."""

from functools import partial

from engine.api import TICK_RATE, Canvas, Rect, SegmentFilter, SegmentKind
from game.shared.rocket import ROCKET
from ui import theme
from ui.xray import layout, styles
from ui.xray.state import XrayState
from ui.xray.widgets import SliderRange

SLIDERS = (
    ("Ping", "net_ping", SliderRange(0, 600, 20), "{:g} ms"),
    ("Jitter", "net_jitter", SliderRange(0, 150, 5), "{:g} ms"),
    ("Loss", "net_loss", SliderRange(0, 60, 2), "{:g}%"),
    ("Snapshots", "snaps", SliderRange(5, TICK_RATE, 5), "{:g}/s"),
)
SWITCHES = (
    ("Predict my moves", "cg_predict"),
    ("Predict my shots", "cg_predictShots"),
    ("Extrapolate rockets", "cg_extrapolate"),
    ("Interpolate others", "cg_interpolate"),
)
DROPS = (
    ("rocket update", SegmentFilter(SegmentKind.UPDATE, ROCKET.name)),
    ("removal", SegmentFilter(SegmentKind.REMOVAL)),
    ("reliable command", SegmentFilter(SegmentKind.RELIABLE)),
)
OVERLAYS = (
    ("ids", "Entity ids"),
    ("ghosts", "Ghosts: the server's position, and the error"),
    ("flashes", "A flash on each update"),
    ("corrections", "Prediction corrections"),
    ("pvs", "The client's PVS, on the server"),
    ("reach", "Each entity's reach, on the server"),
)
REMOTE_SNAPS = 20  # the snapshots a second that `snaps 0` means on a remote server
LABEL, FIGURE, SWITCH_COLUMN, DROP_COLUMN = 112, 84, 280, 220  # units


def draw_link(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    drops, rest = layout.cut_right(rect, DROP_COLUMN)
    switches, sliders = layout.cut_right(rest, SWITCH_COLUMN, gap=28)
    for row, (label, cvar, limits, form) in zip(layout.rows(sliders, 4), SLIDERS, strict=True):
        value = state.cvar(cvar)
        if cvar == "snaps" and not value:
            value = REMOTE_SNAPS if state.host.status.address else TICK_RATE
        canvas.text(label, (row.x + 4, row.centre.y), styles.BODY)
        track = Rect(row.x + LABEL, row.y, row.width - LABEL - FIGURE, row.height)
        state.widgets.slider(track, limits, value, partial(state.set_cvar, cvar))
        canvas.text(form.format(value), (row.right, row.centre.y), theme.right(styles.STRONG))
    for row, (label, cvar) in zip(layout.rows(switches, 4), SWITCHES, strict=True):
        state.widgets.switch(row, label, bool(state.cvar(cvar)), partial(state.set_cvar, cvar))
    heading, *buttons = layout.rows(drops, 4, gap=6)
    canvas.text("Drop the next…", heading.centre, theme.centred(styles.BODY))
    armed = state.probe.armed_drops(state.seat)
    for row, (label, drop) in zip(buttons, DROPS, strict=True):
        toggle = partial(armed.symmetric_difference_update, {drop})
        state.widgets.button(row, label, toggle, lit=drop in armed)


def draw_overlays(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    def toggle(name: str, _: bool) -> None:
        state.overlays ^= {name}

    cells = [cell for column in layout.columns(rect, 2) for cell in layout.rows(column, 3)]
    for cell, (name, label) in zip(cells, OVERLAYS, strict=True):
        state.widgets.switch(cell, label, name in state.overlays, partial(toggle, name))
