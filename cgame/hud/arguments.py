"""Reading a server command's arguments, which may be anything at all."""

from __future__ import annotations

from engine.api import MAX_CLIENTS, leading_number

LIMIT = 9999


def numbers(text: str, count: int) -> list[int] | None:
    """Exactly this many whole numbers of a size that can be shown, or None."""
    words = text.split()
    if len(words) != count or not all(each.isascii() and each.isdigit() for each in words):
        return None
    return [int(min(leading_number(each), LIMIT)) for each in words]


def slot(text: str) -> int | None:
    found = numbers(text, 1)
    return found[0] if found and found[0] < MAX_CLIENTS else None
