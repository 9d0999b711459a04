"""The main menu, over the match that the engine plays behind it."""

from collections.abc import Sequence
from functools import partial

from engine.api import Canvas, ConnectionPhase, Font, Rect, TextStyle
from game.shared.modes import CAPTURE_THE_FLAG
from ui import theme
from ui.interface import Interface
from ui.matches import start_match
from ui.menus.dialogs import confirm
from ui.page import Page
from ui.registry import MenuItem
from ui.rows import Button, Row

QUICK_MAP, QUICK_BOTS = "foundry", 3
LEFT, WIDTH, HEAD, FOOT = 72, 400, 226, 104  # units
PITCH, MIN_PITCH = 56, 40  # units; a mod's items may make the rows scroll
NAME = TextStyle(66, theme.BRIGHT, Font.BOLD)
ITEM = TextStyle(32, theme.TEXT, shadow=True)


class MainMenu(Page):
    min_size = (860, 700)

    def __init__(self, ui: Interface, seat: int, items: Sequence[MenuItem]) -> None:
        super().__init__(ui, seat)
        self._items = items

    def rows(self) -> Sequence[Row]:
        added = [
            Button(item.label, partial(self.host.queue, item.command), help=item.help)
            for item in self._items
        ]
        return [
            Button("Play", self._play, help="Capture the flag, two against two, with bots."),
            *added,
            Button("Settings", lambda: self.ui.open("settings"), help="Controls, video and sound."),
            Button("Quit", self._quit, help="Your settings are saved."),
        ]

    def back(self) -> None:
        """With no match to go back to, this moves the focus to Quit."""
        if self.host.status.phase is ConnectionPhase.IDLE:
            self.row_list.focus = -1
        else:
            super().back()

    def draw(self, canvas: Canvas) -> None:
        height, side = canvas.size.y, LEFT + WIDTH
        canvas.fill(Rect(0, 0, side, height), theme.INK, 0.86)
        canvas.gradient(Rect(side, 0, WIDTH * 0.8, height), theme.INK, (0.86, 0))
        count = len(self.rows())
        pitch = max(MIN_PITCH, min(PITCH, (height - HEAD - FOOT) // count))
        top = max(0, (height - HEAD - FOOT - pitch * count) / 2)
        canvas.image(self.host.media.image("logo"), (LEFT + 66, top + 118), 140)
        canvas.text("GLASS", (LEFT + 154, top + 87), NAME)
        canvas.text("ARENA", (LEFT + 154, top + 149), NAME._replace(colour=theme.TRIM))
        canvas.gradient(Rect(LEFT, top + HEAD - 18, WIDTH + LEFT, 2), theme.TRIM, (0.9, 0))
        rect = Rect(LEFT, top + HEAD, WIDTH, min(pitch * count, height - HEAD - FOOT))
        self.row_list.draw(canvas, rect, ITEM, pitch)
        if row := self.row_list.focused:
            canvas.text(row.help, (LEFT, rect.bottom + 26), theme.SMALL._replace(shadow=True))
        theme.hints(canvas, (LEFT, rect.bottom + 70), self.ui.hints()[:1])

    def _play(self) -> None:
        self.ui.seating.reset(self.ui.last_pad or 1)
        self.ui.set_cvar("sv_public", "0")
        start_match(self.host, self.ui.seating, CAPTURE_THE_FLAG, QUICK_MAP, QUICK_BOTS)

    def _quit(self) -> None:
        leave = partial(self.host.run, "quit")
        confirm(self, "Quit", "This closes Glass Arena.", leave)
