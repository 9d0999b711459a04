"""What happens when a free pad joins a match, and when a seat's pad is unplugged."""

from collections.abc import Sequence

from engine.api import ConnectionPhase, KeyPress, closed
from ui import keys
from ui.interface import Interface, Overlay
from ui.menus.dialogs import MessageDialog
from ui.rows import Button, Row
from ui.seating import Device


class UnpluggedDialog(MessageDialog):
    """Pauses the match, and closes by itself when the pad is plugged back in."""

    def __init__(self, ui: Interface, seat: int, pad: int) -> None:
        text = f"Seat {seat}, {closed(ui.seating.name(seat))}: plug your pad back in to continue."
        super().__init__(ui, seat, "Pad unplugged", text)
        self._pad = pad

    def rows(self) -> Sequence[Row]:
        alone = len(self.ui.seating.seated()) < 2
        return [
            Button("Continue without it", self.close),
            Button("Remove this player", self._give_up, enabled=not alone),
        ]

    def think(self, seconds: float) -> None:
        if self._pad in self.host.pads():
            self.ui.play_sound("menu_join")
            self.close()

    def _give_up(self) -> None:
        self.ui.seating.leave(self.seat)
        self.close()


class PadWatcher(Overlay):
    """During a match, seats a free pad whose fire is pressed, and reports an unplugged one."""

    def __init__(self, ui: Interface) -> None:
        self._ui, self._seating = ui, ui.seating

    def key(self, press: KeyPress) -> bool:
        if not (press.down and press.key in keys.PAD_JOIN) or self._seating.seat_of_pad(press.pad):
            return False
        host = self._ui.host
        playing = host.status.phase is ConnectionPhase.PLAYING and host.slot(1) is not None
        if joined := bool(playing and self._seating.join(Device(pad=press.pad))):
            self._ui.play_sound("menu_join")
        return joined

    def pad_changed(self, pad: int, plugged: bool) -> None:
        seat = self._seating.seat_of_pad(pad)
        if seat and not plugged and self._seating.in_match:
            self._ui.push(UnpluggedDialog(self._ui, seat, pad))
