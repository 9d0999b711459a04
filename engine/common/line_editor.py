"""Text entry, for the console, the chat line and the menus."""

import re

from engine.common.text import one_line


class LineEditor:
    """One line of text with a cursor, which typing and the editing keys change."""

    def __init__(self, limit: int, text: str = "") -> None:
        self._limit = limit  # characters
        self.before, self.after = text, ""  # the text on each side of the cursor

    @property
    def text(self) -> str:
        return self.before + self.after

    def replace(self, text: str) -> None:
        self.before, self.after = text, ""

    def insert(self, typed: str) -> None:
        self.before += one_line(typed[: max(0, self._limit - len(self.text))])

    def key(self, key: str, ctrl: bool = False) -> None:
        """Apply an editing key. With Ctrl, the cursor moves and deletes a word at a time."""
        text, cursor = self.text, len(self.before)
        left = cursor - _stride(self.before[::-1], ctrl)
        right = cursor + _stride(self.after, ctrl)
        # Where the text before the cursor is to end, and where the text after it is to start.
        cuts = {
            "LEFTARROW": (left, left),
            "RIGHTARROW": (right, right),
            "HOME": (0, 0),
            "END": (len(text), len(text)),
            "BACKSPACE": (left, cursor),
            "DEL": (cursor, right),
        }
        if ctrl:
            cuts |= {"a": cuts["HOME"], "e": cuts["END"], "w": cuts["BACKSPACE"]}
            cuts |= {"u": (0, cursor), "k": (cursor, len(text))}
        end, start = cuts.get(key, (cursor, cursor))
        self.before, self.after = text[:end], text[start:]


def _stride(text: str, word: bool) -> int:
    """The length of the first word of `text`, or of its first character."""
    found = re.match(r"\s*\S*" if word else ".", text)
    return found.end() if found else 0
