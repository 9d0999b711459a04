"""The Peers panel: each peer's confirmed and predicted ticks, its rollbacks, and the checksums."""

from collections.abc import Sequence
from functools import partial

from engine.api import PEERS, Canvas, Colour, Rect, theme, ticks
from engine.api.xray.peers import Desync, DuelSample, PeerSample, checksum_text
from ui.xray import layout, styles
from ui.xray.state import XrayState

NAMES, CHECKSUMS, KEY = 132, 340, 20  # units: two widths, and a height
CELL, ROW = 20, 20  # units high
SHOWN_TICKS = (32, 48, 80)  # along the axis; the least that fits is used
LAST_ROLLBACK = ticks(1)  # steps for which one stays on show
LISTED = 4  # ticks, whose checksums are listed
SMALL = styles.NOTE._replace(size=17)
FACT = SMALL._replace(colour=theme.BRIGHT)
CODE = styles.MONO._replace(size=16)
CONFIRMED, PREDICTED, WAITING = (60, 190, 160), styles.AMBER, theme.EDGE
LEGEND = {
    "confirmed": CONFIRMED,
    "predicted": PREDICTED,
    "own input, waiting": WAITING,
    "run again": styles.SELECTED,
}


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    if not (samples := state.probe.peers(LAST_ROLLBACK)):
        styles.notice(canvas, rect, "There are peers only in a duel: see peerduel.")
        return
    checksums, rest = layout.cut_right(rect, CHECKSUMS, gap=14)
    key, rest = layout.cut_bottom(rest, KEY)
    peers = samples[-1].peers
    last = max(each.own_input for each in peers) + 1
    reach = last - min(each.confirmed for each in peers) + 8
    count = next((each for each in SHOWN_TICKS if each >= reach), SHOWN_TICKS[-1])
    for index, row in enumerate(layout.rows(rest, len(PEERS), 4)):
        names, axis = layout.cut_left(row, NAMES, gap=0)
        past = [each.peers[index] for each in samples if each.time > state.since] or [peers[index]]
        _draw_names(canvas, names, PEERS[index], past[-1], samples[-1].model)
        _draw_ticks(canvas.region(axis), range(last - count, last), past)
    x = key.x + NAMES
    for name, colour in LEGEND.items():
        canvas.fill(Rect(x, key.y + 2, 12, 16), colour)
        canvas.text(name, (x + 17, key.centre.y), SMALL)
        x += canvas.measure(name, SMALL) + 34
    _draw_checksums(canvas, checksums, samples[-1], state)


def _draw_names(canvas: Canvas, rect: Rect, who: int, peer: PeerSample, model: str) -> None:
    canvas.text(f"Peer {who}", (rect.x + 2, rect.y + 10), styles.STRONG._replace(size=20))
    count = f"{peer.rollbacks:,} rollback{'s' * (peer.rollbacks != 1)}"
    now = "^1stalled" if peer.stalled else "^3skips a tick" if peer.skipped else ""
    usual = count if model == "rollback" else f"delay {peer.input_delay}"
    theme.fit(canvas, now or usual, (rect.x + 2, rect.y + 32), FACT, rect.width - 8)


def _draw_ticks(canvas: Canvas, shown: range, past: Sequence[PeerSample]) -> None:
    """A cell for each tick, and under them the last rollback."""
    peer, pitch = past[-1], canvas.size.x / len(shown)

    def cells(first: int, last: int, y: float, height: float, colour: Colour) -> None:
        for tick in range(max(1, first, shown.start), last + 1):
            canvas.fill(Rect((tick - shown.start) * pitch, y, max(1, pitch - 2), height), colour)

    cells(shown.start, peer.confirmed, 2, CELL, CONFIRMED)
    cells(peer.confirmed + 1, peer.tick, 2, CELL, PREDICTED)
    cells(peer.tick + 1, peer.own_input, 2, CELL, WAITING)
    now = (peer.tick + 1 - shown.start) * pitch - 1
    canvas.fill(Rect(now - 1.5, 0, 3, CELL + 4), styles.LOST if peer.stalled else theme.BRIGHT)
    for each in past:
        if each.rolled_back:
            last = each.tick - (not (each.stalled or each.skipped))
            cells(last - each.rolled_back + 1, last, CELL + 5, 6, styles.SELECTED)
    canvas.text(f"tick {peer.tick}", (now, CELL + 22), theme.right(FACT))
    if newest := next((each.rolled_back for each in reversed(past) if each.rolled_back), 0):
        text = f"last rollback: {newest} tick{'s' * (newest != 1)}"
        canvas.text(text, (0, CELL + 22), SMALL)


def _draw_checksums(canvas: Canvas, rect: Rect, sample: DuelSample, state: XrayState) -> None:
    """Of the newest ticks that both have confirmed; after a desync, of those that led up to it."""
    canvas.fill(rect, theme.INK, radius=6)
    inner, desync = rect.inset(8), sample.desync
    last = desync.tick if desync else min(each.confirmed for each in sample.peers)
    recent = range(last - LISTED + 1, last + 1)
    agreed = [tuple(peer.checksum(tick) for peer in sample.peers) for tick in recent]
    rows = desync.checksums[-3:] if desync else agreed
    columns = inner.x + 58, inner.x + 160, inner.x + 262
    for x, title in zip(columns, ("tick", "peer 1", "peer 2"), strict=True):
        canvas.text(title, (x, inner.y + 6), theme.right(SMALL))
    for row, pair in enumerate(rows):
        tick, y = last - len(rows) + 1 + row, inner.y + 6 + ROW * (row + 1)
        differs = desync and tick == desync.tick
        style = theme.right(CODE._replace(colour=styles.LOST if differs else theme.BRIGHT))
        texts = (str(tick), *("" if it is None else checksum_text(it) for it in pair))
        for x, text in zip(columns, texts if tick >= 0 else (), strict=False):
            canvas.text(text, (x, y), style)
        if differs:
            styles.cross(canvas, (columns[-1] + 28, y), 6)
        elif None not in pair:
            styles.tick(canvas, (columns[-1] + 28, y), 6)
    if desync:
        _draw_desync(canvas, layout.cut_top(inner, ROW * 4, gap=0)[1], desync, state)
    else:
        words = "The checksums agree on every tick."
        theme.fit(canvas, words, (inner.x, inner.bottom - 8), SMALL, inner.width)


def _draw_desync(canvas: Canvas, rect: Rect, desync: Desync, state: XrayState) -> None:
    """The first part of the state that differs, and a button that goes to that tick."""
    name, values = desync.differences[0]
    button, words = layout.cut_right(rect, 84)
    theme.fit(canvas, name, (rect.x, rect.y + 10), CODE._replace(colour=styles.AMBER), rect.width)
    theme.fit(canvas, " and ".join(values), (words.x, words.y + 32), CODE, words.width)
    time = state.probe.time_of(desync.tick)
    if time is not None and time >= state.since:
        box = button._replace(y=rect.y + 21, height=26)
        state.widgets.button(box, "Go to it", partial(state.timeline.seek, time))
