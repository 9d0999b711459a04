"""Input for tests: key and mouse events that are posted to SDL, and SDL's own virtual pads."""

import ctypes
from pathlib import Path

import pygame

from engine.frontend.devices.keyboard import SCANCODES
from ui.couch.evening import Evening
from ui.solo.career import Career

CODES = {name: code for code, name in SCANCODES.items()}
BUTTONS = {"A": 0, "B": 1, "X": 2, "Y": 3, "BACK": 4, "START": 6}
BUTTONS |= {"UP": 11, "DOWN": 12, "LEFT": 13, "RIGHT": 14}
LEFT_X, LEFT_Y, RIGHT_X, RIGHT_Y, LEFT_TRIGGER, RIGHT_TRIGGER = range(6)
TRIGGERS = (LEFT_TRIGGER, RIGHT_TRIGGER)
GAME_CONTROLLER = 1


class Desk:
    """Works a rig's keyboard and mouse, and reads what its menus show."""

    def __init__(self, rig):
        pygame.event.clear()
        self.rig, self.frontend = rig, rig.engine.frontend
        self.career, self.evening = self.ui.overlay(Career), self.ui.overlay(Evening)
        rig.step()

    @property
    def ui(self):
        """It is made afresh when the mods change."""
        return self.frontend.ui

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))
        self.rig.step()
        return self

    def down(self, name, **fields):
        return self.post(pygame.KEYDOWN, **{"scancode": CODES[name], "key": 0, "mod": 0, **fields})

    def up(self, name):
        return self.post(pygame.KEYUP, scancode=CODES[name], key=0, mod=0)

    def tap(self, *names, **fields):
        for name in names:
            self.down(name, **fields).up(name)
        return self

    def type(self, text):
        return self.post(pygame.TEXTINPUT, text=text)

    def move(self, x, y):
        return self.post(pygame.MOUSEMOTION, pos=(x, y))

    def click(self, x, y):
        self.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
        return self.post(pygame.MOUSEBUTTONUP, pos=(x, y), button=1)

    @property
    def menu(self):
        return type(self.ui.stack[-1]).__name__ if self.ui.stack else None

    def row(self, label):
        return next(row for row in self.ui.stack[-1].rows() if row.label.startswith(label))

    def focus(self, label, down=None):
        for _ in self.ui.stack[-1].rows():
            if self.ui.stack[-1].row_list.focused.label.startswith(label):
                return self
            down() if down else self.tap("DOWNARROW")
        raise AssertionError(f"{self.menu} has no {label}")

    def choose(self, *labels):
        for label in labels:
            self.focus(label).tap("ENTER")
        return self

    def picture(self):
        self.frontend.draw()
        return pygame.surfarray.array3d(self.frontend.surface).astype(int)


def sdl():
    """The copy of SDL that pygame has loaded, or None if it is not found."""
    package = Path(pygame.__file__).parent
    places = ("../pygame_ce.libs/libSDL2-2*", ".dylibs/libSDL2-2*", "SDL2.dll")
    found = [path for place in places for path in package.glob(place)]
    if not found:
        return None
    library = ctypes.CDLL(str(found[0]))
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    return library


class VirtualPad:
    """SDL has a mapping only for the `kind` GAME_CONTROLLER. The axes `low` rest at -1."""

    def __init__(self, rig, kind=GAME_CONTROLLER, axes=6, hats=0, low=TRIGGERS):
        self._rig, self._sdl, self._handle = rig, sdl(), None
        self._shape, self._low = (kind, axes, 15, hats), low
        self.plug()

    def plug(self):
        index = self._sdl.SDL_JoystickAttachVirtual(*self._shape)
        self._handle = ctypes.c_void_p(self._sdl.SDL_JoystickOpen(index))
        for axis in self._low:
            self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, ctypes.c_int16(-32767))
        self._rig.step(2)

    def unplug(self):
        if self._handle:
            ids = map(
                self._sdl.SDL_JoystickGetDeviceInstanceID, range(self._sdl.SDL_NumJoysticks())
            )
            index = list(ids).index(self._sdl.SDL_JoystickInstanceID(self._handle))
            self._sdl.SDL_JoystickDetachVirtual(index)
            self._handle = None

    def axis(self, axis, value):
        self._sdl.SDL_JoystickSetVirtualAxis(self._handle, axis, ctypes.c_int16(int(value * 32767)))
        self._rig.step()
        return self

    def tap(self, *names):
        for name in names:
            self.button(BUTTONS[name], True).button(BUTTONS[name], False)
        return self

    def button(self, number, down):
        self._sdl.SDL_JoystickSetVirtualButton(self._handle, number, down)
        self._rig.step()
        return self

    def hat(self, directions):
        self._sdl.SDL_JoystickSetVirtualHat(self._handle, 0, directions)
        self._rig.step()
        return self

    def fire(self):
        return self.axis(RIGHT_TRIGGER, 1).axis(RIGHT_TRIGGER, -1)
