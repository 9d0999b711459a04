"""Saying something, and asking whether to go on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from engine.api import Canvas, Rect
from ui import theme
from ui.menu import Page
from ui.widgets.rows import Button, Row

if TYPE_CHECKING:
    from ui.interface import Interface

LINE = 34  # units
MAX_LINES = 6


class Message(Page):
    def __init__(self, ui: Interface, seat: int, title: str, text: str) -> None:
        super().__init__(ui, seat)
        self.title, self.message = title, text[:1].upper() + text[1:]
        self._lines: list[str] = []

    def rows(self) -> Sequence[Row]:
        return [Button("OK", self.close)]

    def draw(self, canvas: Canvas) -> None:
        width = self.width - 2 * theme.PADDING
        self._lines = canvas.wrap(self.message, theme.LABEL, width)[:MAX_LINES]
        self.above = (len(self._lines) + 0.5) * LINE
        super().draw(canvas)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        for index, line in enumerate(self._lines):
            canvas.text(line, (rect.x, rect.y + (index + 0.3) * LINE), theme.LABEL)


class Confirm(Message):
    """The harmless answer has the focus."""

    def __init__(
        self, ui: Interface, seat: int, verb: str, text: str, act: Callable[[], object]
    ) -> None:
        super().__init__(ui, seat, f"{verb}?", text)
        self._verb, self._act = verb, act

    def rows(self) -> Sequence[Row]:
        return [Button("Cancel", self.close), Button(self._verb, self._agree)]

    def _agree(self) -> None:
        self.close()
        self._act()
