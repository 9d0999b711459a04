"""Info strings: `\\key\\value` pairs, with no way to escape anything."""

from collections.abc import Callable, Mapping

MAX_INFO = 8000  # characters
_RESERVED = frozenset('\\";\r\n')


def encode_info(pairs: Mapping[str, str], warn: Callable[[str], None] | None = None) -> str:
    """Join pairs. An empty value is left out; so is one that cannot be held, with a warning."""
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
    parts = info.removeprefix("\\").split("\\")
    return dict(zip(parts[::2], parts[1::2], strict=False))
