"""Where each seat's view goes, and which point of the map the mouse is over.

Either the screen is split into a box for each seat, or all the seats share one picture of the whole
map. This file decides the boxes; cgame draws in them.
"""

from collections.abc import Callable

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride, FullCgame, InspectedView
from engine.client.seats import Seats
from engine.client.state import ClientState
from engine.common.console.cvars import SEATS, CvarStore
from engine.common.geometry import Rect, Vec
from engine.common.maps.level import TILE
from engine.common.visibility import VIEW_SPAN, view_span
from engine.frontend.devices.assignments import DeviceAssignments

GAP_SHARE = 1 / 270  # the gap between views, as a share of the screen's height
GAP_COLOUR = (66, 88, 118)
EMPTY_COLOUR = (7, 10, 16)
SIDE_BY_SIDE_ASPECT = 1.5  # two views go side by side if width / height is more, else stacked
BAR_SHARE = 0.1  # of a shared screen's height: the HUD's, above the map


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
        self,
        seats: Seats,
        cvars: CvarStore,
        assignments: DeviceAssignments,
        screen: Callable[[], Canvas],
    ) -> None:
        self._seats = seats
        self._cvars = cvars
        self._assignments = assignments
        self._screen = screen
        self._fraction = 1.0
        self._places: list[int] = []  # for each box, the seat that has it or last had it
        self._reported_for: object = None  # the layout that `cl_viewSpan` describes
        self._refused: ClientState | None = None  # it has been told why the screen is not shared
        # By seat, the views that ui has drawn this frame: each one's box in pixels, and its camera.
        self._ui_views: dict[int, list[tuple[Rect, CameraOverride | None]]] = {}

    @property
    def shared(self) -> bool:
        """Whether the seats share one picture."""
        return bool((state := self._first_state()) and state.shared_screen)

    def shown_seats(self) -> list[int]:
        """The seats that get a view: those with a device, or all of them if none has one."""
        taken, devices = sorted(self._seats.taken), self._assignments
        return [seat for seat in taken if devices.keyboard(seat) or devices.pad(seat)] or taken

    def viewports(self) -> dict[int, Rect]:
        """By seat, its part of the screen, in pixels."""
        size, shown = self._screen().size, self.shown_seats()
        if self.shared:
            return dict.fromkeys(shown, Rect(0, 0, *size))
        boxes = zip(self._places, split(size, len(self._places)), strict=False)
        return {seat: box for seat, box in boxes if seat in shown}

    def step(self) -> None:
        """Follow the seats as they come and go. It is called after each step, drawn or not."""
        self._assign_places()
        self._report_spans()
        self._explain_refusal()

    def begin_frame(self, fraction: float) -> None:
        """Start a frame that shows the moment `fraction` of the way through the last step."""
        self._fraction = fraction
        self._ui_views.clear()

    def first_view(self) -> tuple[Canvas, Vec]:
        """The canvas and the span of one picture of the map. All of them are the same size."""
        screen, state = self._screen(), self._first_state()
        if state and state.shared_screen:
            arena = screen.region(_below_bar(screen.size))
            return arena, CameraOverride.whole_map(arena, state.world.level).span
        span = view_span(state.world.level) if state else VIEW_SPAN
        return screen.region(split(screen.size, len(self._places))[0]), span

    def draw(self, screen: Canvas) -> None:
        places = self.viewports().items()
        views = {cgame: box for seat, box in places if (cgame := self._cgame(seat))}
        first, boxes = next(iter(views), None), split(screen.size, len(self._places))
        if not first:
            screen.fill(Rect(0, 0, *screen.size), EMPTY_COLOUR)
            for seat, box in places:  # a seat with no server has a view, but no cgame
                if view := self._view(seat):
                    view.draw(screen.region(box), self._fraction)
        elif self.shared:
            first.draw_shared(screen, self._fraction, list(views), _below_bar(screen.size))
        elif len(boxes) == 1:
            first.draw(screen, self._fraction)
        else:
            width, height = screen.size
            screen.fill(Rect(boxes[0].right, 0, boxes[-1].x - boxes[0].right, height), GAP_COLOUR)
            screen.fill(Rect(0, boxes[0].bottom, width, boxes[-1].y - boxes[0].bottom), GAP_COLOUR)
            spare = [box for box in boxes if box not in views.values()]
            for box in spare:
                screen.fill(box, EMPTY_COLOUR)
            last_spare = spare[-1] if spare else None
            first.draw_split(screen, self._fraction, dict(views.items()), last_spare)

    def draw_seat(self, canvas: Canvas, seat: int, override: CameraOverride | None) -> None:
        """Draw one seat's view where ui wants it, and remember the place for mouse aim."""
        if view := self._view(seat):
            view.draw(canvas, self._fraction, override)
            for each in self.shown_seats() if self.shared else (seat,):
                self._ui_views.setdefault(each, []).append((_pixels(canvas), override))

    def locate(self, seat: int, pixel: Vec) -> Vec | None:
        """The point of the map under a pixel, in map units from the centre of the seat's camera.

        It is None if the seat has no view.
        """
        screen, view = self._screen(), self._view(seat)
        if placed := self._ui_views.get(seat):
            box, override = next((each for each in placed if each[0].contains(pixel)), placed[-1])
            span = override.span if override else VIEW_SPAN
        elif viewport := self.viewports().get(seat):
            override, span = None, self.first_view()[1]
            box = _below_bar(screen.size) if self.shared else viewport
        else:
            return None
        if view and view.last_camera:  # a mod may have changed the span
            span = view.last_camera.span
        offset = pixel - box.centre
        # A mouse outside the view counts as being on its edge, in the same direction.
        across, down = 2 * abs(offset.x) / (box.width or 1), 2 * abs(offset.y) / (box.height or 1)
        offset /= max(1, across, down)
        offset /= screen.region(box).zoom(span)
        if override and view:
            return offset + override.centre - view.camera(self._fraction)
        return offset

    def _assign_places(self) -> None:
        """Give each seat a box. Until the next map, one who leaves does not move the others."""
        shown = self.shown_seats()
        cgames = {seat: self._cgame(seat) for seat in shown}
        without = [seat for seat, cgame in cgames.items() if cgame and not cgame.needs_view]
        if len(shown) == 1 or without or not any(cgames.values()):
            self._places = [seat for seat in shown if seat not in without] or shown
            return
        for seat in shown:
            if seat not in self._places:
                left = [place for place, each in enumerate(self._places) if each not in shown]
                place = left[0] if left else len(self._places)
                self._places[place : place + 1] = [seat]

    def _report_spans(self) -> None:
        """Keep `cl_viewSpan` up to date, in whole tiles. It is empty where the whole map shows."""
        state = self._first_state()
        map_size = state.world.level.size if state else None
        layout = self._screen().size, len(self._places), self.shared, map_size
        if layout != self._reported_for:
            self._reported_for = layout
            view, span = self.first_view()
            tiles = (round(side / view.zoom(span) / TILE) for side in view.size)
            value = "" if self.shared else " ".join(str(each * TILE) for each in tiles)
            for seat in SEATS:
                self._cvars.set("cl_viewSpan", value, seat)

    def _explain_refusal(self) -> None:
        """If `cl_screen shared` cannot be had, say why, once for each map."""
        state = self._first_state()
        if self._cvars.string("cl_screen") != "shared" or self.shared:
            self._refused = None
        elif state and state.live and state.clock.started and state is not self._refused:
            self._refused = state
            state.cgame.sharing_refused(state.why_not_shared)

    def _first_state(self) -> ClientState | None:
        return next((seat.state for seat in self._seats if seat.state), None)

    def _view(self, number: int) -> InspectedView | None:
        seat = self._seats.taken.get(number)
        return seat.view if seat else None

    def _cgame(self, number: int) -> FullCgame | None:
        seat = self._seats.taken.get(number)
        return seat.state.cgame if seat and seat.state and seat.playing else None


def _below_bar(size: Vec) -> Rect:
    """The part of a shared screen that shows the map."""
    bar = round(size.y * BAR_SHARE)
    return Rect(0, bar, size.x, size.y - bar)


def _pixels(canvas: Canvas) -> Rect:
    """The box that a canvas covers, in the window's pixels."""
    corner = canvas.locate((0, 0))
    unit = canvas.locate((1, 0)).x - corner.x
    return Rect(*(round(each / unit) for each in (*-corner, *canvas.size)))
