"""X-ray's colours, text styles and tags.

Nothing is told by colour alone: each colour is drawn with a word or a shape.
"""

import re

from engine.api import SERVER, XY, Align, Canvas, Colour, Font, Rect, SegmentKind, TextStyle, theme
from engine.api.xray.packets import Packet, PacketSegment
from ui.xray.layout import GAP

STROKE = 3  # units: the width of a line
TAG_HEIGHT = 26  # units

SERVER_COLOUR = (255, 255, 255)
CLIENT_COLOUR = theme.TRIM
LOST = (255, 96, 110)
SELECTED = (255, 236, 90)
AMBER = theme.WARNING
SEGMENT_COLOURS = {
    SegmentKind.HEADER: (98, 114, 140),
    SegmentKind.INPUT: (60, 190, 160),
    SegmentKind.UPDATE: (86, 180, 255),
    SegmentKind.REMOVAL: (255, 160, 50),
    SegmentKind.EVENT: (200, 150, 255),
    SegmentKind.STAT: (240, 228, 110),
    SegmentKind.RELIABLE: (245, 245, 245),
}

BODY = TextStyle(22, theme.TEXT)
STRONG = TextStyle(22, theme.BRIGHT, Font.BOLD)
NOTE = TextStyle(20, theme.MUTED)
MONO = TextStyle(22, theme.BRIGHT, Font.MONO)
TAG = TextStyle(20, theme.INK, Font.BOLD, Align.CENTRE)


def view_name(who: int) -> str:
    """`who` is SERVER or a seat."""
    return "SERVER" if who == SERVER else f"CLIENT {who}"


def view_colour(who: int) -> Colour:
    return SERVER_COLOUR if who == SERVER else CLIENT_COLOUR


def segment_title(segment: PacketSegment) -> str:
    if segment.kind is SegmentKind.RELIABLE:
        return re.sub("^cs ", "configstring ", segment.name[:16])
    return segment.name if segment.kind is SegmentKind.INPUT else f"{segment.name} {segment.kind}"


def undelivered(packet: Packet, now: float) -> str:
    """The fate of a packet that is not known to have been delivered, or lost."""
    return "no ack yet" if packet.arrived(now) else "in flight"


def tag_rect(canvas: Canvas, text: str, centre: XY) -> Rect:
    """The box of a tag, as near to `centre` as it can be without leaving the canvas."""
    width = canvas.measure(text, TAG) + 14
    x = max(0, min(centre[0] - width / 2, canvas.size.x - width))
    y = max(0, min(centre[1] - TAG_HEIGHT / 2, canvas.size.y - TAG_HEIGHT))
    return Rect(x, y, width, TAG_HEIGHT)


def tag(canvas: Canvas, text: str, rect: Rect, colour: Colour) -> None:
    """Draw a tag: dark text on a bright box, which is legible over any background."""
    canvas.fill(rect, colour, radius=5)
    canvas.text(text, rect.centre, TAG)


class TagPlacer:
    """Places tags so that none overlap. A tag that is put earlier has priority."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._placed: list[tuple[str, Rect, Colour]] = []
        self._taken: list[Rect] = []

    def keep_clear(self, rect: Rect) -> None:
        """No tag that is put from now on will cover this."""
        self._taken.append(rect)

    def put(self, text: str, colour: Colour, *places: XY) -> None:
        """Use the first of `places` that is free. If none is, the tag is left out."""
        for centre in places:
            rect = tag_rect(self._canvas, text, centre)
            if not any(_overlaps(rect, other) for other in self._taken):
                self._placed.append((text, rect, colour))
                self.keep_clear(rect)
                return

    def draw(self) -> None:
        """Call this after all other drawing, so that no line crosses a tag."""
        for text, rect, colour in self._placed:
            tag(self._canvas, text, rect, colour)


def _overlaps(a: Rect, b: Rect) -> bool:
    return a.x < b.right + 2 and b.x < a.right + 2 and a.y < b.bottom and b.y < a.bottom


def cross(canvas: Canvas, centre: XY, size: float, alpha: float = 1) -> None:
    """Draw the red cross that marks a lost packet."""
    x, y = centre
    for lean in (size, -size):
        canvas.line([(x - size, y - lean), (x + size, y + lean)], LOST, size / 2, alpha)


def tick(canvas: Canvas, centre: XY, size: float) -> None:
    """Draw the green tick that marks something as done."""
    x, y = centre
    canvas.line([(x - size, y), (x - size / 3, y + size * 0.7), (x + size, y - size)], theme.GO, 4)


def notice(canvas: Canvas, rect: Rect, text: str) -> None:
    """Draw centred text in an empty area, to say why it is empty."""
    style = theme.centred(BODY._replace(size=24))
    lines = canvas.wrap(text, style, rect.width - 4 * GAP)
    for row, line in enumerate(lines):
        canvas.text(line, (rect.centre.x, rect.centre.y + (row - (len(lines) - 1) / 2) * 32), style)
