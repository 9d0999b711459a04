"""ui's entry points: the engine's `Ui` contract, which engine/api/ui.py describes.

They decide whether the top menu or the overlays get each piece of input, and run and draw them all.
"""

from engine.api import Canvas, KeyPress, UiHost, Vec, theme
from ui.cvars import SCALE
from ui.interface import Interface, Menu
from ui.menus.connection import ConnectionWatcher, LoadingScreen
from ui.notice import Notice
from ui.page import MessageDialog
from ui.registry import UiRegistry
from ui.xray.overlay import XrayOverlay
from ui.xray.page_screen import PageScreen


class RunningInterface(Interface):
    def __init__(self, host: UiHost, registry: UiRegistry) -> None:
        super().__init__(host, registry.menus, registry.catalogue)
        # The last menu drawn, the window's corner in that menu's units, and the units in a pixel:
        self._drawn: tuple[Menu, Vec, float] | None = None
        self._over_back = False  # the mouse is over the top menu's back button
        # The loading screen is last, so that it covers a mod's overlays too.
        for make in (*registry.overlays, Notice, ConnectionWatcher, LoadingScreen):
            self._overlays.append(make(self))

    def show_message(self, seat: int, title: str, text: str) -> None:
        self.push(MessageDialog(self, seat, title, text))

    def notify(self, seat: int | None, text: str) -> None:
        self.overlay(Notice).show(seat, text)

    @property
    def takes_pads(self) -> bool:
        return any(each.takes_pads for each in self.stack)

    @property
    def takes_text(self) -> bool:
        return bool(self.stack) and self.stack[-1].takes_text

    def configured(self) -> None:
        self.seating.release_profiles()  # release 2.0 may have saved in the middle of an evening

    def page_screen(self, seat: int) -> PageScreen:
        screen = self.overlay(XrayOverlay).current_screen()
        assert screen
        state = screen.state.copy()
        state.show_seat(seat)
        return PageScreen(state)

    def shutdown(self) -> None:
        for overlay in self._overlays:
            overlay.shutdown()

    def escape(self, seat: int) -> None:
        if self.stack:
            self.stack[-1].back()
        elif not self._offer_to_overlays(KeyPress("ESCAPE", True, seat)):
            self.open("pause" if self.in_play else "main", seat)

    def key(self, press: KeyPress) -> bool:
        if press.down:
            self.held.add((press.pad, press.key))
            self.last_pad = press.pad
        else:
            self.held.discard((press.pad, press.key))
        # While the match runs on, as it does under the results, a free pad is for joining it.
        joining = press.pad and not self.is_paused and not self.seating.seat_of_pad(press.pad)
        if joining or not (self.takes_pads if press.pad else self.active):
            return self._offer_to_overlays(press)
        if not press.down:
            self._offer_to_overlays(press)
        elif press.is_function_key and not self.stack[-1].takes_function_keys:
            return False
        if press.down and not press.repeat and press.key == "MOUSE1" and self._over_back:
            self._over_back = False
            self.stack[-1].back()
        else:
            self.stack[-1].key(press)
        return True

    def text(self, typed: str) -> None:
        if self.stack:
            self.stack[-1].text(typed)

    def pointer(self, pixel: Vec) -> bool:
        self._over_back = False
        if not self.stack:
            return any(each.pointer(pixel) for each in reversed(self._overlays))
        if self._drawn and self._drawn[0] is self.stack[-1]:
            menu, origin, unit = self._drawn
            at = origin + pixel * unit
            self._over_back = bool(menu.back_button and menu.back_button.contains(at))
            menu.mouse_moved(at)
        return True

    def pad_changed(self, pad: int, plugged: bool) -> None:
        for overlay in self._overlays:
            overlay.pad_changed(pad, plugged)

    def focus_lost(self) -> None:
        """No device plays without the focus, so pause a match that nobody else could be in."""
        playing = self.in_play and self.xray.shows_match and not self.xray.shows_past
        if playing and self.match_is_private and not self.is_paused:
            self.open("pause", self.host.seats()[0])

    def think(self, seconds: float) -> None:
        self.seconds += seconds
        self.seating.think()
        for overlay in self._overlays:
            overlay.think(seconds)
        for menu in self.stack:
            menu.think(seconds)

    def draw(self, canvas: Canvas) -> None:
        for overlay in self._overlays:
            overlay.draw(canvas)
        if self.stack:
            menu = self.stack[-1]
            scale = self.host.cvars[SCALE].value
            sides = zip(menu.min_size, theme.SCREEN, strict=True)
            fitted = canvas.fitted(*(max(needed, side / scale) for needed, side in sides))
            origin = fitted.locate((0, 0))
            self._drawn = menu, origin, fitted.locate((1, 0)).x - origin.x
            menu.draw(fitted)

    def _offer_to_overlays(self, press: KeyPress) -> bool:
        return any(each.key(press) for each in reversed(self._overlays))
