"""Keys as players know them."""

from collections.abc import Mapping
from types import MappingProxyType

PAD = "PAD0_"
STICK = "PAD0_STICK_"  # these move through menus, and cannot be bound
ENTER = ("ENTER", "KP_ENTER")

# fmt: off
_LABELS = MappingProxyType({
    "UPARROW": "Up", "DOWNARROW": "Down", "LEFTARROW": "Left", "RIGHTARROW": "Right",
    "SEMICOLON": ";", "BACKSPACE": "Bksp", ",": "Comma", ".": "Period", "/": "Slash",
    "MOUSE1": "Click", "MOUSE2": "Right click", "MWHEELUP": "Wheel up", "MWHEELDOWN": "Wheel down",
    "LEFTTRIGGER": "LT", "RIGHTTRIGGER": "RT", "LEFTSHOULDER": "LB", "RIGHTSHOULDER": "RB",
    "LEFTSTICK_CLICK": "LS", "RIGHTSTICK_CLICK": "RS",
})
# fmt: on


def label(key: str) -> str:
    name = key.removeprefix(PAD)
    return _LABELS.get(name) or name.replace("DPAD_", "D-pad ").replace("_", " ").capitalize()


def keys_for(binds: Mapping[str, str], command: str, pad: bool) -> list[str]:
    """The keys of a pad, or of the keyboard and mouse, that run a command."""
    return [key for key, text in binds.items() if text == command and key.startswith(PAD) == pad]


def is_mouse(key: str) -> bool:
    return key.startswith(("MOUSE", "MWHEEL"))
