"""Where input goes: to the console, else to ui, else to a seat's binds."""

import pygame

from engine.api.ui import KeyPress, Ui
from engine.common.console.shell import Shell
from engine.common.geometry import Vec
from engine.frontend.console import Console
from engine.frontend.devices import keyboard
from engine.frontend.devices.bound_keys import BoundKeys
from engine.frontend.devices.owners import Owners
from engine.frontend.devices.pads import PadKey, Pads, Plugged
from engine.frontend.devices.steering import Steering

CONSOLE_KEY = "`"  # the one under ESC
REPEAT_DELAY, REPEAT_INTERVAL = 0.4, 0.06  # seconds
MAX_NOTCHES = 8  # of the wheel, in one event


class Router:
    def __init__(
        self, shell: Shell, owners: Owners, pads: Pads, steering: Steering, console: Console, ui: Ui
    ) -> None:
        self._shell, self._owners, self._pads = shell, owners, pads
        self._steering, self._console, self._ui = steering, console, ui
        self._bound = BoundKeys(shell.queue)
        self._down: dict[tuple[int, str], KeyPress] = {}
        self._repeating: KeyPress | None = None
        self._repeat_in = 0.0
        self._typeless = ""  # a held key that has done its job, and must not also type
        self._was_playing = True, True  # the keyboard, and the pads
        self.focused = True
        self.ui_has_pointer = False

    @property
    def playing(self) -> bool:
        """The keyboard and mouse steer their seats."""
        return self.pads_playing and not self._ui.active

    @property
    def pads_playing(self) -> bool:
        return self.focused and not (self._console.open or self._ui.takes_pads)

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN if keyboard.is_paste(event) and not self.playing:
                self._type(keyboard.clipboard())
            case pygame.KEYDOWN | pygame.KEYUP:
                down = event.type == pygame.KEYDOWN
                self.focused |= down  # with no window manager, nothing else may say so
                self._key(keyboard.key_of(event), down, ctrl=keyboard.has_ctrl(event))
            case pygame.TEXTINPUT if not self._typeless:
                self._type(event.text)
            case pygame.MOUSEMOTION:
                self._point(Vec(*event.pos))
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._point(Vec(*event.pos))
                down = event.type == pygame.MOUSEBUTTONDOWN
                self._key(keyboard.MOUSE_BUTTONS.get(event.button, ""), down)
            case pygame.MOUSEWHEEL:
                for down in (True, False) * min(abs(event.y), MAX_NOTCHES):
                    self._key("MWHEELUP" if event.y > 0 else "MWHEELDOWN", down)
            case pygame.WINDOWFOCUSGAINED:
                self.focused = True
            case pygame.WINDOWFOCUSLOST:
                self.focused = False
                self._let_go(pad=0)
            case _:
                for pending in self._pads.handle(event):
                    self._pad(pending)
        self.settle()

    def settle(self) -> None:
        """Follow a menu or the console as it opens or closes, which a command can do too."""
        if (self.playing, self.pads_playing) != self._was_playing:
            self._was_playing, self._repeating = (self.playing, self.pads_playing), None
            self._bound.release_all(pads=not self.pads_playing)
            self.ui_has_pointer = self.ui_has_pointer and not self.playing
            _forget_dead_key(typing=not self.playing)

    def frame(self, seconds: float) -> None:
        """Repeat the last key, for menus and the console. A pad's too, which SDL would not."""
        self._repeat_in -= seconds
        if self._repeating and self._repeat_in <= 0 and not self.playing:
            self._repeat_in = REPEAT_INTERVAL
            self._offer(self._repeating._replace(repeat=True))

    def _key(self, key: str, down: bool, pad: int = 0, ctrl: bool = False) -> None:
        if down:
            self._typeless = ""
        if not key:
            return
        bind = self._owners.bind(key, pad)
        owner = self._owners.of_pad(pad) if pad else self._owners.of_keyboard()
        press = KeyPress(key, down, bind[0] if bind else owner or 1, pad, ctrl=ctrl)
        if down:
            self._down[pad, key] = press
            self._press(press, bind[1] if bind else "")
        else:
            self._release(press)

    def _press(self, press: KeyPress, bind: str) -> None:
        key, self._repeating = press.key, None
        if key == CONSOLE_KEY or (key == "ESCAPE" and self._console.open):
            self._console.toggle()
            self._typeless = key
            _forget_dead_key(typing=True)
        elif key == "ESCAPE":
            self._ui.escape(press.seat)
        elif self._offer(press):
            self._repeating, self._repeat_in = press, REPEAT_DELAY
        elif press.is_function_key:  # these work in menus too, and for a couch of pads
            self._bound.press(0, key, press.seat, bind or self._shell.binds.of(1).get(key, ""))
        elif bind and (self.pads_playing if press.pad else self.playing):
            self._typeless = "" if press.pad else key
            self._steering.touched(press.seat, press.pad)
            self._bound.press(press.pad, key, press.seat, bind)

    def _release(self, press: KeyPress) -> None:
        which = press.pad, press.key
        if self._down.pop(which, None) is self._repeating:
            self._repeating = None
        if press.key == self._typeless:
            self._typeless = ""
        self._bound.release(*which)
        self._ui.key(press)

    def _offer(self, press: KeyPress) -> bool:
        if not self._console.open:
            return self._ui.key(press)
        self._console.key(press.key, press.ctrl)
        return not press.is_function_key

    def _type(self, text: str) -> None:
        if self._console.open:
            self._console.type(text)
        else:
            self._ui.text(text)

    def _point(self, pixel: Vec) -> None:
        self.ui_has_pointer = self._console.open or self._ui.pointer(pixel)
        self._steering.mouse_moved(pixel, aims=not self.ui_has_pointer)

    def _pad(self, pending: PadKey | Plugged) -> None:
        if isinstance(pending, PadKey):
            self._key(pending.key, pending.down, pending.pad)
        else:
            self._let_go(pending.pad)
            self._ui.pad_changed(*pending)

    def _let_go(self, pad: int) -> None:
        for press in [each for each in self._down.values() if each.pad == pad]:
            self._release(press._replace(down=False))


def _forget_dead_key(typing: bool) -> None:
    """Stopping text input drops a pending accent, and keeps input methods out of play."""
    pygame.key.stop_text_input()
    if typing:
        pygame.key.start_text_input()
