"""The split screen: where each seat's view goes, and what the mouse points at in it."""

from collections.abc import Callable

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride, Cgame
from engine.client.seats import Seats
from engine.common.geometry import Rect, Vec
from engine.common.visibility import VIEW_SPAN
from engine.frontend.devices.owners import Owners

GAP_SHARE = 1 / 270  # of the screen's height, between views
GAP_COLOUR = (66, 88, 118)
EMPTY = (7, 10, 16)
SIDE_BY_SIDE = 1.5  # two views share a screen wider than this by its width


def split(size: Vec, count: int) -> list[Rect]:
    """Views of one size, in whole pixels. Three are given four."""
    columns, rows = (1, 1) if count <= 1 else (2, 2)
    if count == 2:
        columns, rows = (2, 1) if size.x > size.y * SIDE_BY_SIDE else (1, 2)
    gap = max(2, round(size.y * GAP_SHARE))
    width = max(1, (size.x - gap * (columns - 1)) // columns)
    height = max(1, (size.y - gap * (rows - 1)) // rows)
    return [
        Rect(column * (size.x - width), row * (size.y - height), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


class Views:
    def __init__(self, seats: Seats, owners: Owners, screen: Callable[[], Canvas]) -> None:
        self._seats, self._owners, self._screen = seats, owners, screen
        self._fraction = 1.0
        # Where ui has drawn each seat: a box of pixels, and its camera.
        self._placed: dict[int, list[tuple[Rect, CameraOverride | None]]] = {}

    def shown(self) -> list[int]:
        """A seat with no device is one whose player has left. It has no view."""
        taken, owners = sorted(self._seats.taken), self._owners
        return [seat for seat in taken if owners.keyboard(seat) or owners.pad(seat)] or taken

    def begin(self, fraction: float) -> None:
        self._fraction = fraction
        self._placed.clear()

    def first(self) -> Canvas:
        """A canvas of the size that every view has."""
        screen = self._screen()
        return screen.region(split(screen.size, len(self.shown()))[0])

    def draw(self, screen: Canvas) -> None:
        shown = self.shown()
        boxes, cgames = split(screen.size, len(shown)), [self._cgame(seat) for seat in shown]
        if not all(cgames):
            screen.fill(Rect(0, 0, *screen.size), EMPTY)
        width, height = screen.size
        screen.fill(Rect(boxes[0].right, 0, boxes[-1].x - boxes[0].right, height), GAP_COLOUR)
        screen.fill(Rect(0, boxes[0].bottom, width, boxes[-1].y - boxes[0].bottom), GAP_COLOUR)
        for box, cgame in zip(boxes, cgames, strict=False):
            if cgame:
                cgame.draw(screen.region(box), self._fraction)
        if len(boxes) > len(shown) > 0 and cgames[0]:
            screen.fill(boxes[-1], EMPTY)
            cgames[0].draw_overview(screen.region(boxes[-1]))

    def draw_seat(self, canvas: Canvas, seat: int, override: CameraOverride | None) -> None:
        if cgame := self._cgame(seat):
            cgame.draw(canvas, self._fraction, override)
            self._placed.setdefault(seat, []).append((_pixels(canvas), override))

    def locate(self, seat: int, pixel: Vec) -> Vec | None:
        """What a pixel shows, in map units from the middle of the seat's own camera."""
        screen, shown, cgame = self._screen(), self.shown(), self._cgame(seat)
        if seat not in shown:
            return None
        placed = self._placed.get(seat) or [
            (split(screen.size, len(shown))[shown.index(seat)], None)
        ]
        box, override = next((each for each in placed if each[0].contains(pixel)), placed[-1])
        offset = pixel - box.centre
        # Beyond its own view, the mouse points the same way from the edge.
        offset /= max(
            1, 2 * abs(offset.x) / (box.width or 1), 2 * abs(offset.y) / (box.height or 1)
        )
        if override and cgame:
            zoom = screen.region(box).zoom(override.span)
            return offset / zoom + override.centre - cgame.camera(self._fraction)
        return offset / screen.region(box).zoom(VIEW_SPAN)

    def _cgame(self, number: int) -> Cgame | None:
        seat = self._seats.taken.get(number)
        return seat.state.cgame if seat and seat.state and seat.playing else None


def _pixels(canvas: Canvas) -> Rect:
    """Where a canvas is in the window."""
    corner = canvas.locate((0, 0))
    unit = canvas.locate((1, 0)).x - corner.x
    return Rect(*(round(each / unit) for each in (*-corner, *canvas.size)))
