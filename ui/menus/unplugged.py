"""The pause that waits for a pad to come back."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.api import closed
from ui.menus.dialogs import Message
from ui.widgets.rows import Button, Row

if TYPE_CHECKING:
    from ui.interface import Interface


class Unplugged(Message):
    def __init__(self, ui: Interface, seat: int, pad: int) -> None:
        text = f"Seat {seat}, {closed(ui.couch.name(seat))}: plug your pad back in to play on."
        super().__init__(ui, seat, "Pad unplugged", text)
        self._pad = pad

    def rows(self) -> Sequence[Row]:
        alone = len(self.ui.couch.seated()) < 2
        return [
            Button("Play on without it", self.close),
            Button("Give up that seat", self._give_up, enabled=not alone),
        ]

    def think(self, seconds: float) -> None:
        if self._pad in self.host.pads():
            self.ui.play("menu_join")
            self.close()

    def _give_up(self) -> None:
        self.ui.couch.leave(self.seat)
        self.close()
