"""The Players panel: everybody's ping, loss and rate. Choosing a player shows their link."""

from collections.abc import Sequence
from functools import partial

from engine.api import Canvas, Rect, theme
from engine.api.xray.history import LinkReading
from ui.xray import layout, styles
from ui.xray.link_status import name_faults
from ui.xray.state import XrayState

ROWS, COLUMNS = 5, 2
HEADING_HEIGHT, SIDE = 20, 132  # units
NAME = 0.32  # of a column's width, as are the figures' right edges
FIGURES = {"ping": 0.46, "loss down": 0.62, "up": 0.72, "bytes/s": 1.0}
TEXT = theme.right(styles.BODY._replace(size=19))
NOTE = styles.NOTE._replace(size=16)
ABOUT = 'From acks, over 10 s. * has faults from the host. "of" is the rate that was found.'


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    if not (links := state.probe.links()):
        styles.notice(canvas, rect, "No link was measured here.")
        return
    side, table = layout.cut_right(rect, SIDE, gap=12)
    pages = [
        links[start : start + ROWS * COLUMNS] for start in range(0, len(links), ROWS * COLUMNS)
    ]
    page = next((n for n, it in enumerate(pages) if state.seat in (each.who for each in it)), 0)
    for index, column in enumerate(layout.columns(table, COLUMNS, 16)):
        if listed := pages[page][index * ROWS :][:ROWS]:
            _draw_column(canvas, column, listed, state)
    button, note = layout.cut_bottom(side, 30)
    for line, text in enumerate(canvas.wrap(ABOUT, NOTE, note.width)):
        canvas.text(text, (note.x, note.y + 8 + 19 * line), NOTE)
    if len(pages) > 1:
        following = pages[(page + 1) % len(pages)][0]
        state.widgets.button(button, "More", partial(state.show_seat, following.who))


def _draw_column(
    canvas: Canvas, rect: Rect, links: Sequence[LinkReading], state: XrayState
) -> None:
    heading, rest = layout.cut_top(rect, HEADING_HEIGHT, gap=0)
    edges = [rect.x + share * rect.width for share in FIGURES.values()]
    for text, x in zip(FIGURES, edges, strict=True):
        canvas.text(text, (x, heading.y + 7), theme.right(NOTE))
    for link, row in zip(links, layout.rows(rest, ROWS, 3), strict=False):
        name = "* " * bool(name_faults(link.cvars)) + link.name
        choose = partial(state.show_seat, link.who)
        box = row._replace(width=row.width * NAME)
        state.widgets.button(box, name, choose, lit=link.who == state.seat)
        state.widgets.clickable(row, choose)
        for text, x in zip(figures(link), edges, strict=True):
            canvas.text(text, (x, row.centre.y), TEXT)


def figures(link: LinkReading) -> tuple[str, ...]:
    limit = "" if link.limit is None else f" ^3of {link.limit:,.0f}"
    losses = f"{link.loss_down:.0%}", f"{link.loss_up:.0%}"
    return f"{link.ping * 1000:.0f} ms", *losses, f"{link.bytes_per_second:,.0f}{limit}"
