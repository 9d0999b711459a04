"""X-ray's buttons, switches and sliders, worked by the mouse, by keys or by a pad.

They are immediate-mode: each call draws a widget and notes where it is, and input goes to the
widgets that were drawn in the last frame.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine.api import ZERO, Canvas, Colour, KeyPress, Rect, Sheet, Vec, clamp, theme
from engine.api.xray.link import Slider
from ui.xray import layout, styles

FOCUS_KEYS = {"[": -1, "]": 1}
ADJUST_KEYS = {"-": -1, "=": 1}
KEY_CAP, KNOB = 36, 11  # units
PAD_KEYS = {  # the key that each of a pad's buttons stands for
    "PAD0_LEFTTRIGGER": "LEFTARROW",
    "PAD0_RIGHTTRIGGER": "RIGHTARROW",
    "PAD0_STICK_LEFT": "PGUP",
    "PAD0_STICK_RIGHT": "PGDN",
    "PAD0_X": "F5",
    "PAD0_Y": "F7",
    "PAD0_BACK": "F4",
    "PAD0_RIGHTSHOULDER": "F3",
    "PAD0_DPAD_UP": "[",
    "PAD0_DPAD_DOWN": "]",
    "PAD0_DPAD_LEFT": "-",
    "PAD0_DPAD_RIGHT": "=",
    "PAD0_A": "ENTER",
    # These two have shortcuts of their own:
    "PAD0_B": "PAD0_B",
    "PAD0_LEFTSHOULDER": "PAD0_LEFTSHOULDER",
}
PAD_CAPS = {  # what a button that has a shortcut key shows while a pad is in use
    "LEFTARROW": "LT",
    "RIGHTARROW": "RT",
    "F3": "RB",
    "F4": "Back",
    "F5": "X",
    "F7": "Y",
    "F8": "B",
    "ESCAPE": "B",
}
ARROW_CAPS = {"LEFTARROW": -1, "RIGHTARROW": 1}


class _Widget(NamedTuple):
    rect: Rect
    press: Callable[[], object]
    key: str = ""  # a shortcut that presses it
    adjust: Callable[[int], object] | None = None  # a slider's or a choice's
    focusable: bool = False
    draggable: bool = False  # it is pressed again as the mouse moves with its button held


class Widgets:
    """Draws widgets, and passes keys and clicks to those that it drew last."""

    def __init__(self) -> None:
        self._drawn: list[_Widget] = []
        self._canvas: Canvas | None = None
        self.mouse = ZERO
        self._pad = False
        self._dragged: _Widget | None = None
        self._focus: int | None = None  # None until one of FOCUS_KEYS is pressed

    def begin(self, canvas: Canvas, pad: bool = False) -> None:
        """Start a frame, forgetting the last frame's widgets. With `pad`, buttons show a pad's."""
        self._canvas = canvas
        self._drawn = []
        self._pad = pad

    @property
    def dragging(self) -> bool:
        return self._dragged is not None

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
        own = next((widget for widget in self._drawn if widget.key == press.key), None)
        if own and not (press.key == "ENTER" and self._focus in range(len(focusable))):
            own.press()
        elif press.key in FOCUS_KEYS and focusable:
            moved = 0 if self._focus is None else self._focus + FOCUS_KEYS[press.key]
            self._focus = moved % len(focusable)
        elif self._focus is None or self._focus >= len(focusable):
            return False
        elif (widget := focusable[self._focus]).adjust and press.key in ADJUST_KEYS:
            widget.adjust(ADJUST_KEYS[press.key])
        elif not widget.draggable and press.key in ("ENTER", *ADJUST_KEYS):
            widget.press()
        else:
            return False
        return True

    def forget_focus(self) -> None:
        self._focus = None

    def clickable(self, rect: Rect, press: Callable[[], object], draggable: bool = False) -> None:
        """Take clicks in an area that the caller draws. Where areas overlap, the last one wins."""
        self._drawn.append(_Widget(rect, press, draggable=draggable))

    def shortcut(self, key: str, press: Callable[[], object]) -> None:
        self._drawn.append(_Widget(Rect(0, 0, 0, 0), press, key))

    def button(
        self, rect: Rect, label: str, press: Callable[[], object], lit: bool = False, key: str = ""
    ) -> None:
        """A button with a shortcut `key` shows that key, and is skipped by the focus."""
        canvas = self._add(_Widget(rect, press, key, focusable=not key))
        cap = PAD_CAPS.get(key, "") if self._pad else "Esc" if key == "ESCAPE" else key
        shown = "" if cap in ARROW_CAPS else cap
        canvas.kept(_paint_button, rect, label, shown, lit, rect.contains(self.mouse))
        if cap in ARROW_CAPS:
            theme.arrow(canvas, rect.centre, (ARROW_CAPS[cap], 0), theme.BRIGHT, 10)

    def suggestion(
        self, rect: Rect, label: str, press: Callable[[], object], bright: bool, paused: bool
    ) -> None:
        """A button that Enter presses, unless another widget has the focus.

        A pad's A is the player's until time is stopped, so until then it shows B as well.
        """
        canvas = self._add(_Widget(rect, press, "ENTER"))
        cap = ("A" if paused else "B, A") if self._pad else "Enter"
        canvas.kept(
            _paint_button, rect, label, cap, bright, rect.contains(self.mouse), styles.AMBER
        )

    def buttons(
        self, rect: Rect, presses: Mapping[str, Callable[[], object]], gap: float = layout.GAP
    ) -> None:
        """A row of buttons, by their labels."""
        for box, label in zip(layout.columns(rect, len(presses), gap), presses, strict=True):
            self.button(box, label, presses[label])

    def choice(
        self,
        rect: Rect,
        label: str,
        options: Sequence[str],
        chosen: str,
        choose: Callable[[str], object],
        name: str = "",
    ) -> None:
        """A button that goes through some options in turn. It shows `name`, or else `chosen`."""
        index = options.index(chosen) if chosen in options else -1

        def turn(direction: int) -> None:
            choose(options[(index + direction) % len(options)])

        canvas = self._add(_Widget(rect, lambda: turn(1), "", turn, focusable=True))
        text = f"{label}: ^5{name or chosen}"
        canvas.kept(_paint_button, rect, text, "", False, rect.contains(self.mouse))

    def switch(self, rect: Rect, label: str, on: bool, choose: Callable[[bool], object]) -> None:
        canvas = self._add(_Widget(rect, lambda: choose(not on), focusable=True))
        canvas.kept(_paint_switch, rect, label, on)

    def slider(
        self, rect: Rect, limits: Slider, value: float, choose: Callable[[float], object]
    ) -> None:
        low, high, step = limits[:3]
        track = Rect(rect.x + 14, rect.centre.y - 4, rect.width - 28, 8)

        def snap(wanted: float) -> None:
            choose(clamp(round(wanted / step) * step, low, high))

        def drag() -> None:
            snap(low + (high - low) * (self.mouse.x - track.x) / track.width)

        widget = _Widget(rect, drag, "", lambda way: snap(value + way * step), True, True)
        canvas = self._add(widget)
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
        self._dragged = widget if widget and widget.draggable else None
        if widget:
            widget.press()
        return widget is not None


def _paint_button(
    sheet: Sheet,
    rect: Rect,
    label: str,
    key: str,
    lit: bool,
    hover: bool,
    light: Colour = theme.TRIM,
) -> None:
    sheet.fill(rect, light if lit else theme.EDGE if hover else theme.PLATE, radius=6)
    if key:
        width = max(KEY_CAP, sheet.measure(key, theme.CAP) + 10) if label else rect.width - 8
        cap = Rect(rect.x + 4, rect.y + 4, width, rect.height - 8)
        sheet.fill(cap, theme.INK, radius=4)
        sheet.text(key, cap.centre, theme.CAP)
        rect = Rect(cap.right, rect.y, rect.right - cap.right, rect.height)
    style = styles.STRONG._replace(size=20, colour=theme.INK if lit else theme.BRIGHT)
    if label:
        theme.fit(sheet, label, rect.centre, theme.centred(style), rect.width - 8)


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
