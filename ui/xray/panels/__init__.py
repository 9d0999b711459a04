"""X-ray's panels, of which one shows at a time."""

from collections.abc import Callable
from typing import NamedTuple

from engine.api import Canvas, Rect
from ui.xray import look
from ui.xray.bench import Bench
from ui.xray.panels import entity, packet, saving, settings, talk, traffic

PADDING = 10  # units


class Panel(NamedTuple):
    title: str
    draw: Callable[[Canvas, Rect, Bench], None]
    height: float = 0  # units that it needs in a lesson


PANELS = {
    "link": Panel("Link", settings.draw_link),
    "show": Panel("Overlays", settings.draw_overlays),
    "packet": Panel("Packet", packet.draw, 156),
    "entity": Panel("Entity", entity.draw, 156),
    "bytes": Panel("Bytes", traffic.draw, 180),
    "saving": Panel("Saving", saving.draw, 156),
    "talk": Panel("Talk", talk.draw, 200),
}


def draw_panel(canvas: Canvas, rect: Rect, bench: Bench) -> None:
    canvas.kept(look.backing, rect)
    PANELS[bench.panel].draw(canvas, rect.inset(PADDING), bench)
