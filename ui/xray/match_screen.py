"""X-ray over a match: the clock, the views, the link, and one panel."""

from functools import partial

from engine.api import Canvas, Rect, Sheet
from ui import theme
from ui.xray import look, wire
from ui.xray.bench import Bench
from ui.xray.panels import PANELS, draw_panel
from ui.xray.views import Views

HEADER, TABS, PANEL = 40, 38, 186  # units
BUTTON, HINT = 138, 184
KEYS = ("^5F3^7 next panel", "^5[ ]^7 choose   ^5- =^7 change")
RATES = (1, 0.5, 0.25, 0.1)


class MatchScreen:
    def __init__(self, bench: Bench) -> None:
        self.bench, self.views, self._wire = bench, Views(bench), wire.Wire()

    def draw(self, canvas: Canvas, area: Rect) -> None:
        bench, seats = self.bench, self.bench.host.seats()
        bench.seat = bench.seat if bench.seat in seats else seats[0]
        header, rest = look.cut_top(area, HEADER)
        if bench.panel:
            panel, rest = look.cut_bottom(rest, PANEL)
        tabs, rest = look.cut_bottom(rest, TABS)
        link, views = look.cut_bottom(rest, wire.HEIGHT)
        look.clear_screen(canvas, views, link, panel if bench.panel else link)
        self.views.draw_match(canvas, views)
        self._wire.draw(canvas, link, bench)
        self._header(canvas, header)
        if bench.panel:
            draw_panel(canvas, panel, bench)
        self._tabs(canvas, tabs)

    def _header(self, canvas: Canvas, rect: Rect) -> None:
        host, controls = self.bench.host, self.bench.controls
        xray = host.xray
        title = theme.TITLE._replace(colour=theme.TRIM)
        canvas.text("X-RAY", (rect.x + 4, rect.centre.y), title)
        close, rest = look.cut_right(rect, BUTTON)
        toggles = (key for key, text in host.binds(1).items() if text == "toggle xray")
        shut = partial(host.cvars.set, "xray", "0")
        controls.button(close, "Close", shut, key=min(toggles, key=len, default="").upper())
        buttons = []
        if len(host.seats()) > 1:
            buttons.append(("F4", f"Client {self.bench.seat}", self._next_seat, False))
        if xray.owns_time:
            buttons += [
                ("F5", "Paused" if xray.paused else "Pause", self._pause, xray.paused),
                ("F6", "Step", xray.step, False),
                ("F7", f"{xray.rate:g}x", self._slow, xray.rate != 1),
            ]
        else:
            note = "Others are in this match, so time cannot be stopped."
            canvas.text(note, (rect.x + 140, rect.centre.y), look.NOTE)
        for key, label, press, lit in reversed(buttons):
            box, rest = look.cut_right(rest, BUTTON)
            controls.button(box, label, press, lit, key)

    def _tabs(self, canvas: Canvas, rect: Rect) -> None:
        bench = self.bench
        hint, rest = look.cut_right(rect, HINT)
        boxes = look.columns(rest, len(PANELS), gap=4)
        for box, (name, panel) in zip(boxes, PANELS.items(), strict=True):
            lit = name == bench.panel
            canvas.kept(_paint_tab, box, panel.title, lit)
            bench.controls.spot(box, partial(self._show, "" if lit else name))
        bench.controls.shortcut("F3", self._next_panel)
        canvas.kept(_paint_keys, hint)

    def _show(self, panel: str) -> None:
        self.bench.panel = panel
        self.bench.controls.forget_focus()

    def _next_panel(self) -> None:
        names = [*PANELS, ""]
        self._show(names[(names.index(self.bench.panel) + 1) % len(names)])

    def _next_seat(self) -> None:
        bench, seats = self.bench, self.bench.host.seats()
        bench.seat = next((seat for seat in seats if seat > bench.seat), seats[0])
        bench.packet = bench.segment = None

    def _pause(self) -> None:
        xray = self.bench.host.xray
        xray.paused = not xray.paused

    def _slow(self) -> None:
        xray = self.bench.host.xray
        xray.rate = next((rate for rate in RATES if rate < xray.rate), RATES[0])


def _paint_tab(sheet: Sheet, box: Rect, title: str, lit: bool) -> None:
    sheet.fill(box, theme.TRIM if lit else theme.PLATE, radius=6)
    style = look.STRONG._replace(colour=theme.INK if lit else theme.TEXT)
    sheet.text(title, box.centre, theme.centred(style))


def _paint_keys(sheet: Sheet, rect: Rect) -> None:
    for box, text in zip(look.rows(rect, len(KEYS), gap=0), KEYS, strict=True):
        sheet.text(text, (box.right, box.centre.y), theme.right(look.BODY._replace(size=17)))
