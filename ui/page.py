"""The usual kind of menu, a panel with a title and a list of rows, and the dialogs built on it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice

from engine.api import Canvas, Rect, Vec, theme
from ui.interface import Interface, Menu
from ui.keys import MenuAction
from ui.rows import Button, Row, RowList

HEADER, FOOTER, HINTS = 84, 58, 54  # units
MARGIN = 16
HELP_SOUGHT = 30  # rows. If none of the first so many has help, there is no room left for any.


class Page(Menu):
    """A menu that is a panel of rows. A subclass gives `title` and `rows`."""

    title = ""  # its heading
    width = 680  # units, of the panel
    space_above = 0.0  # units that are left for `draw_above`
    space_beside = 0.0  # units that are left for `draw_beside`
    _pitch: float = theme.ROW  # of the rows
    _row_style = theme.LABEL

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self.row_list = RowList(self.rows, ui.play_sound)

    def rows(self) -> Sequence[Row]:
        """Called whenever the rows are needed, so that they always show the present state."""
        return ()

    def subtitle(self) -> str:
        return ""

    def hints(self) -> list[tuple[str, str]]:
        """The (key, meaning) pairs under the panel. The last is also the back button."""
        return self.ui.hints()

    def link(
        self, label: str, menu: str, help: str = "", value: str = "", enabled: bool = True
    ) -> Row:
        """A row that opens another registered menu, for this one's seat."""
        open_it = partial(self.ui.open, menu, self.seat)
        return Button(label, open_it, value, help=help, enabled=enabled)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        """Draw anything in `rect`, which is between the title and the rows."""

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        """Draw anything in `rect`, which is to the right of the rows."""

    def act(self, action: MenuAction) -> None:
        self.row_list.act(action)

    def mouse_moved(self, at: Vec) -> None:
        self.row_list.mouse_moved(at, dragging=(0, "MOUSE1") in self.ui.held)

    def draw(self, canvas: Canvas) -> None:
        rows = self.rows()
        footer = FOOTER if any(row.help for row in islice(rows, HELP_SOUGHT)) else theme.PADDING
        frame = HEADER + self.space_above + footer
        room = (canvas.size.y - frame - HINTS - 2 * MARGIN) // self._pitch
        height = min(len(rows), room) * self._pitch
        panel = theme.middle(canvas, self.width + self.space_beside, frame + height + HINTS)
        panel = panel._replace(height=frame + height)
        left, inner = panel.x + theme.PADDING, panel.width - 2 * theme.PADDING
        theme.dim_screen(canvas)
        theme.panel(canvas, panel)
        self._draw_header(canvas, Rect(left, panel.y + 4, inner, HEADER - 4))
        self.draw_above(canvas, Rect(left, panel.y + HEADER, inner, self.space_above))
        body = Rect(left, panel.y + HEADER + self.space_above, inner - self.space_beside, height)
        self.row_list.draw(canvas, body, self._row_style, self._pitch)
        aside = body._replace(x=body.right + theme.PADDING, width=self.space_beside - theme.PADDING)
        self.draw_beside(canvas, aside)
        if footer == FOOTER and (row := self.row_list.focused):
            canvas.fill(Rect(left, body.bottom + 8, inner, 1), theme.EDGE, 0.6)
            theme.fit(canvas, row.help, (left, body.bottom + FOOTER * 0.56), theme.SMALL, inner)
        self.back_button = theme.hints(canvas, (panel.x, panel.bottom + HINTS * 0.6), self.hints())

    def _draw_header(self, canvas: Canvas, rect: Rect) -> None:
        subtitle = self.subtitle()
        y = rect.centre.y
        room = rect.width * (0.6 if subtitle else 1)
        theme.fit(canvas, self.title.upper(), (rect.x, y), theme.TITLE, room)
        theme.fit(canvas, subtitle, (rect.right, y), theme.right(theme.LABEL), rect.width * 0.38)


LINE = 34  # units, of a dialog's text
MAX_LINES = 6


class MessageDialog(Page):
    def __init__(self, ui: Interface, seat: int, title: str, text: str) -> None:
        super().__init__(ui, seat)
        self.title = title
        self.message = text[:1].upper() + text[1:]
        self._lines: list[str] = []

    def rows(self) -> list[Row]:
        return [Button("OK", self.close)]

    def draw(self, canvas: Canvas) -> None:
        width = self.width - 2 * theme.PADDING
        self._lines = canvas.wrap(self.message, theme.LABEL, width)[:MAX_LINES]
        self.space_above = (len(self._lines) + 0.5) * LINE
        super().draw(canvas)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        for index, line in enumerate(self._lines):
            canvas.text(line, (rect.x, rect.y + (index + 0.3) * LINE), theme.LABEL)


class ConfirmDialog(MessageDialog):
    """Asks the seat of `menu`, and calls `act` if they confirm. The focus starts on Cancel."""

    def __init__(self, menu: Menu, verb: str, text: str, act: Callable[[], object]) -> None:
        super().__init__(menu.ui, menu.seat, f"{verb}?", text)
        self._verb = verb
        self._act = act

    def rows(self) -> list[Row]:
        return [Button("Cancel", self.close), Button(self._verb, self._confirm)]

    def _confirm(self) -> None:
        self.close()
        self._act()


def confirm_row(menu: Menu, verb: str, text: str, act: Callable[[], object], help: str = "") -> Row:
    """A row that is labelled with a verb, and that asks before it acts."""
    return Button(verb, lambda: menu.ui.push(ConfirmDialog(menu, verb, text, act)), help=help)
