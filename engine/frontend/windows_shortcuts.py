"""Turns off Windows's accessibility shortcuts while the keyboard plays, and on again afterwards.

Five presses of Shift ask about Sticky Keys, and holding right Shift or Num Lock asks about Filter
Keys or Toggle Keys. A player does such things by accident, and the dialog takes the focus.
"""

import atexit
import ctypes
import sys
from collections.abc import Callable
from typing import NamedTuple

# Each feature's settings are 32-bit numbers: their size in bytes, flags, and perhaps more.
SIZE, FLAGS = 0, 1
FEATURE_ON = 0x1
SHORTCUT_ON = 0x4
NOT_SAVED = 0  # so that, even if the game is killed, a change ends when the user signs out


class Feature(NamedTuple):
    """How to ask SystemParametersInfo about one accessibility feature."""

    get: int
    set: int
    settings: type[ctypes.Array[ctypes.c_uint32]]  # made once, since making a type is slow


STICKY_KEYS = Feature(get=0x3A, set=0x3B, settings=ctypes.c_uint32 * 2)
FILTER_KEYS = Feature(get=0x32, set=0x33, settings=ctypes.c_uint32 * 6)
TOGGLE_KEYS = Feature(get=0x34, set=0x35, settings=ctypes.c_uint32 * 2)
FEATURES = (STICKY_KEYS, FILTER_KEYS, TOGGLE_KEYS)


def system_parameters_info() -> Callable[..., int] | None:
    """Windows's function of that name; None on any other system."""
    if sys.platform == "win32":
        return ctypes.windll.user32.SystemParametersInfoW
    return None


class WindowsShortcuts:
    """Remembers which shortcuts it has turned off. On other systems it does nothing."""

    def __init__(self) -> None:
        self._call = system_parameters_info()
        self._turned_off: set[Feature] = set()
        atexit.register(self.restore)  # for an exception that keeps the window from being closed

    def turn_off(self) -> None:
        """Turn off each shortcut that is on, unless its feature is in use.

        Call it in every frame: another copy of the game restores them as it loses the focus.
        """
        for feature in FEATURES if self._call else ():
            if self._change(feature, _without_unused_shortcut):
                self._turned_off.add(feature)

    def restore(self) -> None:
        while self._turned_off:
            self._change(self._turned_off.pop(), lambda flags: flags | SHORTCUT_ON)

    def _change(self, feature: Feature, new_flags: Callable[[int], int]) -> bool:
        """Change a feature's flags, and keep its other settings. Returns whether they changed."""
        settings = feature.settings()
        size = settings[SIZE] = ctypes.sizeof(settings)
        if not (self._call and self._call(feature.get, size, settings, NOT_SAVED)):
            return False
        old = settings[FLAGS]
        settings[FLAGS] = new_flags(old)
        return settings[FLAGS] != old and bool(self._call(feature.set, size, settings, NOT_SAVED))


def _without_unused_shortcut(flags: int) -> int:
    return flags if flags & FEATURE_ON else flags & ~SHORTCUT_ON
