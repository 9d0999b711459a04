"""What a menu is, and the usual kind: a titled panel of rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.api import Canvas, KeyPress, Rect, Vec
from ui import theme
from ui.actions import Action, action_of
from ui.widgets.column import Column
from ui.widgets.rows import Row

if TYPE_CHECKING:
    from ui.interface import Interface

HEADER, FOOTER, HINTS = 84, 58, 54  # units
MARGIN = 16


class Menu:
    pauses = True  # it sets `cl_paused`
    takes_pads = True  # else they play on
    takes_function_keys = False  # which otherwise keep their binds
    needs = (720, 440)  # units: a large ui_scale leaves it at least this

    def __init__(self, ui: Interface, seat: int) -> None:
        self.ui, self.host, self.seat = ui, ui.host, seat
        self.back_button: Rect | None = None  # a click here is ESC

    def key(self, press: KeyPress) -> None:
        action = action_of(press)
        if action is Action.BACK:
            self.back()
        elif action:
            self.act(action)

    def act(self, action: Action) -> None:
        pass

    def text(self, typed: str) -> None:
        pass

    def point(self, at: Vec) -> None:
        pass

    def back(self) -> None:
        self.ui.play("menu_back")
        self.close()

    def close(self) -> None:
        self.ui.close(self)

    def closed(self) -> None:
        """It has left the stack, by any route."""

    def think(self, seconds: float) -> None:
        """Called for every menu on the stack. Only the top one is drawn, and given input."""

    def draw(self, canvas: Canvas) -> None:
        pass


class Page(Menu):
    """A subclass gives `title` and `rows`. It may fill a space above the rows, or beside them."""

    title = ""
    width = 680  # units, as are the next two
    above = 0.0
    beside = 0.0

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self.column = Column(self.rows, ui.play)

    def rows(self) -> Sequence[Row]:
        return ()

    def subtitle(self) -> str:
        return ""

    def hints(self) -> list[tuple[str, str]]:
        return self.ui.hints()

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        pass

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        pass

    def act(self, action: Action) -> None:
        self.column.act(action)

    def point(self, at: Vec) -> None:
        self.column.point(at, dragging=(0, "MOUSE1") in self.ui.held)

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        footer = FOOTER if any(row.help for row in rows) else theme.PADDING
        frame = HEADER + self.above + footer
        room = (canvas.size.y - frame - HINTS - 2 * MARGIN) // theme.ROW
        height = min(len(rows), room) * theme.ROW
        panel = theme.middle(canvas, self.width + self.beside, frame + height + HINTS)
        panel = panel._replace(height=frame + height)
        left, inner = panel.x + theme.PADDING, panel.width - 2 * theme.PADDING
        theme.veil(canvas)
        theme.panel(canvas, panel)
        self._draw_header(canvas, Rect(left, panel.y + 4, inner, HEADER - 4))
        self.draw_above(canvas, Rect(left, panel.y + HEADER, inner, self.above))
        body = Rect(left, panel.y + HEADER + self.above, inner - self.beside, height)
        self.column.draw(canvas, body)
        aside = body._replace(x=body.right + theme.PADDING, width=self.beside - theme.PADDING)
        self.draw_beside(canvas, aside)
        if footer == FOOTER and (row := self.column.focused):
            canvas.fill(Rect(left, body.bottom + 8, inner, 1), theme.EDGE, 0.6)
            theme.fit(canvas, row.help, (left, body.bottom + FOOTER * 0.56), theme.SMALL, inner)
        self.back_button = theme.hints(canvas, (panel.x, panel.bottom + HINTS * 0.6), self.hints())

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        subtitle, y = self.subtitle(), rect.centre.y
        room = rect.width * (0.6 if subtitle else 1)
        theme.fit(canvas, self.title.upper(), (rect.x, y), theme.TITLE, room)
        theme.fit(canvas, subtitle, (rect.right, y), theme.right(theme.LABEL), rect.width * 0.38)
