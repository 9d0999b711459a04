"""The rows that menus are made of, and the list that shows them.

A row keeps no state: a menu makes new rows from its own state whenever they are needed.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar, overload

from engine.api import Canvas, Colour, Font, Rect, TextStyle, Vec, clamp, theme
from ui.keys import MenuAction

V = TypeVar("V")

INDENT = 18  # units
ARROW_ROOM = 26
VALUE_SHARE = 0.54  # of a row's width
TRACK_SHARE = 0.72  # of a value's box; a slider's figure has the rest
TRACK_MARGIN = 0.1  # of the box, left of the track, where a click still counts


def value_box(rect: Rect) -> Rect:
    """The right-hand part of a row, which shows its value."""
    width = rect.width * VALUE_SHARE
    return Rect(rect.right - width - INDENT / 2, rect.y, width, rect.height)


@dataclass
class Row:
    """A label, and the `help` that shows while it has the focus."""

    label: str
    _: KW_ONLY
    help: str = ""
    enabled: bool = True
    colour: Colour | None = None  # of its value

    def select(self) -> None:
        pass

    def adjust(self, step: int) -> None:
        pass

    def click(self, across: float) -> None:
        """`across` is the mouse's place in the value's box: 0 at its left, 1 at its right."""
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
        """Draw the value in `box`. Returns the width that it took, which the label must leave."""
        return 0


@dataclass
class Button(Row):
    """A row that calls `act` when it is selected. It may show a `value` beside its label."""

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
    """A row that steps through `options`, which maps each value to its label."""

    options: Mapping[V, str]
    value: V
    choose: Callable[[V], object]

    def select(self) -> None:
        self.adjust(1)

    def adjust(self, step: int) -> None:
        if values := list(self.options):
            index = values.index(self.value) + step if self.value in values else 0
            self.choose(values[index % len(values)])

    def click(self, across: float) -> None:
        self.adjust(-1 if 0 <= across < 1 / 3 else 1)

    def draw_value(self, canvas: Canvas, box: Rect, style: TextStyle, focused: bool) -> float:
        text = self.options.get(self.value, str(self.value))
        theme.fit(canvas, text, box.centre, theme.centred(style), box.width - 2 * ARROW_ROOM)
        colour = theme.BRIGHT if focused else theme.EDGE
        for x, direction in ((box.x + ARROW_ROOM / 2, -1), (box.right - ARROW_ROOM / 2, 1)):
            theme.arrow(canvas, (x, box.centre.y), (direction, 0), colour)
        return box.width


@dataclass
class Slider(Row):
    """A row that sets a number within `limits`, and shows it as a percentage."""

    limits: tuple[float, float]
    step: float
    value: float
    choose: Callable[[float], object]

    def adjust(self, step: int) -> None:
        self._set(self.value + step * self.step)

    def click(self, across: float) -> None:
        low, high = self.limits
        if across > -TRACK_MARGIN:
            self._set(low + (high - low) * across / TRACK_SHARE)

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


class ListedRows(Sequence[Row]):
    """A row for each of any number of things, between fixed rows. Each is made only when it is
    asked for, so a frame's work does not grow with the list."""

    def __init__(
        self,
        count: int,
        make: Callable[[int], Row],
        before: Sequence[Row] = (),
        after: Sequence[Row] = (),
    ) -> None:
        self._count = count
        self._make = make
        self._before = before
        self._after = after

    def __len__(self) -> int:
        return len(self._before) + self._count + len(self._after)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> list[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | list[Row]:
        places = range(len(self))
        if isinstance(index, slice):
            return [self[each] for each in places[index]]
        listed = places[index] - len(self._before)
        if listed < 0:
            return self._before[listed]
        return self._make(listed) if listed < self._count else self._after[listed - self._count]


class RowList:
    """A column of rows, one of which has the focus. It scrolls if they do not all fit."""

    def __init__(
        self, rows: Callable[[], Sequence[Row]], play_sound: Callable[[str], None], focus: int = 0
    ) -> None:
        self.rows = rows
        self._play_sound = play_sound
        self.focus = focus  # a negative one counts from the end
        self._top = 0  # the first row on show
        self._boxes: dict[int, Rect] = {}  # where rows were last drawn
        self._mouse: Vec | None = None

    @property
    def focused(self) -> Row | None:
        rows = self.rows()
        return rows[self._index(rows)] if rows else None

    @property
    def hovered(self) -> int | None:
        mouse = self._mouse
        under = (i for i, box in self._boxes.items() if mouse is not None and box.contains(mouse))
        return next(under, None)

    def act(self, action: MenuAction) -> None:
        if action is MenuAction.CLICK and self.hovered is not None:
            self.focus = self.hovered
        row = self.focused
        if action in (MenuAction.UP, MenuAction.DOWN):
            self._move(1 if action is MenuAction.DOWN else -1)
        elif not (row and row.enabled):
            return
        elif action in (MenuAction.LEFT, MenuAction.RIGHT):
            row.adjust(1 if action is MenuAction.RIGHT else -1)
            self._play_sound("menu_move")
        elif action is MenuAction.SELECT:
            self._play_sound("menu_select")
            row.select()
        elif action is MenuAction.CLICK and self.hovered is not None:
            self._play_sound("menu_select")
            row.click(self._share_across(self.hovered))

    def mouse_moved(self, at: Vec, dragging: bool = False) -> None:
        self._mouse = at
        rows = self.rows()
        index, hovered = self._index(rows), self.hovered
        if dragging and index in self._boxes and rows and isinstance(rows[index], Slider):
            rows[index].click(self._share_across(index))
        elif hovered is not None and hovered != index and hovered < len(rows):
            self.focus = hovered
            self._play_sound("menu_move")

    def draw(
        self,
        canvas: Canvas,
        rect: Rect,
        style: TextStyle = theme.LABEL,
        pitch: float = theme.ROW,
        trim: Colour = theme.TRIM,
    ) -> None:
        rows, room = self.rows(), max(1, int((rect.height + 1) // pitch))
        index = self._index(rows)
        self._top = max(0, index - room + 1, min(self._top, index, len(rows) - room))
        self._boxes = {}
        for place, row in enumerate(rows[self._top : self._top + room]):
            box = Rect(rect.x, rect.y + place * pitch, rect.width, pitch)
            self._boxes[self._top + place] = box
            if focused := self._top + place == index:
                lit = trim if row.enabled else theme.EDGE
                theme.highlight(canvas, box._replace(y=box.y + 2, height=pitch - 4), lit)
            row.draw(canvas, box, style, focused)
        if len(rows) > room:
            track, share = Rect(rect.right + 8, rect.y, 4, room * pitch), room * pitch / len(rows)
            canvas.fill(track, theme.PLATE)
            canvas.fill(track._replace(y=rect.y + self._top * share, height=room * share), trim)

    def draw_across(self, canvas: Canvas, rect: Rect, style: TextStyle) -> None:
        """Draw a few rows side by side, as buttons that have no values."""
        rows = self.rows()
        width = rect.width / len(rows)
        for index, row in enumerate(rows):
            box = self._boxes[index] = rect._replace(x=rect.x + index * width, width=width - 8)
            canvas.fill(box, theme.PLATE, 0.5)
            if focused := index == self._index(rows):
                theme.highlight(canvas, box, theme.TRIM if row.enabled else theme.EDGE)
            row.draw(canvas, box, style, focused)

    def _index(self, rows: Sequence[Row]) -> int:
        return max(0, min(self.focus, len(rows) - 1) + (len(rows) if self.focus < 0 else 0))

    def _move(self, step: int) -> None:
        """Move the focus. It stops on disabled rows too, as their help says why they are."""
        if rows := self.rows():
            self.focus = (self._index(rows) + step) % len(rows)
            self._play_sound("menu_move")

    def _share_across(self, index: int) -> float:
        """The mouse's place in a row's value box: 0 at its left, 1 at its right."""
        box = value_box(self._boxes[index])
        return (self._mouse.x - box.x) / box.width if self._mouse is not None else 0
