"""Info strings, such as the userinfo: Quake's `\\key\\value` pairs, which have no escapes."""

from collections.abc import Callable, Mapping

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
