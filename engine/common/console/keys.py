"""The names of keys. A letter or sign names the place that it has on a US keyboard."""

import re
import string

from engine.common.errors import UserError

_PRINTABLE = (*string.ascii_lowercase, *string.digits, *"`-=[]\\',./")
_KEYBOARD = """
    TAB ENTER ESCAPE SPACE BACKSPACE SEMICOLON UPARROW DOWNARROW LEFTARROW RIGHTARROW
    ALT CTRL SHIFT COMMAND CAPSLOCK INS DEL PGDN PGUP HOME END PAUSE PRINT SCROLLOCK MENU
    KP_HOME KP_UPARROW KP_PGUP KP_LEFTARROW KP_5 KP_RIGHTARROW KP_END KP_DOWNARROW KP_PGDN
    KP_ENTER KP_INS KP_DEL KP_SLASH KP_MINUS KP_PLUS KP_NUMLOCK KP_STAR KP_EQUALS
"""
_MOUSE = "MOUSE1 MOUSE2 MOUSE3 MOUSE4 MOUSE5 MWHEELUP MWHEELDOWN"
_PAD = """
    A B X Y BACK GUIDE START LEFTSTICK_CLICK RIGHTSTICK_CLICK LEFTSHOULDER RIGHTSHOULDER
    DPAD_UP DPAD_DOWN DPAD_LEFT DPAD_RIGHT LEFTTRIGGER RIGHTTRIGGER
"""

KEY_NAMES = (
    *_PRINTABLE,
    *_KEYBOARD.split(),
    *(f"F{number}" for number in range(1, 16)),
    *_MOUSE.split(),
    *(f"PAD0_{name}" for name in _PAD.split()),  # of whichever pad the seat holds
)
_BY_CODE = {9: "TAB", 13: "ENTER", 27: "ESCAPE", 32: "SPACE", 127: "BACKSPACE"}
_SPELLINGS = {name.lower(): name for name in KEY_NAMES} | {";": "SEMICOLON", "~": "`"}


def key_name(typed: str) -> str:
    """The one spelling of a key. A hex code, such as 0x61, is the ASCII code of its character."""
    name = typed.lower()
    if re.fullmatch("0x[0-9a-f]{2}", name):
        code = int(name, 16)
        return _BY_CODE.get(code) or _SPELLINGS.get(chr(code).lower(), name)
    if name not in _SPELLINGS:
        raise UserError(f'"{typed[:40]}" is not the name of a key')
    return _SPELLINGS[name]
