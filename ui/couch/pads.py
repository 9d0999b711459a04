"""What happens when a free pad joins a match, and when a seat's pad is unplugged."""

from engine.api import PEERS, KeyPress, closed
from ui import keys
from ui.interface import Interface, Overlay
from ui.page import MessageDialog
from ui.rows import Button, Row
from ui.seating import Device

CLAIM = "PAD0_X"  # it means nothing else in a menu, so nobody presses it by habit


class UnpluggedDialog(MessageDialog):
    """Pauses the match until the seat's pad is plugged back in, or its player claims another.

    Pads that were unplugged together may come back with each other's numbers. Then each player has
    to claim theirs.
    """

    def __init__(self, ui: Interface, seat: int) -> None:
        self._who = f"Seat {seat}, {closed(ui.seating.name(seat))}"
        text = f"{self._who}: plug your pad back in, or press X on a spare one."
        super().__init__(ui, seat, "Pad unplugged", text)
        self._must_claim = False

    def require_claim(self) -> None:
        self._must_claim = True
        self.message = f"{self._who}: plug your pad back in, and press X on it."

    def rows(self) -> list[Row]:
        alone = len(self.ui.seating.seated()) < 2
        return [
            Button("Continue without it", self.close),
            Button("Remove this player", self._give_up, enabled=not alone),
        ]

    def key(self, press: KeyPress) -> None:
        owner = self.ui.seating.seat_of_pad(press.pad)
        spare = owner is None or owner in (each.seat for each in _unplugged_dialogs(self.ui))
        if press.down and not press.repeat and press.key == CLAIM and spare:
            self.ui.seating.give_pad(self.seat, press.pad)
            self._resume()
        else:
            super().key(press)

    def think(self, seconds: float) -> None:
        device = self.ui.seating.device(self.seat)
        if not device or (device.pad in self.host.pads() and not self._must_claim):
            self._resume()

    def _resume(self) -> None:
        self.ui.play_sound("menu_join")
        self.close()

    def _give_up(self) -> None:
        self.ui.seating.leave(self.seat)
        self.close()


def _unplugged_dialogs(ui: Interface) -> list[UnpluggedDialog]:
    return [each for each in ui.stack if isinstance(each, UnpluggedDialog)]


class PadWatcher(Overlay):
    """During a match, seats a free pad whose fire is pressed, and reports an unplugged one."""

    def key(self, press: KeyPress) -> bool:
        seating = self.ui.seating
        if not (press.down and press.key in keys.PAD_JOIN) or seating.seat_of_pad(press.pad):
            return False
        full_duel = self.ui.xray.viewer.has_duel and len(seating.seated()) >= len(PEERS)
        can_join = self.ui.in_play and not (self.ui.xray.demos.playing or full_duel)
        if joined := bool(can_join and seating.join(Device(pad=press.pad))):
            self.ui.play_sound("menu_join")
        return joined

    def pad_changed(self, pad: int, plugged: bool) -> None:
        seat = self.ui.seating.seat_of_pad(pad)
        if seat and not plugged and self.ui.seating.in_match:
            if all(each.seat != seat for each in _unplugged_dialogs(self.ui)):
                self.ui.push(UnpluggedDialog(self.ui, seat))
            if len(dialogs := _unplugged_dialogs(self.ui)) > 1:
                for each in dialogs:
                    each.require_claim()
