"""Rebinding keys and buttons."""

from collections.abc import Callable, Sequence
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from engine.api import SEATS, KeyPress
from ui import keys, theme
from ui.couch import KEYBOARDS
from ui.interface import Interface
from ui.menu import Page
from ui.menus.dialogs import Confirm, Message
from ui.widgets.rows import Button, Choice, Row

# fmt: off
CONTROLS = MappingProxyType({
    "+forward": "Move up", "+back": "Move down", "+moveleft": "Move left",
    "+moveright": "Move right", "+attack": "Fire", "+strafe": "Strafe lock",
    "weapnext": "Next weapon", "weapprev": "Previous weapon",
    "weapon rocket": "Rocket launcher", "weapon nail": "Nailgun",
    "weapon grenade": "Grenade launcher", "weapon rail": "Railgun",
    "+scores": "Scores", "ui_teamOrders": "Team orders", "togglemenu": "Menu",
    "messagemode": "Chat", "messagemode2": "Team chat", "messagemode3": "Tell target",
    "toggle xray": "X-ray",
})
# fmt: on
PATIENCE = 6  # seconds to wait for a key; a pad has none to spare for cancelling


class Layout(NamedTuple):
    """One half of a seat's binds."""

    seat: int
    pad: bool

    def __str__(self) -> str:
        return f"Seat {self.seat}'s pad" if self.pad else f"Keyboard {self.seat}"


class ControlsMenu(Page):
    title, width = "Controls", 720

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        device = ui.couch.device(seat)
        keyboard = device.keyboard if device and device.keyboard in KEYBOARDS else 0
        self._layout = (
            Layout(seat, True) if ui.last_pad or not keyboard else Layout(keyboard, False)
        )

    def rows(self) -> Sequence[Row]:
        layouts = [Layout(each, False) for each in KEYBOARDS] + [Layout(n, True) for n in SEATS]
        options = {each: str(each) for each in layouts}
        return [
            Choice("Device", options, self._layout, self._choose, help="Whose controls these are."),
            *map(self._row, CONTROLS),
            Button("Reset all", self._ask_reset, help="Every device goes back to its defaults."),
        ]

    def _keys(self, command: str) -> list[str]:
        return keys.keys_for(self.host.binds(self._layout.seat), command, self._layout.pad)

    def _row(self, command: str) -> Row:
        bound = ", ".join(map(keys.label, self._keys(command)))
        take = partial(self._offer, command)
        return Button(
            CONTROLS[command],
            lambda: self.ui.push(Capture(self.ui, self._layout, CONTROLS[command], take)),
            bound or "–",
            colour=None if bound else theme.DISABLED,
            help="Select it, then press the new key.",
        )

    def _choose(self, layout: Layout) -> None:
        self._layout = layout

    def _offer(self, command: str, key: str) -> None:
        """The seats share one keyboard, so a key can be another's. Each has a pad of its own."""
        layout = self._layout
        rivals = [layout.seat] if layout.pad else SEATS
        clashes = {
            seat: text
            for seat in rivals
            if (text := self.host.binds(seat).get(key)) and (seat, text) != (layout.seat, command)
        }
        settle = partial(self._bind, command, key, list(clashes))
        if not clashes:
            settle()
            return
        uses = " and ".join(
            f"{CONTROLS.get(text, text)} on {Layout(seat, layout.pad)}"
            for seat, text in clashes.items()
        )
        text = f"{keys.label(key)} is already {uses}, which would lose it."
        self.ui.push(Confirm(self.ui, self.seat, "Take the key", text, settle))

    def _bind(self, command: str, key: str, losers: list[int]) -> None:
        """A control can have both a key and a mouse button."""
        seat = self._layout.seat
        for old in self._keys(command):
            if keys.is_mouse(old) == keys.is_mouse(key):
                self.host.run("unbind", old, seat=seat)
        for loser in losers:
            self.host.run("unbind", key, seat=loser)
        self.host.run("bind", key, command, seat=seat)

    def _ask_reset(self) -> None:
        script = "".join(f"seat {seat} unbindall; " for seat in SEATS) + "exec default.cfg"
        text = "Every bind of every seat goes back to its default."
        self.ui.push(Confirm(self.ui, self.seat, "Reset", text, lambda: self.host.queue(script)))


class Capture(Message):
    takes_function_keys = True

    def __init__(
        self, ui: Interface, layout: Layout, control: str, take: Callable[[str], None]
    ) -> None:
        what = "a button on any pad" if layout.pad else "a key or a mouse button"
        super().__init__(ui, layout.seat, control, f"Press {what}.")
        self._pad, self._take, self._left = layout.pad, take, float(PATIENCE)

    def subtitle(self) -> str:
        return f"{self._left:.0f} s"

    def rows(self) -> Sequence[Row]:
        return ()

    def hints(self) -> list[tuple[str, str]]:
        return [("Esc", "Cancel")]

    def key(self, press: KeyPress) -> None:
        fresh = press.down and not press.repeat and not press.key.startswith(keys.STICK)
        if fresh and bool(press.pad) == self._pad:
            self.close()
            self._take(press.key)

    def think(self, seconds: float) -> None:
        self._left -= seconds
        if self._left <= 0:
            self.close()
