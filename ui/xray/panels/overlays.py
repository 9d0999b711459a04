"""The Show panel, which switches the overlays that are drawn on the views."""

from functools import partial

from engine.api import Canvas, Rect
from ui.xray import layout
from ui.xray.state import XrayState

LABELS = (
    ("ids", "Entity ids"),
    ("ghosts", "Ghosts: the server's position, and the error"),
    ("flashes", "A flash on each update"),
    ("corrections", "Prediction corrections"),
    ("pvs", "The client's PVS, on the server"),
    ("reach", "Each entity's reach, on the server"),
)


def draw(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    def toggle(name: str, _: bool) -> None:
        state.overlays ^= {name}

    cells = [cell for column in layout.columns(rect, 2) for cell in layout.rows(column, 3)]
    for cell, (name, label) in zip(cells, LABELS, strict=True):
        state.widgets.switch(cell, label, name in state.overlays, partial(toggle, name))
