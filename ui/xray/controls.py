"""Buttons and sliders that are worked by mouse, or by keys that no seat plays with.

Drawing one is what makes it live: input goes to those of the last frame.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.api import ZERO, Canvas, KeyPress, Rect, Sheet, Vec, clamp
from ui import theme
from ui.xray import look

FOCUS_KEYS = {"[": -1, "]": 1}
ADJUST_KEYS = {"-": -1, "=": 1}
KEY_CAP, KNOB = 38, 12  # units


class _Spot(NamedTuple):
    rect: Rect
    press: Callable[[], object]
    key: str = ""  # its own
    adjust: Callable[[int], object] | None = None  # a slider's: it is dragged, too
    focusable: bool = False


class Scale(NamedTuple):
    low: float
    high: float
    step: float


class Controls:
    def __init__(self) -> None:
        self._spots: list[_Spot] = []
        self._canvas: Canvas | None = None
        self.mouse = ZERO
        self._dragged: _Spot | None = None
        self._focus: int | None = None  # none shows until a key asks for it

    def begin(self, canvas: Canvas) -> None:
        self._canvas, self._spots = canvas, []

    def point(self, pixel: Vec) -> Vec:
        if self._canvas:
            self.mouse = self._canvas.locate(pixel)
        if self._dragged:
            self._dragged.press()
        return self.mouse

    def key(self, press: KeyPress) -> bool:
        if press.key == "MOUSE1":
            return self._click(press.down)
        if not press.down:
            return False
        focusable = [spot for spot in self._spots if spot.focusable]
        if own := next((spot for spot in self._spots if spot.key == press.key), None):
            own.press()
        elif press.key in FOCUS_KEYS and focusable:
            moved = 0 if self._focus is None else self._focus + FOCUS_KEYS[press.key]
            self._focus = moved % len(focusable)
        elif self._focus is None or self._focus >= len(focusable):
            return False
        elif (spot := focusable[self._focus]).adjust and press.key in ADJUST_KEYS:
            spot.adjust(ADJUST_KEYS[press.key])
        elif not spot.adjust and press.key in ("ENTER", *ADJUST_KEYS):
            spot.press()
        else:
            return False
        return True

    def forget_focus(self) -> None:
        self._focus = None

    def spot(self, rect: Rect, press: Callable[[], object]) -> None:
        """Something else that can be clicked. The last one drawn is on top."""
        self._spots.append(_Spot(rect, press))

    def shortcut(self, key: str, press: Callable[[], object]) -> None:
        self._spots.append(_Spot(Rect(0, 0, 0, 0), press, key))

    def button(
        self, rect: Rect, label: str, press: Callable[[], object], lit: bool = False, key: str = ""
    ) -> None:
        """With a `key`, it shows that key and takes no focus."""
        canvas = self._add(_Spot(rect, press, key, focusable=not key))
        canvas.kept(_paint_button, rect, label, key, lit, rect.contains(self.mouse))

    def switch(self, rect: Rect, label: str, on: bool, choose: Callable[[bool], object]) -> None:
        canvas = self._add(_Spot(rect, lambda: choose(not on), focusable=True))
        canvas.kept(_paint_switch, rect, label, on)

    def slider(
        self, rect: Rect, scale: Scale, value: float, choose: Callable[[float], object]
    ) -> None:
        low, high, step = scale
        track = Rect(rect.x + 14, rect.centre.y - 4, rect.width - 28, 8)

        def settle(wish: float) -> None:
            choose(clamp(round(wish / step) * step, low, high))

        def drag() -> None:
            settle(low + (high - low) * (self.mouse.x - track.x) / track.width)

        canvas = self._add(_Spot(rect, drag, "", lambda way: settle(value + way * step), True))
        canvas.kept(_paint_slider, track, clamp((value - low) / (high - low), 0, 1))

    def _add(self, spot: _Spot) -> Canvas:
        assert self._canvas
        wanted = spot.focusable and self._focus is not None
        if wanted and self._focus == sum(each.focusable for each in self._spots):
            self._canvas.outline(spot.rect.inset(-4), look.CHOSEN, look.STROKE, radius=8)
        self._spots.append(spot)
        return self._canvas

    def _click(self, down: bool) -> bool:
        under = (spot for spot in reversed(self._spots) if spot.rect.contains(self.mouse))
        spot = next(under, None) if down else None
        self._dragged = spot if spot and spot.adjust else None
        if spot:
            spot.press()
        return spot is not None


def _paint_button(sheet: Sheet, rect: Rect, label: str, key: str, lit: bool, hover: bool) -> None:
    sheet.fill(rect, theme.TRIM if lit else theme.EDGE if hover else theme.PLATE, radius=6)
    if key:
        cap = Rect(rect.x + 5, rect.y + 5, max(KEY_CAP, 14 * len(key)), rect.height - 10)
        sheet.fill(cap, theme.INK, radius=4)
        sheet.text(key, cap.centre, theme.CAP)
        rect = Rect(cap.right, rect.y, rect.right - cap.right, rect.height)
    style = look.STRONG._replace(colour=theme.INK) if lit else look.STRONG
    theme.fit(sheet, label, rect.centre, theme.centred(style), rect.width - 10)


def _paint_switch(sheet: Sheet, rect: Rect, label: str, on: bool) -> None:
    pill = Rect(rect.x + 4, rect.centre.y - 14, 56, 28)
    sheet.fill(pill, theme.TRIM if on else theme.PLATE, radius=14)
    style = look.TAG._replace(colour=theme.INK if on else theme.TEXT, size=18)
    sheet.text("ON" if on else "OFF", pill.centre, style)
    theme.fit(sheet, label, (pill.right + 10, pill.centre.y), look.BODY, rect.width - 74)


def _paint_slider(sheet: Sheet, track: Rect, share: float) -> None:
    filled = track._replace(width=track.width * share)
    sheet.fill(track, theme.PLATE, radius=4)
    sheet.fill(filled, theme.TRIM)
    sheet.fill(Rect(filled.right, track.centre.y, 0, 0).inset(-KNOB), theme.BRIGHT, radius=KNOB)
