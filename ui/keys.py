"""Keys: the controls to bind them to, the labels that players see, and their use in menus."""

from collections.abc import Mapping
from enum import Enum
from types import MappingProxyType

from engine.api import KeyPress, UiHost

PAD = "PAD0_"
STICK = "PAD0_STICK_"  # these move through menus, and cannot be bound
ENTER = ("ENTER", "KP_ENTER")
PAD_JOIN = ("PAD0_RIGHTTRIGGER", "PAD0_A", "PAD0_START")  # on a free pad, these take a seat

# fmt: off
# The commands that the Controls menu offers and that a profile keeps, with their labels.
CONTROLS = MappingProxyType({
    "+forward": "Move up", "+back": "Move down", "+moveleft": "Move left",
    "+moveright": "Move right", "+attack": "Fire", "+dash": "Dash", "+strafe": "Strafe lock",
    "+alt": "Other fire (mods)", "+use": "Use (mods)",
    "weapnext": "Next weapon", "weapprev": "Previous weapon",
    "weapon rocket": "Rocket launcher", "weapon nail": "Nailgun",
    "weapon grenade": "Grenade launcher", "weapon rail": "Railgun",
    "+scores": "Scores", "ui_teamOrders": "Team orders", "togglemenu": "Menu",
    "messagemode": "Chat", "messagemode2": "Team chat", "messagemode3": "Chat to target",
    "toggle xray": "X-ray",
})
_LABELS = MappingProxyType({
    "UPARROW": "Up", "DOWNARROW": "Down", "LEFTARROW": "Left", "RIGHTARROW": "Right",
    "SEMICOLON": ";", "BACKSPACE": "Bksp", ",": "Comma", ".": "Period", "/": "Slash",
    "MOUSE1": "Click", "MOUSE2": "Right click", "MWHEELUP": "Wheel up", "MWHEELDOWN": "Wheel down",
    "LEFTTRIGGER": "LT", "RIGHTTRIGGER": "RT", "LEFTSHOULDER": "LB", "RIGHTSHOULDER": "RB",
    "LEFTSTICK_CLICK": "LS", "RIGHTSTICK_CLICK": "RS",
})
# fmt: on


def label(host: UiHost, key: str) -> str:
    """What to show for a key, given its name in `bind`: what the player's keyboard has on it."""
    name = host.key_character(key) or key.removeprefix(PAD)
    if name in _LABELS:
        return _LABELS[name]
    if len(name) == 1:
        return name.upper() if len(name.upper()) == 1 else name  # ß has no single capital
    return name.replace("DPAD_", "D-pad ").replace("_", " ").capitalize()


def keys_for(binds: Mapping[str, str], command: str, pad: bool) -> list[str]:
    """The keys of a pad, or of the keyboard and mouse, that run a command."""
    return [key for key, text in binds.items() if text == command and key.startswith(PAD) == pad]


def is_mouse(key: str) -> bool:
    return key.startswith(("MOUSE", "MWHEEL"))


class MenuAction(Enum):
    """What a key does in a menu. Each value lists the keys that do it, on every device."""

    UP = "UPARROW w KP_UPARROW MWHEELUP PAD0_DPAD_UP PAD0_STICK_UP"
    DOWN = "DOWNARROW s TAB KP_DOWNARROW MWHEELDOWN PAD0_DPAD_DOWN PAD0_STICK_DOWN"
    LEFT = "LEFTARROW a KP_LEFTARROW PAD0_DPAD_LEFT PAD0_STICK_LEFT"
    RIGHT = "RIGHTARROW d KP_RIGHTARROW PAD0_DPAD_RIGHT PAD0_STICK_RIGHT"
    SELECT = "ENTER KP_ENTER SPACE PAD0_A"
    CLICK = "MOUSE1"
    BACK = "BACKSPACE MOUSE2 PAD0_B PAD0_START"


def action_of(press: KeyPress) -> MenuAction | None:
    """A held key repeats the four directions, but not SELECT, CLICK or BACK."""
    action = next((each for each in MenuAction if press.key in each.value.split()), None)
    once = action in (MenuAction.SELECT, MenuAction.CLICK, MenuAction.BACK)
    return action if press.down and not (once and press.repeat) else None
