"""A column of rows with a focus, which scrolls if it has to."""

from collections.abc import Callable, Sequence

from engine.api import Canvas, Colour, Rect, TextStyle, Vec
from ui import theme
from ui.actions import Action
from ui.widgets.rows import Row, Slider, value_box


class Column:
    def __init__(
        self, rows: Callable[[], Sequence[Row]], play: Callable[[str], None], focus: int = 0
    ) -> None:
        self.rows, self._play = rows, play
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

    def act(self, action: Action) -> None:
        if action is Action.CLICK and self.hovered is not None:
            self.focus = self.hovered
        row = self.focused
        if action in (Action.UP, Action.DOWN):
            self._move(1 if action is Action.DOWN else -1)
        elif not (row and row.enabled):
            return
        elif action in (Action.LEFT, Action.RIGHT):
            row.adjust(1 if action is Action.RIGHT else -1)
            self._play("menu_move")
        elif action is Action.SELECT:
            self._play("menu_select")
            row.select()
        elif action is Action.CLICK and self.hovered is not None:
            self._play("menu_select")
            row.click(self._along(self.hovered))

    def point(self, at: Vec, dragging: bool = False) -> None:
        self._mouse, rows = at, self.rows()
        index, hovered = self._index(rows), self.hovered
        if dragging and index in self._boxes and rows and isinstance(rows[index], Slider):
            rows[index].click(self._along(index))
        elif hovered is not None and hovered != index and hovered < len(rows):
            self.focus = hovered
            self._play("menu_move")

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

    def _index(self, rows: Sequence[Row]) -> int:
        return max(0, min(self.focus, len(rows) - 1) + (len(rows) if self.focus < 0 else 0))

    def _move(self, step: int) -> None:
        """Disabled rows are visited too, since their help says why."""
        if rows := self.rows():
            self.focus = (self._index(rows) + step) % len(rows)
            self._play("menu_move")

    def _along(self, index: int) -> float:
        box = value_box(self._boxes[index])
        return (self._mouse.x - box.x) / box.width if self._mouse is not None else 0
