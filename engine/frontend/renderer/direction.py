"""The order in which to draw a line that has Hebrew or Arabic in it.

This is the part of Unicode's bidirectional algorithm that names and chat need. The line runs from
left to right. In it, each phrase of right-to-left words runs the other way, apart from its numbers.
Characters that override the direction are not obeyed, so a name cannot reverse what follows it.
"""

import re
import unicodedata

# Each character is reduced to one letter: Left-to-right, Right-to-left, Digit, Mark (an accent),
# Separator (which may be part of a number), or a space for anything else.
_KINDS = {"L": "L", "R": "R", "AL": "R", "EN": "D", "AN": "D", "NSM": "M", "CS": "S"}
_PHRASE = re.compile("R(?:[^L]*R)?[MD]*")
_PART = re.compile("(?P<number>D+(?:SD+)*)|[^D]+")


def directed_spans(text: str) -> list[tuple[range, bool]]:
    """Split a line into spans, leftmost first: their indices, and whether each is right-to-left."""
    kinds = "".join(_KINDS.get(unicodedata.bidirectional(each), " ") for each in text)
    spans, done = [], 0
    for phrase in _PHRASE.finditer(kinds):
        spans.append((range(done, phrase.start()), False))
        for part in reversed(list(_PART.finditer(kinds, *phrase.span()))):
            spans.append((range(*part.span()), not part["number"]))
        done = phrase.end()
    return [*spans, (range(done, len(text)), False)]
