"""X-ray's colours and type. Each colour comes with a word or a shape, and never stands alone."""

import re
from itertools import pairwise, product

from engine.api import (
    SERVER,
    XY,
    Align,
    Canvas,
    Colour,
    Font,
    PacketSegment,
    Rect,
    SegmentKind,
    Sheet,
    TextStyle,
)
from ui import theme

SCREEN = (1024, 768)  # units, at the least
GAP = 8  # units, as are the next two
STROKE = 3
TAG_HEIGHT = 26

TRUTH = (255, 255, 255)
CLIENT = theme.TRIM
LOST = (255, 96, 110)
CHOSEN = (255, 236, 90)
AMBER = (255, 190, 80)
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


def name_of(who: int) -> str:
    return "SERVER" if who == SERVER else f"CLIENT {who}"


def colour_of(who: int) -> Colour:
    return TRUTH if who == SERVER else CLIENT


def title_of(segment: PacketSegment) -> str:
    if segment.kind is SegmentKind.RELIABLE:
        return re.sub("^cs ", "configstring ", segment.name[:16])
    return segment.name if segment.kind is SegmentKind.INPUT else f"{segment.name} {segment.kind}"


def tag_rect(canvas: Canvas, text: str, centre: XY) -> Rect:
    """Where a tag goes: as near to `centre` as keeps it on the canvas."""
    width = canvas.measure(text, TAG) + 14
    x = max(0, min(centre[0] - width / 2, canvas.size.x - width))
    y = max(0, min(centre[1] - TAG_HEIGHT / 2, canvas.size.y - TAG_HEIGHT))
    return Rect(x, y, width, TAG_HEIGHT)


def tag(canvas: Canvas, text: str, rect: Rect, colour: Colour) -> None:
    """Dark words on a bright chip, which read over anything."""
    canvas.fill(rect, colour, radius=5)
    canvas.text(text, rect.centre, TAG)


class Tags:
    """Tags that keep clear of one another. The first to ask gets the place."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._placed: list[tuple[str, Rect, Colour]] = []

    def put(self, text: str, colour: Colour, *places: XY) -> None:
        for centre in places:
            rect = tag_rect(self._canvas, text, centre)
            if not any(_overlap(rect, other) for _, other, _ in self._placed):
                self._placed.append((text, rect, colour))
                return

    def draw(self) -> None:
        """Last of all, so that no line crosses a word."""
        for text, rect, colour in self._placed:
            tag(self._canvas, text, rect, colour)


def _overlap(a: Rect, b: Rect) -> bool:
    return a.x < b.right + 2 and b.x < a.right + 2 and a.y < b.bottom and b.y < a.bottom


def cross(canvas: Canvas, centre: XY, size: float, alpha: float = 1) -> None:
    x, y = centre
    for lean in (size, -size):
        canvas.line([(x - size, y - lean), (x + size, y + lean)], LOST, size / 2, alpha)


def clear_around(sheet: Sheet, area: Rect, *painted: Rect) -> None:
    """All but those parts, which are most of it and paint themselves."""
    xs = sorted({area.x, area.right, *(x for it in painted for x in (it.x, it.right))})
    ys = sorted({area.y, area.bottom, *(y for it in painted for y in (it.y, it.bottom))})
    for (top, bottom), (left, right) in product(pairwise(ys), pairwise(xs)):
        cell = Rect(left, top, right - left, bottom - top)
        if not any(each.contains(cell.centre) for each in painted):
            sheet.fill(cell, theme.INK)


def clear_screen(canvas: Canvas, views: Rect, *backed: Rect) -> None:
    """`backed` are to have a `backing`, whose corners are round."""
    solid = (each.inset(theme.RADIUS) for each in backed)
    canvas.kept(clear_around, theme.whole(canvas), views, *solid)


def backing(sheet: Sheet, rect: Rect) -> None:
    sheet.fill(rect, theme.STEEL, radius=theme.RADIUS)


def notice(canvas: Canvas, rect: Rect, text: str) -> None:
    """Says why there is nothing here."""
    style = theme.centred(BODY._replace(size=24))
    lines = canvas.wrap(text, style, rect.width - 4 * GAP)
    for row, line in enumerate(lines):
        canvas.text(line, (rect.centre.x, rect.centre.y + (row - (len(lines) - 1) / 2) * 32), style)


def columns(rect: Rect, count: int, gap: float = GAP) -> list[Rect]:
    width = (rect.width - gap * (count - 1)) / count
    return [Rect(rect.x + n * (width + gap), rect.y, width, rect.height) for n in range(count)]


def rows(rect: Rect, count: int, gap: float = GAP) -> list[Rect]:
    height = (rect.height - gap * (count - 1)) / count
    return [Rect(rect.x, rect.y + n * (height + gap), rect.width, height) for n in range(count)]


def cut_top(rect: Rect, height: float, gap: float = GAP) -> tuple[Rect, Rect]:
    """That much off the top, and the rest."""
    x, y, width, whole = rect
    return Rect(x, y, width, height), Rect(x, y + height + gap, width, whole - height - gap)


def cut_bottom(rect: Rect, height: float) -> tuple[Rect, Rect]:
    rest, bottom = cut_top(rect, rect.height - height - GAP)
    return bottom, rest


def cut_right(rect: Rect, width: float, gap: float = GAP) -> tuple[Rect, Rect]:
    x, y, whole, height = rect
    return Rect(x + whole - width, y, width, height), Rect(x, y, whole - width - gap, height)
