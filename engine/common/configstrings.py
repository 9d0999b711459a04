"""Configstrings: the indexes that the engine itself gives a meaning, and the info string.

An info string is Quake's `\\key\\value` pairs, which have no escapes. The userinfo is one too.
"""

from collections.abc import Callable, Mapping

CONFIGSTRINGS = 1024
MAX_CONFIGSTRING = 8192  # characters

CS_SERVERINFO = 0
CS_SYSTEMINFO = 1
CS_MESSAGE = 3  # the map's title
CS_MOTD = 4
CS_SHARED_MODS = 6  # those that a client needs: each one's name, and then its title
CS_NUMBERS = 7  # of what the server's mods have declared: see mod_numbers.py

MAX_CLIENTS = 64

MAX_INFO = 8000  # characters
_RESERVED = frozenset('\\";\r\n')


def encode_info(pairs: Mapping[str, str], warn: Callable[[str], None] | None = None) -> str:
    """Make an info string. Empty values are left out, and so, with a warning, are invalid ones."""
    info = ""
    for key, value in pairs.items():
        if not key or not value:
            continue
        if not _RESERVED.isdisjoint(key + value):
            problem = 'it holds \\, " or ;'
        elif len(info) + len(key) + len(value) + 2 > MAX_INFO:
            problem = f"it would pass {MAX_INFO} characters"
        else:
            info += f"\\{key}\\{value}"
            continue
        if warn:
            warn(f"{key} is left out of the info string: {problem}")
    return info


def decode_info(info: str) -> dict[str, str]:
    """Split an info string into its keys and values."""
    parts = info.removeprefix("\\").split("\\")
    return dict(zip(parts[::2], parts[1::2], strict=False))
