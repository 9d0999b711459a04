"""From SDL's keys and buttons to the names in `bind`. A key is known by its place."""

import string
from types import MappingProxyType

import pygame

# SDL's scancodes are USB's usage numbers: each row here starts at one and counts up.
_ROWS = {
    4: " ".join(string.ascii_lowercase + "1234567890"),
    40: "ENTER ESCAPE BACKSPACE TAB SPACE - = [ ] \\ \\ SEMICOLON ' ` , . / CAPSLOCK",
    58: "F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 PRINT SCROLLOCK PAUSE INS HOME PGUP DEL END PGDN",
    79: "RIGHTARROW LEFTARROW DOWNARROW UPARROW KP_NUMLOCK KP_SLASH KP_STAR KP_MINUS KP_PLUS",
    88: "KP_ENTER KP_END KP_DOWNARROW KP_PGDN KP_LEFTARROW KP_5 KP_RIGHTARROW KP_HOME KP_UPARROW",
    97: "KP_PGUP KP_INS KP_DEL",
    101: "MENU",
    103: "KP_EQUALS F13 F14 F15",
    224: "CTRL SHIFT ALT COMMAND CTRL SHIFT ALT COMMAND",
}
SCANCODES = MappingProxyType(
    {code: name for first, row in _ROWS.items() for code, name in enumerate(row.split(), first)}
)
MOUSE_BUTTONS = MappingProxyType(
    {
        pygame.BUTTON_LEFT: "MOUSE1",
        pygame.BUTTON_RIGHT: "MOUSE2",
        pygame.BUTTON_MIDDLE: "MOUSE3",
        pygame.BUTTON_X1: "MOUSE4",
        pygame.BUTTON_X2: "MOUSE5",
    }
)
_BY_PLACE = 1 << 30  # marks a keycode that is a scancode, for want of a character
_BY_CHARACTER = MappingProxyType(
    {8: "BACKSPACE", 9: "TAB", 13: "ENTER", 27: "ESCAPE", 32: "SPACE", 59: "SEMICOLON", 127: "DEL"}
    | {ord(name): name for name in SCANCODES.values() if len(name) == 1}
)


def key_of(event: pygame.Event) -> str:
    """Empty for a key with no name. One with no place, as on a screen keyboard, goes by meaning."""
    code = event.dict.get("key", 0)
    place = event.dict.get("scancode") or (code ^ _BY_PLACE)
    return SCANCODES.get(place) or _BY_CHARACTER.get(code, "")


def has_ctrl(event: pygame.Event) -> bool:
    """Windows reports AltGr as Ctrl with Alt."""
    mod = event.dict.get("mod", 0)
    return bool(mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not mod & pygame.KMOD_ALT


def is_paste(event: pygame.Event) -> bool:
    code, shift = event.dict.get("key"), event.dict.get("mod", 0) & pygame.KMOD_SHIFT
    return bool((code == pygame.K_v and has_ctrl(event)) or (code == pygame.K_INSERT and shift))


def clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error:
        return ""
