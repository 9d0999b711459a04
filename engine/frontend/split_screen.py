"""The split screen: where each seat's view goes, and which point of the map the mouse is over."""

from collections.abc import Callable

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride, Cgame
from engine.client.seats import Seats
from engine.common.geometry import Rect, Vec
from engine.common.visibility import VIEW_SPAN
from engine.frontend.devices.assignments import DeviceAssignments

GAP_SHARE = 1 / 270  # the gap between views, as a share of the screen's height
GAP_COLOUR = (66, 88, 118)
EMPTY_COLOUR = (7, 10, 16)
SIDE_BY_SIDE_ASPECT = 1.5  # two views go side by side if width / height is more, else stacked


def split(size: Vec, count: int) -> list[Rect]:
    """Divide the screen into equal boxes of whole pixels. Three views get four boxes."""
    columns, rows = (1, 1) if count <= 1 else (2, 2)
    if count == 2:
        columns, rows = (2, 1) if size.x > size.y * SIDE_BY_SIDE_ASPECT else (1, 2)
    gap = max(2, round(size.y * GAP_SHARE))
    width = max(1, (size.x - gap * (columns - 1)) // columns)
    height = max(1, (size.y - gap * (rows - 1)) // rows)
    return [
        Rect(column * (size.x - width), row * (size.y - height), width, height)
        for row in range(rows)
        for column in range(columns)
    ]


class SplitScreen:
    """Has each seat's cgame draw into its part of the screen, or wherever ui asks."""

    def __init__(
        self, seats: Seats, assignments: DeviceAssignments, screen: Callable[[], Canvas]
    ) -> None:
        self._seats, self._assignments, self._screen = seats, assignments, screen
        self._fraction = 1.0
        # By seat, the views that ui has drawn this frame: each one's box in pixels, and its camera.
        self._ui_views: dict[int, list[tuple[Rect, CameraOverride | None]]] = {}

    def shown_seats(self) -> list[int]:
        """The seats that get a view: those with a device, or all of them if none has one.

        When a player leaves, their seat's devices are taken away, and so its view goes too.
        """
        taken, devices = sorted(self._seats.taken), self._assignments
        return [seat for seat in taken if devices.keyboard(seat) or devices.pad(seat)] or taken

    def begin_frame(self, fraction: float) -> None:
        """Start a frame that shows the moment `fraction` of the way through the last step."""
        self._fraction = fraction
        self._ui_views.clear()

    def view_canvas(self) -> Canvas:
        """A canvas of the size of one view. All views are the same size."""
        screen = self._screen()
        return screen.region(split(screen.size, len(self.shown_seats()))[0])

    def draw(self, screen: Canvas) -> None:
        """Draw every seat's view. With three seats, the spare box shows an overview."""
        shown = self.shown_seats()
        boxes, cgames = split(screen.size, len(shown)), [self._cgame(seat) for seat in shown]
        if not all(cgames):
            screen.fill(Rect(0, 0, *screen.size), EMPTY_COLOUR)
        width, height = screen.size
        screen.fill(Rect(boxes[0].right, 0, boxes[-1].x - boxes[0].right, height), GAP_COLOUR)
        screen.fill(Rect(0, boxes[0].bottom, width, boxes[-1].y - boxes[0].bottom), GAP_COLOUR)
        for box, cgame in zip(boxes, cgames, strict=False):
            if cgame:
                cgame.draw(screen.region(box), self._fraction)
        if len(boxes) > len(shown) > 0 and cgames[0]:
            screen.fill(boxes[-1], EMPTY_COLOUR)
            cgames[0].draw_overview(screen.region(boxes[-1]))

    def draw_seat(self, canvas: Canvas, seat: int, override: CameraOverride | None) -> None:
        """Draw one seat's view where ui wants it, and remember the place for mouse aim."""
        if cgame := self._cgame(seat):
            cgame.draw(canvas, self._fraction, override)
            self._ui_views.setdefault(seat, []).append((_pixels(canvas), override))

    def locate(self, seat: int, pixel: Vec) -> Vec | None:
        """The point of the map under a pixel, in map units from the centre of the seat's camera.

        It is None if the seat has no view.
        """
        screen, shown, cgame = self._screen(), self.shown_seats(), self._cgame(seat)
        if seat not in shown:
            return None
        placed = self._ui_views.get(seat) or [
            (split(screen.size, len(shown))[shown.index(seat)], None)
        ]
        box, override = next((each for each in placed if each[0].contains(pixel)), placed[-1])
        offset = pixel - box.centre
        # A mouse outside the view counts as being on its edge, in the same direction.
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
    """The box that a canvas covers, in the window's pixels."""
    corner = canvas.locate((0, 0))
    unit = canvas.locate((1, 0)).x - corner.x
    return Rect(*(round(each / unit) for each in (*-corner, *canvas.size)))
