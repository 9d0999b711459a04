"""X-ray's panels, of which one shows at a time. A new panel is a function and a row of GROUPS."""

from collections.abc import Callable
from typing import NamedTuple

from engine.api import Canvas, Rect
from ui.xray import annotator, layout
from ui.xray.panels import (
    clocks,
    compare,
    entity,
    export,
    link,
    messages,
    packet,
    peers,
    players,
    shots,
    traffic,
)
from ui.xray.state import XrayState

PADDING = 10  # units


class Panel(NamedTuple):
    title: str
    draw: Callable[[Canvas, Rect, XrayState], None]
    height: float = 0  # units that it needs in a lesson


GROUPS = {  # in the order of their tabs. A group has room for four.
    "Network": {
        "link": Panel("Link", link.draw, 186),
        "players": Panel("Players", players.draw),
        "compare": Panel("Compare", compare.draw, 186),
    },
    "Packets": {
        "list": Panel("List", traffic.draw_list),
        "packet": Panel("Packet", packet.draw, 156),
        "bytes": Panel("Bytes", traffic.draw_bytes, 180),
        "talk": Panel("Talk", messages.draw, 200),
    },
    "Match": {
        "clocks": Panel("Clocks", clocks.draw, 186),
        "shots": Panel("Shots", shots.draw, 186),
        "entity": Panel("Entity", entity.draw, 156),
    },
    "Tools": {
        "show": Panel("Show", annotator.draw_switches),
        "export": Panel("Export", export.draw),
    },
}
DUEL_GROUPS = {  # in their place, where there is no server
    "Peers": {"peers": Panel("Peers", peers.draw, 164)},
    "Network": {"link": GROUPS["Network"]["link"]},
    "Packets": {name: GROUPS["Packets"][name] for name in ("list", "packet", "bytes")},
    "Tools": {"export": GROUPS["Tools"]["export"]},
}
# Lesson files and `xray_panel` choose a panel by its key.
PANELS = {name: panel for group in GROUPS.values() for name, panel in group.items()}
PANELS |= DUEL_GROUPS["Peers"]


def groups_of(state: XrayState) -> dict[str, dict[str, Panel]]:
    return DUEL_GROUPS if state.in_duel else GROUPS


def draw_panel(canvas: Canvas, rect: Rect, state: XrayState) -> None:
    canvas.kept(layout.fill_background, rect)
    PANELS[state.panel].draw(canvas, rect.inset(PADDING), state)
