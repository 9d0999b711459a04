"""The main menu, over the match that the engine plays behind it."""

from collections.abc import Sequence
from functools import partial

from engine.api import Canvas, Font, KeyPress, Rect, TextStyle, Vec, theme
from ui import keys
from ui.interface import Interface
from ui.page import Page, confirm_row
from ui.registry import MenuItem
from ui.rows import Button, Row
from ui.solo.career import Career

TRAINING_KEYS = ("t", "PAD0_Y")  # while a new player is being offered the training room
LEFT, WIDTH, HEAD, FOOT = 72, 400, 226, 104  # units
PITCH, MIN_PITCH = 56, 40  # units; a mod's items may make the rows scroll
NAME = TextStyle(66, theme.BRIGHT, Font.BOLD)
ITEM = TextStyle(32, theme.TEXT, shadow=True)


class MainMenu(Page):
    min_size = (860, 700)

    def __init__(self, ui: Interface, seat: int, items: Sequence[MenuItem]) -> None:
        super().__init__(ui, seat)
        self._items = items
        self._career = ui.overlay(Career)
        self._offer: Rect | None = None  # where the offer of training was last drawn
        self._over_offer = False

    def rows(self) -> list[Row]:
        queue = self.host.queue
        added = [Button(it.label, partial(queue, it.command), help=it.help) for it in self._items]
        quit = partial(self.host.run, "quit")
        return [
            self.link("Play", "play", "The ladder, survival, or any match."),
            *added,
            self.link("Settings", "settings", "Controls, video and sound."),
            confirm_row(self, "Quit", "This closes Glass Arena.", quit, "Your settings are saved."),
        ]

    def key(self, press: KeyPress) -> None:
        clicked = press.key == "MOUSE1" and self._over_offer
        if press.down and (clicked or press.key in TRAINING_KEYS) and self._career.is_new:
            self.ui.run("training")
        else:
            super().key(press)

    def mouse_moved(self, at: Vec) -> None:
        super().mouse_moved(at)
        self._over_offer = bool(self._offer and self._offer.contains(at))

    def back(self) -> None:
        """With no match to go back to, this moves the focus to Quit."""
        if self.ui.seating.in_match:
            super().back()
        else:
            self.row_list.focus = -1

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
        key = "Y" if self.ui.last_pad else keys.label(self.host, TRAINING_KEYS[0])
        offer = [(key, "^3New here? Train for two minutes")] * self._career.is_new
        last = theme.hints(canvas, (LEFT, rect.bottom + 70), [self.ui.hints()[0], *offer])
        self._offer = last.inset(-6) if offer else None
        if self._offer and self._over_offer:
            canvas.outline(self._offer, theme.GOLD, 2, radius=theme.RADIUS)
