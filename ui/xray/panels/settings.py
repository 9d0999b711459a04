"""The panels that change things: the link and the client, and the overlays."""

from functools import partial

from engine.api import TICK_RATE, Canvas, Rect, SegmentFilter, SegmentKind
from game.shared.rocket import ROCKET
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench
from ui.xray.controls import Scale

SLIDERS = (
    ("Ping", "net_ping", Scale(0, 600, 20), "{:g} ms"),
    ("Jitter", "net_jitter", Scale(0, 150, 5), "{:g} ms"),
    ("Loss", "net_loss", Scale(0, 60, 2), "{:g}%"),
    ("Snapshots", "snaps", Scale(5, TICK_RATE, 5), "{:g}/s"),
)
SWITCHES = (
    ("Predict my moves", "cg_predict"),
    ("Predict my shots", "cg_predictShots"),
    ("Extrapolate rockets", "cg_extrapolate"),
    ("Interpolate others", "cg_interpolate"),
)
TRAPS = (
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
REMOTE_SNAPS = 20
LABEL, FIGURE, SWITCH_COLUMN, TRAP_COLUMN = 112, 84, 280, 220  # units


def draw_link(canvas: Canvas, rect: Rect, bench: Bench) -> None:
    armed_drops, rest = look.cut_right(rect, TRAP_COLUMN)
    switches, sliders = look.cut_right(rest, SWITCH_COLUMN, gap=28)
    for row, (label, cvar, scale, form) in zip(look.rows(sliders, 4), SLIDERS, strict=True):
        value = bench.number(cvar)
        if cvar == "snaps" and not value:
            value = REMOTE_SNAPS if bench.host.status.address else TICK_RATE
        canvas.text(label, (row.x + 4, row.centre.y), look.BODY)
        track = Rect(row.x + LABEL, row.y, row.width - LABEL - FIGURE, row.height)
        bench.controls.slider(track, scale, value, partial(bench.set, cvar))
        canvas.text(form.format(value), (row.right, row.centre.y), theme.right(look.STRONG))
    for row, (label, cvar) in zip(look.rows(switches, 4), SWITCHES, strict=True):
        bench.controls.switch(row, label, bool(bench.number(cvar)), partial(bench.set, cvar))
    heading, *buttons = look.rows(armed_drops, 4, gap=6)
    canvas.text("Drop the next…", heading.centre, theme.centred(look.BODY))
    armed = bench.probe.armed_drops(bench.seat)
    for row, (label, trap) in zip(buttons, TRAPS, strict=True):
        toggle = partial(armed.symmetric_difference_update, {trap})
        bench.controls.button(row, label, toggle, lit=trap in armed)


def draw_overlays(canvas: Canvas, rect: Rect, bench: Bench) -> None:
    def toggle(name: str, _: bool) -> None:
        bench.overlays ^= {name}

    cells = [cell for column in look.columns(rect, 2) for cell in look.rows(column, 3)]
    for cell, (name, label) in zip(cells, OVERLAYS, strict=True):
        bench.controls.switch(cell, label, name in bench.overlays, partial(toggle, name))
