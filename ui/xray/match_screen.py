"""X-ray's screen for a match or a demo.

From the top: the buttons that pause and slow time, the views, the link, the tabs, and one panel.
"""

from functools import partial

from engine.api import Canvas, Rect, Sheet
from ui import theme
from ui.xray import layout, link_diagram, styles
from ui.xray.panels import PANELS, draw_panel
from ui.xray.state import XrayState
from ui.xray.views import SideBySideViews

HEADER, TABS, PANEL = 40, 38, 186  # units
BUTTON, HINT = 138, 184
KEYS = ("^5F3^7 next panel", "^5[ ]^7 choose   ^5- =^7 change")
RATES = (1, 0.5, 0.25, 0.1)


class MatchScreen:
    def __init__(self, state: XrayState) -> None:
        self.state = state
        self.views, self._diagram = SideBySideViews(state), link_diagram.LinkDiagram()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        state, seats = self.state, self.state.host.seats()
        state.seat = state.seat if state.seat in seats else seats[0]
        header, rest = layout.cut_top(area, HEADER)
        if state.panel:
            panel, rest = layout.cut_bottom(rest, PANEL)
        tabs, rest = layout.cut_bottom(rest, TABS)
        link, views = layout.cut_bottom(rest, link_diagram.HEIGHT)
        layout.clear_screen(canvas, views, link, panel if state.panel else link)
        self.views.draw_match(canvas, views)
        self._diagram.draw(canvas, link, state)
        self._draw_header(canvas, header)
        if state.panel:
            draw_panel(canvas, panel, state)
        self._draw_tabs(canvas, tabs)

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        host, widgets = self.state.host, self.state.widgets
        xray = host.xray
        title = theme.TITLE._replace(colour=theme.TRIM)
        canvas.text("X-RAY", (rect.x + 4, rect.centre.y), title)
        close, rest = layout.cut_right(rect, BUTTON)
        toggles = (key for key, text in host.binds(1).items() if text == "toggle xray")
        turn_off = partial(host.cvars.set, "xray", "0")
        widgets.button(close, "Close", turn_off, key=min(toggles, key=len, default="").upper())
        buttons = []
        if len(host.seats()) > 1:
            buttons.append(("F4", f"Client {self.state.seat}", self._next_seat, False))
        if xray.can_pause:
            buttons += [
                ("F5", "Paused" if xray.paused else "Pause", self._toggle_pause, xray.paused),
                ("F6", "Step", xray.step, False),
                ("F7", f"{xray.rate:g}x", self._next_rate, xray.rate != 1),
            ]
        else:
            note = "Others are in this match, so time cannot be stopped."
            canvas.text(note, (rect.x + 140, rect.centre.y), styles.NOTE)
        for key, label, press, lit in reversed(buttons):
            box, rest = layout.cut_right(rest, BUTTON)
            widgets.button(box, label, press, lit, key)

    def _draw_tabs(self, canvas: Canvas, rect: Rect) -> None:
        state = self.state
        hint, rest = layout.cut_right(rect, HINT)
        boxes = layout.columns(rest, len(PANELS), gap=4)
        for box, (name, panel) in zip(boxes, PANELS.items(), strict=True):
            lit = name == state.panel
            canvas.kept(_paint_tab, box, panel.title, lit)
            state.widgets.clickable(box, partial(self._show, "" if lit else name))
        state.widgets.shortcut("F3", self._next_panel)
        canvas.kept(_paint_keys, hint)

    def _show(self, panel: str) -> None:
        self.state.panel = panel
        self.state.widgets.forget_focus()

    def _next_panel(self) -> None:
        names = [*PANELS, ""]
        self._show(names[(names.index(self.state.panel) + 1) % len(names)])

    def _next_seat(self) -> None:
        state, seats = self.state, self.state.host.seats()
        state.seat = next((seat for seat in seats if seat > state.seat), seats[0])
        state.packet = state.segment = None

    def _toggle_pause(self) -> None:
        xray = self.state.host.xray
        xray.paused = not xray.paused

    def _next_rate(self) -> None:
        xray = self.state.host.xray
        xray.rate = next((rate for rate in RATES if rate < xray.rate), RATES[0])


def _paint_tab(sheet: Sheet, box: Rect, title: str, lit: bool) -> None:
    sheet.fill(box, theme.TRIM if lit else theme.PLATE, radius=6)
    style = styles.STRONG._replace(colour=theme.INK if lit else theme.TEXT)
    sheet.text(title, box.centre, theme.centred(style))


def _paint_keys(sheet: Sheet, rect: Rect) -> None:
    for box, text in zip(layout.rows(rect, len(KEYS), gap=0), KEYS, strict=True):
        sheet.text(text, (box.right, box.centre.y), theme.right(styles.BODY._replace(size=17)))
