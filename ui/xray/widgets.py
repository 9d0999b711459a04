"""X-ray's buttons, switches and sliders, worked by the mouse or by keys that play does not use.

They are immediate-mode: each call draws a widget and notes where it is, and input goes to the
widgets that were drawn in the last frame.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.api import ZERO, Canvas, KeyPress, Rect, Sheet, Vec, clamp
from ui import theme
from ui.xray import styles

FOCUS_KEYS = {"[": -1, "]": 1}
ADJUST_KEYS = {"-": -1, "=": 1}
KEY_CAP, KNOB = 38, 12  # units


class _Widget(NamedTuple):
    rect: Rect
    press: Callable[[], object]
    key: str = ""  # a shortcut that presses it
    adjust: Callable[[int], object] | None = None  # only a slider has this, and can be dragged
    focusable: bool = False


class SliderRange(NamedTuple):
    low: float
    high: float
    step: float


class Widgets:
    """Draws widgets, and passes keys and clicks to those that it drew last."""

    def __init__(self) -> None:
        self._drawn: list[_Widget] = []
        self._canvas: Canvas | None = None
        self.mouse = ZERO
        self._dragged: _Widget | None = None
        self._focus: int | None = None  # None until one of FOCUS_KEYS is pressed

    def begin(self, canvas: Canvas) -> None:
        """Start a frame, forgetting the last frame's widgets."""
        self._canvas, self._drawn = canvas, []

    def point(self, pixel: Vec) -> Vec:
        """Move the mouse to a pixel of the window. Returns that place in the canvas's units."""
        if self._canvas:
            self.mouse = self._canvas.locate(pixel)
        if self._dragged:
            self._dragged.press()
        return self.mouse

    def key(self, press: KeyPress) -> bool:
        """Returns whether a widget took the key or click."""
        if press.key == "MOUSE1":
            return self._click(press.down)
        if not press.down:
            return False
        focusable = [widget for widget in self._drawn if widget.focusable]
        if own := next((widget for widget in self._drawn if widget.key == press.key), None):
            own.press()
        elif press.key in FOCUS_KEYS and focusable:
            moved = 0 if self._focus is None else self._focus + FOCUS_KEYS[press.key]
            self._focus = moved % len(focusable)
        elif self._focus is None or self._focus >= len(focusable):
            return False
        elif (widget := focusable[self._focus]).adjust and press.key in ADJUST_KEYS:
            widget.adjust(ADJUST_KEYS[press.key])
        elif not widget.adjust and press.key in ("ENTER", *ADJUST_KEYS):
            widget.press()
        else:
            return False
        return True

    def forget_focus(self) -> None:
        self._focus = None

    def clickable(self, rect: Rect, press: Callable[[], object]) -> None:
        """Take clicks in an area that the caller draws. Where areas overlap, the last one wins."""
        self._drawn.append(_Widget(rect, press))

    def shortcut(self, key: str, press: Callable[[], object]) -> None:
        self._drawn.append(_Widget(Rect(0, 0, 0, 0), press, key))

    def button(
        self, rect: Rect, label: str, press: Callable[[], object], lit: bool = False, key: str = ""
    ) -> None:
        """A button with a shortcut `key` shows that key, and is skipped by the focus."""
        canvas = self._add(_Widget(rect, press, key, focusable=not key))
        canvas.kept(_paint_button, rect, label, key, lit, rect.contains(self.mouse))

    def switch(self, rect: Rect, label: str, on: bool, choose: Callable[[bool], object]) -> None:
        canvas = self._add(_Widget(rect, lambda: choose(not on), focusable=True))
        canvas.kept(_paint_switch, rect, label, on)

    def slider(
        self, rect: Rect, limits: SliderRange, value: float, choose: Callable[[float], object]
    ) -> None:
        low, high, step = limits
        track = Rect(rect.x + 14, rect.centre.y - 4, rect.width - 28, 8)

        def snap(wanted: float) -> None:
            choose(clamp(round(wanted / step) * step, low, high))

        def drag() -> None:
            snap(low + (high - low) * (self.mouse.x - track.x) / track.width)

        canvas = self._add(
            _Widget(rect, drag, "", lambda direction: snap(value + direction * step), True)
        )
        canvas.kept(_paint_slider, track, clamp((value - low) / (high - low), 0, 1))

    def _add(self, widget: _Widget) -> Canvas:
        assert self._canvas
        wanted = widget.focusable and self._focus is not None
        if wanted and self._focus == sum(each.focusable for each in self._drawn):
            self._canvas.outline(widget.rect.inset(-4), styles.SELECTED, styles.STROKE, radius=8)
        self._drawn.append(widget)
        return self._canvas

    def _click(self, down: bool) -> bool:
        under = (widget for widget in reversed(self._drawn) if widget.rect.contains(self.mouse))
        widget = next(under, None) if down else None
        self._dragged = widget if widget and widget.adjust else None
        if widget:
            widget.press()
        return widget is not None


def _paint_button(sheet: Sheet, rect: Rect, label: str, key: str, lit: bool, hover: bool) -> None:
    sheet.fill(rect, theme.TRIM if lit else theme.EDGE if hover else theme.PLATE, radius=6)
    if key:
        cap = Rect(rect.x + 5, rect.y + 5, max(KEY_CAP, 14 * len(key)), rect.height - 10)
        sheet.fill(cap, theme.INK, radius=4)
        sheet.text(key, cap.centre, theme.CAP)
        rect = Rect(cap.right, rect.y, rect.right - cap.right, rect.height)
    style = styles.STRONG._replace(colour=theme.INK) if lit else styles.STRONG
    theme.fit(sheet, label, rect.centre, theme.centred(style), rect.width - 10)


def _paint_switch(sheet: Sheet, rect: Rect, label: str, on: bool) -> None:
    pill = Rect(rect.x + 4, rect.centre.y - 14, 56, 28)
    sheet.fill(pill, theme.TRIM if on else theme.PLATE, radius=14)
    style = styles.TAG._replace(colour=theme.INK if on else theme.TEXT, size=18)
    sheet.text("ON" if on else "OFF", pill.centre, style)
    theme.fit(sheet, label, (pill.right + 10, pill.centre.y), styles.BODY, rect.width - 74)


def _paint_slider(sheet: Sheet, track: Rect, share: float) -> None:
    filled = track._replace(width=track.width * share)
    sheet.fill(track, theme.PLATE, radius=4)
    sheet.fill(filled, theme.TRIM)
    sheet.fill(Rect(filled.right, track.centre.y, 0, 0).inset(-KNOB), theme.BRIGHT, radius=KNOB)
