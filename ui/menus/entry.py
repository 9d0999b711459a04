"""Typing one line: on the keyboard, or with a pad or the mouse on a grid of letters."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from engine.api import Canvas, KeyPress, LineEditor, Rect, Vec
from ui import keys, theme
from ui.actions import Action
from ui.menu import HEADER, HINTS, Menu
from ui.widgets.line import draw_line

if TYPE_CHECKING:
    from ui.interface import Interface

SHIFT, SPACE, ERASE, CLEAR, DONE = COMMANDS = ("Shift", "Space", "Erase", "Clear", "Done")
GRID = (*map(tuple, ("1234567890", "abcdefghij", "klmnopqrst", "uvwxyz.:-_")), COMMANDS)
WIDTH, WELL, PITCH = 680, 58, 52  # units


class TextEntry(Menu):
    """`accept` says whether it took the text."""

    needs = (720, 520)

    def __init__(
        self,
        ui: Interface,
        seat: int,
        title: str,
        text: str,
        limit: int,
        accept: Callable[[str], bool],
        secret: bool = False,
    ) -> None:
        super().__init__(ui, seat)
        self._title, self._accept, self._secret = title, accept, secret
        self._line = LineEditor(limit, text)
        self._pad = ui.last_pad  # the other pads' owners must wait
        self._untouched = bool(text)  # the first letter takes the place of what is there
        self._listening = bool(self._pad)  # the key that opened this must not type
        self._capitals = False
        self._row, self._along = 1, 0.05  # the focus; `along` is a share of the grid's width
        self._grid: Rect | None = None
        self._hovering = False

    def key(self, press: KeyPress) -> None:
        self._listening = self._listening or not press.repeat
        if not press.down or (self._pad and press.pad not in (0, self._pad)):
            return
        shortcut = {"PAD0_X": ERASE, "PAD0_Y": SHIFT, "PAD0_START": DONE}.get(press.key)
        if shortcut or (press.key in keys.ENTER and not press.repeat):
            self._use(shortcut or DONE)
        elif press.pad or keys.is_mouse(press.key):
            super().key(press)
        else:
            before = self._line.before, self._line.after
            self._line.key(press.key, press.ctrl)
            self._untouched &= before == (self._line.before, self._line.after)

    def act(self, action: Action) -> None:
        if action is Action.SELECT or (action is Action.CLICK and self._hovering):
            self._use(GRID[self._row][self._column])
            return
        count = len(GRID[self._row])
        if across := (action is Action.RIGHT) - (action is Action.LEFT):
            self._along = ((self._column + across) % count + 0.5) / count
        self._row = (self._row + (action is Action.DOWN) - (action is Action.UP)) % len(GRID)
        self.ui.play("menu_move")

    def text(self, typed: str) -> None:
        if self._listening:
            if self._untouched:
                self._line.replace("")
            self._untouched = False
            self._line.insert(typed)

    def point(self, at: Vec) -> None:
        self._hovering = bool(self._grid and self._grid.contains(at))
        if self._grid and self._hovering:
            self._row = int((at.y - self._grid.y) // PITCH)
            self._along = (at.x - self._grid.x) / self._grid.width

    def draw(self, canvas: Canvas) -> None:
        height = HEADER + WELL + PITCH * len(GRID) + 1.5 * theme.PADDING
        panel = theme.middle(canvas, WIDTH, height + HINTS)._replace(height=height)
        left, inner = panel.x + theme.PADDING, WIDTH - 2 * theme.PADDING
        theme.veil(canvas)
        theme.panel(canvas, panel)
        canvas.text(self._title.upper(), (left, panel.y + HEADER / 2 + 2), theme.TITLE)
        well = Rect(left, panel.y + HEADER, inner, WELL)
        style = theme.HEADING._replace(colour=theme.TRIM) if self._untouched else theme.HEADING
        draw_line(canvas, well, self._line, style, self.ui.seconds, self._secret)
        self._grid = Rect(left, well.bottom + theme.PADDING / 2, inner, PITCH * len(GRID))
        for row, cells in enumerate(GRID):
            width = inner / len(cells)
            for column, cell in enumerate(cells):
                box = Rect(left + column * width, self._grid.y + row * PITCH, width, PITCH).inset(3)
                lit = (row, column) == (self._row, self._column) and (self._pad or self._hovering)
                theme.keycap(canvas, box, self._cased(cell), theme.TRIM if lit else None, 24)
        for_pad = [("A", "Type"), ("X", ERASE), ("Y", SHIFT), ("Start", DONE), ("B", "Cancel")]
        hints = for_pad if self._pad else [("Enter", DONE), ("Esc", "Cancel")]
        self.back_button = theme.hints(canvas, (panel.x, panel.bottom + HINTS * 0.6), hints)

    @property
    def _column(self) -> int:
        return int(self._along * len(GRID[self._row]))

    def _cased(self, cell: str) -> str:
        return cell.upper() if self._capitals and cell not in COMMANDS else cell

    def _use(self, cell: str) -> None:
        self.ui.play("menu_select")
        if cell == DONE:
            if self._accept(self._line.text.strip()):
                self.close()
        elif cell == SHIFT:
            self._capitals = not self._capitals
        elif cell in (ERASE, CLEAR):
            self._untouched = False
            self._line.replace(self._line.text[:-1] if cell == ERASE else "")
        else:
            self.text(" " if cell == SPACE else self._cased(cell))
