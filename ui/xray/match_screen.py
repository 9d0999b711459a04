"""X-ray's screen for a match, a capture or a demo.

From the top: the views, the link, the scrub bar, one panel if it is asked for, and the tabs.
While no panel is open, a first step is suggested beside the tabs.
"""

from functools import partial

from engine.api import Canvas, Rect
from ui import keys
from ui.xray import first_step, layout, link_diagram, tabs, time_bar
from ui.xray.panels import draw_panel
from ui.xray.state import XrayState
from ui.xray.views import SideBySideViews

TABS, PANEL, CLOSE = 34, 186, 112  # units


class MatchScreen:
    def __init__(self, state: XrayState) -> None:
        self.state = state
        self.views = SideBySideViews(state)
        self._diagram = link_diagram.LinkDiagram()
        self._time_bar = time_bar.TimeBar(state)
        self.first_step = first_step.FirstStep(state)
        self._in_duel = state.in_duel
        if self._in_duel and not state.panel:
            state.panel = "peers"

    def think(self) -> None:
        if self._in_duel != self.state.in_duel:
            self._in_duel = self.state.in_duel
            self.state.show_panel("peers" if self._in_duel else "")
        self.first_step.think()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        state, seats = self.state, self.state.links()
        state.seat = state.seat if state.seat in seats or not seats else seats[0]
        bottom, rest = layout.cut_bottom(area, TABS)
        has_cards = self.first_step.has_cards and not state.panel
        parts: list[layout.Part] = [  # from the bottom up
            (state.panel, PANEL, partial(draw_panel, state=state)),
            (has_cards, first_step.HEIGHT, self.first_step.draw_cards),
            (not state.in_demo, time_bar.HEIGHT, self._time_bar.draw),
            (True, link_diagram.HEIGHT, self._draw_link),
        ]
        layout.draw_stack(canvas, rest, self.views.draw_match, parts)
        self._draw_tabs(canvas, bottom)

    def _draw_link(self, canvas: Canvas, rect: Rect) -> None:
        state = self.state
        self._diagram.draw(canvas, rect, state)
        if len(state.links()) > 1:
            corner = layout.cut_right(rect, link_diagram.ENDPOINT_WIDTH)[0]._replace(height=40)
            name = state.name_of(state.seat) if state.shows_guest else f"Client {state.seat}"
            state.widgets.button(corner.inset(4), name, self._next_seat, key="F4")

    def _draw_tabs(self, canvas: Canvas, rect: Rect) -> None:
        state, host, widgets = self.state, self.state.host, self.state.widgets
        close, rest = layout.cut_right(rect, CLOSE)
        if state.capture:
            widgets.button(close, "Close", partial(state.leave, "demos"), key="ESCAPE")
        else:
            toggles = (key for key, text in host.binds(1).items() if text == "toggle xray")
            turn_off, key = partial(host.cvars.set, "xray", "0"), min(toggles, key=len, default="")
            key = "ESCAPE" if state.after_match else keys.label(state.host, key)
            widgets.button(close, "Close", turn_off, key=key)
        spare = tabs.draw(canvas, rest, state)
        if not state.panel:
            self.first_step.draw_buttons(spare)

    def _next_seat(self) -> None:
        state, seats = self.state, self.state.links()
        state.show_seat(next((seat for seat in seats if seat > state.seat), seats[0]))
