"""What a key means in a menu, on any device."""

from enum import Enum

from engine.api import KeyPress


class Action(Enum):
    UP = "UPARROW w KP_UPARROW MWHEELUP PAD0_DPAD_UP PAD0_STICK_UP"
    DOWN = "DOWNARROW s TAB KP_DOWNARROW MWHEELDOWN PAD0_DPAD_DOWN PAD0_STICK_DOWN"
    LEFT = "LEFTARROW a KP_LEFTARROW PAD0_DPAD_LEFT PAD0_STICK_LEFT"
    RIGHT = "RIGHTARROW d KP_RIGHTARROW PAD0_DPAD_RIGHT PAD0_STICK_RIGHT"
    SELECT = "ENTER KP_ENTER SPACE PAD0_A"
    CLICK = "MOUSE1"
    BACK = "BACKSPACE MOUSE2 PAD0_B PAD0_START"


def action_of(press: KeyPress) -> Action | None:
    """Only moving repeats."""
    action = next((each for each in Action if press.key in each.value.split()), None)
    once = action in (Action.SELECT, Action.CLICK, Action.BACK)
    return action if press.down and not (once and press.repeat) else None
