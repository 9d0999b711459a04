"""The widgets. Each is one row, made afresh from the state that it shows, and keeps none."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from engine.api import Canvas, Colour, Font, Rect, TextStyle, clamp
from ui import theme

V = TypeVar("V")

INDENT = 18  # units
ARROW_ROOM = 26
VALUE_SHARE = 0.54  # of a row's width
TRACK_SHARE = 0.72  # of a value's box; a slider's figure has the rest
TRACK_MARGIN = 0.1  # of the box, left of the track, where a click still counts


def value_box(rect: Rect) -> Rect:
    width = rect.width * VALUE_SHARE
    return Rect(rect.right - width - INDENT / 2, rect.y, width, rect.height)


@dataclass
class Row:
    label: str
    _: KW_ONLY
    help: str = ""
    enabled: bool = True
    colour: Colour | None = None  # of its value

    def select(self) -> None:
        pass

    def adjust(self, step: int) -> None:
        pass

    def click(self, along: float) -> None:
        """`along` is the mouse's place in the value's box: 0 at its left, 1 at its right."""
        self.select()

    def draw(self, canvas: Canvas, rect: Rect, style: TextStyle, focused: bool) -> None:
        if not self.enabled:
            style = style._replace(colour=theme.DISABLED)
        elif focused:
            style = style._replace(colour=theme.BRIGHT, font=Font.BOLD)
        accent = (self.colour or theme.TRIM) if self.enabled else theme.DISABLED
        value = style._replace(colour=accent, font=Font.BOLD)
        taken = self.draw_value(canvas, value_box(rect), value, focused)
        room = rect.width - 2 * INDENT - taken
        theme.fit(canvas, self.label, (rect.x + INDENT, rect.centre.y), style, room)

    def draw_value(self, canvas: Canvas, box: Rect, style: TextStyle, focused: bool) -> float:
        """Returns the width that it took."""
        return 0


@dataclass
class Button(Row):
    act: Callable[[], object]
    value: str = ""

    def select(self) -> None:
        self.act()

    def draw_value(self, canvas: Canvas, box: Rect, style: TextStyle, focused: bool) -> float:
        if not self.value:
            return 0
        theme.fit(canvas, self.value, box.centre, theme.centred(style), box.width)
        return box.width


@dataclass
class Choice(Row, Generic[V]):
    options: Mapping[V, str]
    value: V
    choose: Callable[[V], object]

    def select(self) -> None:
        self.adjust(1)

    def adjust(self, step: int) -> None:
        if values := list(self.options):
            index = values.index(self.value) + step if self.value in values else 0
            self.choose(values[index % len(values)])

    def click(self, along: float) -> None:
        self.adjust(-1 if 0 <= along < 1 / 3 else 1)

    def draw_value(self, canvas: Canvas, box: Rect, style: TextStyle, focused: bool) -> float:
        text = self.options.get(self.value, str(self.value))
        theme.fit(canvas, text, box.centre, theme.centred(style), box.width - 2 * ARROW_ROOM)
        colour = theme.BRIGHT if focused else theme.EDGE
        for x, way in ((box.x + ARROW_ROOM / 2, -1), (box.right - ARROW_ROOM / 2, 1)):
            theme.arrow(canvas, (x, box.centre.y), (way, 0), colour)
        return box.width


@dataclass
class Slider(Row):
    limits: tuple[float, float]
    step: float
    value: float
    choose: Callable[[float], object]

    def adjust(self, step: int) -> None:
        self._set(self.value + step * self.step)

    def click(self, along: float) -> None:
        low, high = self.limits
        if along > -TRACK_MARGIN:
            self._set(low + (high - low) * along / TRACK_SHARE)

    def draw_value(self, canvas: Canvas, box: Rect, style: TextStyle, focused: bool) -> float:
        (low, high), y = self.limits, box.centre.y
        track = Rect(box.x, y - 3, box.width * TRACK_SHARE, 6)
        filled = track._replace(width=track.width * clamp((self.value - low) / (high - low), 0, 1))
        canvas.fill(track, theme.PLATE, radius=3)
        canvas.fill(filled, style.colour, radius=3)
        canvas.circle((filled.right, y), 10, theme.BRIGHT if focused else style.colour)
        canvas.text(f"{self.value:.0%}", (box.right - 4, y), theme.right(style))
        return box.width

    def _set(self, value: float) -> None:
        self.choose(clamp(round(value / self.step) * self.step, *self.limits))
