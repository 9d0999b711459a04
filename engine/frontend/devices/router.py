"""Sends each input event to the console if it is open, else to ui, else to a seat's binds.

This is the job of `CL_KeyEvent` in Quake 3. A key is identified by its pad's number and its name;
pad 0 is the keyboard and mouse.
"""

import pygame

from engine.api.ui import KeyPress, Ui
from engine.common.console.language import Statement, parse
from engine.common.console.queue import CommandQueue, Source, When
from engine.common.console.shell import Shell
from engine.common.geometry import Vec
from engine.frontend.console import DropDownConsole
from engine.frontend.devices import keyboard
from engine.frontend.devices.analog import AnalogInput
from engine.frontend.devices.assignments import DeviceAssignments
from engine.frontend.devices.pads import Gamepads, PadEvent, PadKeyEvent

CONSOLE_KEY = "`"  # the key under ESC, on any layout
PAD_ESCAPE = "PAD0_START"  # unless it has a bind, so that a pad can always reach the menu
REPEAT_DELAY, REPEAT_INTERVAL = 0.4, 0.06  # seconds
MAX_NOTCHES = 8  # the most notches of the wheel that one event may count for


class InputRouter:
    """Decides who gets each key press, piece of typed text and mouse movement."""

    def __init__(
        self,
        shell: Shell,
        assignments: DeviceAssignments,
        pads: Gamepads,
        analog: AnalogInput,
        console: DropDownConsole,
        ui: Ui,
    ) -> None:
        self._shell = shell
        self._assignments = assignments
        self._pads = pads
        self._analog = analog
        self._console = console
        self.ui = ui
        self._binds = BindRunner(shell.queue)
        self._held: dict[tuple[int, str], KeyPress] = {}
        self._repeating: KeyPress | None = None
        self._repeat_in = 0.0
        # A held key that has toggled the console or run a bind. The text that it types is dropped.
        self._key_without_text = ""
        self._was_in_game = True, True  # `keyboard_in_game` and `pads_in_game`, as last seen
        self._was_typing: tuple[bool, bool] | None = None  # `_typing`, as SDL was last told it
        self.focused = self._was_focused = True  # the second, as of the last frame
        self._pointer: Vec | None = None
        self.ui_has_pointer = False  # the mouse is a cursor for ui or the console, and does not aim

    @property
    def keyboard_in_game(self) -> bool:
        """Whether the keyboard and mouse control their seats, rather than a menu or the console."""
        return self.pads_in_game and not (self._console.open or self.ui.active)

    @property
    def pads_in_game(self) -> bool:
        """Whether the pads control their seats. They do while somebody types, chat or console."""
        return self.focused and not self.ui.takes_pads

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN if keyboard.is_paste(event) and not self.keyboard_in_game:
                self._type(keyboard.clipboard())
            case pygame.KEYDOWN if self._is_fullscreen_shortcut(event):
                self._shell.queue.add("toggle r_fullscreen", When.NOW)
            case pygame.KEYDOWN | pygame.KEYUP:
                down = event.type == pygame.KEYDOWN
                self.focused |= down  # with no window manager, no focus event may ever come
                self._key(keyboard.key_name_of(event), down, ctrl=keyboard.has_ctrl(event))
            case pygame.TEXTINPUT if not self._key_without_text:
                self._type(event.text)
            case pygame.MOUSEMOTION if event.pos != self._pointer:  # a new window repeats it
                self._move_pointer(Vec(*event.pos))
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._move_pointer(Vec(*event.pos))
                down = event.type == pygame.MOUSEBUTTONDOWN
                self._key(keyboard.MOUSE_BUTTONS.get(event.button, ""), down)
            case pygame.MOUSEWHEEL:
                for down in (True, False) * min(abs(event.y), MAX_NOTCHES):
                    self._key("MWHEELUP" if event.y > 0 else "MWHEELDOWN", down)
            case pygame.KEYMAPCHANGED:
                keyboard.layout_changed()
            case pygame.WINDOWFOCUSGAINED:
                self.focused = True
                self._was_typing = None  # a new window starts with its input method on
            case pygame.WINDOWFOCUSLOST:
                self.focused = False
                self._release_all_on(pad=0)
            case _:
                for pad_event in self._pads.handle(event):
                    self._pad_event(pad_event)
        self.sync_with_menus()

    def sync_with_menus(self) -> None:
        """If a menu, the console or the focus has come or gone, release the held binds.

        SDL's text input is on only while a line is being typed. Otherwise an input method would
        take the keys that move a player, or that move through a menu.

        This is called every frame as well as after each event, since a command can open a menu too.
        """
        if (self.keyboard_in_game, self.pads_in_game) != self._was_in_game:
            self._was_in_game = (self.keyboard_in_game, self.pads_in_game)
            self._repeating = None
            self._binds.release_all(pads=not self.pads_in_game)
            self.ui_has_pointer = self.ui_has_pointer and not self.keyboard_in_game
        if self._typing != self._was_typing:
            self._was_typing = self._typing
            pygame.key.stop_text_input()  # this also discards a half-typed accent
            if any(self._typing):
                pygame.key.start_text_input()

    def frame(self, seconds: float) -> None:
        """Repeat the held key in menus and the console. SDL's own repeat would leave out pads.

        ui hears of a lost focus only here, as a new window loses it and gains it within one frame.
        """
        if self._was_focused and not self.focused:
            self.ui.focus_lost()
        self._was_focused = self.focused
        self._repeat_in -= seconds
        if self._repeating and self._repeat_in <= 0 and not self.keyboard_in_game:
            self._repeat_in = REPEAT_INTERVAL
            self._offer_key(self._repeating._replace(repeat=True))

    @property
    def _typing(self) -> tuple[bool, bool]:
        """Whether the console has a line to type in, and whether ui has."""
        return self._console.open, self.ui.takes_text

    def _is_fullscreen_shortcut(self, event: pygame.Event) -> bool:
        """Alt+Enter needs no bind, so it works with any config. macOS keeps F11 for itself.

        If both keys are bound, a player may press them together, and they keep their binds.
        """
        if not keyboard.is_alt_enter(event):
            return False
        keys = "ALT", keyboard.key_name_of(event)
        bound = all(self._assignments.find_bind(key, pad=0) for key in keys)
        return not (bound and self.keyboard_in_game)

    def _key(self, key: str, down: bool, pad: int = 0, ctrl: bool = False) -> None:
        if down:
            self._key_without_text = ""
        if not key:
            return
        bind = self._assignments.find_bind(key, pad)
        owner = self._assignments.pad_seat(pad) if pad else self._assignments.keyboard_seat()
        press = KeyPress(key, down, bind[0] if bind else owner or 1, pad, ctrl=ctrl)
        if down:
            self._held[pad, key] = press
            self._press(press, bind[1] if bind else "")
        else:
            self._release(press)

    def _press(self, press: KeyPress, bind: str) -> None:
        key = press.key
        self._repeating = None
        # On a German layout the console's key is ^, which a name or a chat line needs for colours.
        toggles = (CONSOLE_KEY, "ESCAPE") if self._console.open else (CONSOLE_KEY,)
        if key in toggles and (self._console.open or not self.ui.takes_text):
            self._console.toggle()
            self._key_without_text = key
        elif key == "ESCAPE":
            self.ui.escape(press.seat)
        elif self._offer_key(press):
            self._repeating, self._repeat_in = press, REPEAT_DELAY
        elif press.is_function_key:  # these work in menus too, and when every seat is on a pad
            self._binds.press(0, key, press.seat, bind or self._shell.binds.of(1).get(key, ""))
        elif key == PAD_ESCAPE and not bind and self._assignments.pad_seat(press.pad):
            self.ui.escape(press.seat)
        elif bind and (self.pads_in_game if press.pad else self.keyboard_in_game):
            if not press.pad:
                self._key_without_text = key
                self._analog.key_pressed(press.seat)
            self._binds.press(press.pad, key, press.seat, bind)

    def _release(self, press: KeyPress) -> None:
        which = press.pad, press.key
        if self._held.pop(which, None) is self._repeating:
            self._repeating = None
        if press.key == self._key_without_text:
            self._key_without_text = ""
        self._binds.release(*which)
        self.ui.key(press)

    def _offer_key(self, press: KeyPress) -> bool:
        """Give a key to the console if it is open, or else to ui. Return whether it was taken."""
        if press.pad or not self._console.open:
            return self.ui.key(press)
        self._console.key(press.key, press.ctrl)
        return not press.is_function_key

    def _type(self, text: str) -> None:
        if self._console.open:
            self._console.type(text)
        else:
            self.ui.text(text)

    def _move_pointer(self, pixel: Vec) -> None:
        self._pointer = pixel
        self.ui_has_pointer = self._console.open or self.ui.pointer(pixel)
        self._analog.mouse_moved(pixel, aims=not self.ui_has_pointer)

    def _pad_event(self, pad_event: PadEvent) -> None:
        if isinstance(pad_event, PadKeyEvent):
            self._key(pad_event.key, pad_event.down, pad_event.pad)
        else:
            self._release_all_on(pad_event.pad)
            self.ui.pad_changed(*pad_event)

    def _release_all_on(self, pad: int) -> None:
        """Release every held key of a device, whose own key-up events will never come."""
        for press in [each for each in self._held.values() if each.pad == pad]:
            self._release(press._replace(down=False))


class BindRunner:
    """Runs binds, and makes sure that each `+command` is followed by its `-command`.

    What to run on release is worked out at the press, so it is right even if the key is rebound
    while it is held.
    """

    def __init__(self, queue: CommandQueue) -> None:
        self._queue = queue
        # By pad and key, the commands to run when that key comes up.
        self._on_release: dict[tuple[int, str], tuple[Source, list[Statement]]] = {}

    def press(self, pad: int, key: str, seat: int, text: str) -> None:
        """Run a key's bind. One with a `+command` runs at once; any other joins the queue.

        A `+command` with no arguments is given the key's name, so that two keys can hold one
        button.
        """
        self.release(pad, key)
        source, statements = Source(seat), list(parse(text))
        buttons = [each.args[0][1:] for each in statements if each.args[0].startswith("+")]
        undo = [Statement((f"-{name}", key), 0) for name in buttons]
        # In "wait 10; +attack" the key may come up before +attack runs, so wait and undo it again.
        if waits := _waits_before_last_plus_command(statements):
            undo += [*waits, *undo]
        self._on_release[pad, key] = source, undo
        keyed = [
            each._replace(args=(*each.args, key)) if _is_bare_plus_command(each) else each
            for each in statements
        ]
        self._queue.add_statements(keyed, When.NOW if buttons else When.APPEND, source)

    def release(self, pad: int, key: str) -> None:
        if undo := self._on_release.pop((pad, key), None):
            source, statements = undo
            self._queue.add_statements(statements, When.NOW, source)

    def release_all(self, pads: bool) -> None:
        """Release the binds held on the keyboard and mouse, and with `pads` those on pads too."""
        for pad, key in list(self._on_release):
            if pads or not pad:
                self.release(pad, key)


def _is_bare_plus_command(statement: Statement) -> bool:
    return len(statement.args) == 1 and statement.args[0].startswith("+")


def _waits_before_last_plus_command(statements: list[Statement]) -> list[Statement]:
    last = max((n for n, each in enumerate(statements) if each.args[0].startswith("+")), default=0)
    return [each for each in statements[:last] if each.args[0].lower() == "wait"]
