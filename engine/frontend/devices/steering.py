"""The input that is not a key: the mouse's place and the sticks going in, and rumble coming out."""

from collections.abc import Mapping

from engine.api.ui import PadState
from engine.client.input import InputState
from engine.common.console.cvars import CvarStore
from engine.common.geometry import ZERO, Vec
from engine.frontend.devices.owners import Owners
from engine.frontend.devices.pads import Pads
from engine.frontend.split_screen import Views

AIM_TILT = 0.25  # a stick that springs back passes through the middle, and must not turn you


class Steering:
    def __init__(
        self,
        inputs: Mapping[int, InputState],
        cvars: CvarStore,
        owners: Owners,
        pads: Pads,
        views: Views,
    ) -> None:
        self._inputs, self._cvars, self._owners = inputs, cvars, owners
        self._pads, self._views = pads, views
        self._pixel: Vec | None = None  # the mouse's

    def mouse_moved(self, pixel: Vec, aims: bool) -> None:
        self._pixel = pixel
        if aims and (seat := self._owners.of_mouse()):
            self._point(seat)

    def touched(self, seat: int, pad: int) -> None:
        """A seat aims with whichever of its devices it used last."""
        if pad:
            return
        if seat == self._owners.of_mouse():
            self._point(seat)
        else:
            self._inputs[seat].face()

    def sticks(self, pad: int) -> PadState:
        dead_zone = self._cvars.number("in_deadZone", self._owners.of_pad(pad) or 1)
        found = self._pads.plugged.get(pad)
        return (
            PadState(found.move(dead_zone), found.aim(dead_zone)) if found else PadState(ZERO, ZERO)
        )

    def all_sticks(self) -> dict[int, PadState]:
        return {pad: self.sticks(pad) for pad in self._pads.plugged}

    def frame(self, sticks: bool, mouse: bool) -> None:
        """Each flag says whether those devices are the seats' just now."""
        for seat in self._owners.seats():
            inputs, pad = self._inputs[seat], self._owners.pad(seat)
            inputs.stick, aim = self.sticks(pad) if sticks else (ZERO, ZERO)
            if aim.length > AIM_TILT:
                inputs.tilt(aim.angle_degrees)
            elif inputs.pointer is not None and seat != self._owners.of_mouse():
                inputs.face()
            elif inputs.pointer is not None and mouse:
                self._point(seat)  # the view may have moved under a mouse that has not

    def rumble(self, seat: int, strength: float, seconds: float) -> None:
        pad = self._pads.plugged.get(self._owners.pad(seat))
        if pad and self._cvars.number("in_rumble", seat):
            pad.rumble(strength, seconds)

    def _point(self, seat: int) -> None:
        if (
            self._pixel is not None
            and (offset := self._views.locate(seat, self._pixel)) is not None
        ):
            self._inputs[seat].point(offset)
