"""The server's view of the arena, side by side with the clients' views."""

from collections.abc import Sequence
from dataclasses import replace

from engine.api import (
    FIRST_GUEST,
    PEERS,
    SERVER,
    VIEW_SPAN,
    ZERO,
    CameraOverride,
    Canvas,
    Rect,
    Vec,
    theme,
)
from engine.api.xray.history import ShotRecord
from engine.api.xray.lessons import Lesson
from ui.xray import layout, styles
from ui.xray.annotator import ViewAnnotator
from ui.xray.panels.compare import SIDES, titles
from ui.xray.state import XrayState

# A small view shows a little less, so that it can still be read.
PLAY_SPAN = Vec(VIEW_SPAN.x * 0.8, VIEW_SPAN.y)
ZOOM_SLACK = 1.03  # the renderer rounds a zoom up
MAX_SHOT_OFFSET = 180  # map units
GUEST_SPAN = VIEW_SPAN * 1.2
PVS_SPAN = VIEW_SPAN * 1.6


class SideBySideViews:
    """Lays out the views, has the engine draw each, and annotates them."""

    def __init__(self, state: XrayState) -> None:
        self._state = state
        self.boxes: list[Rect] = []  # of a match's views
        self.playable: list[Rect] = []  # the views in which the mouse aims and fires
        self._on_server: dict[int, Vec] = {}  # where its view has each entity, shown or not
        self._guests_place = ZERO  # it stays between their lives
        self._aiming: ViewAnnotator | None = None  # of the view that a lesson's player aims in

    def draw_match(self, canvas: Canvas, rect: Rect) -> None:
        """Draw the server's view, then the shown seat's pair: seats 1 and 2, or seats 3 and 4.

        On a shared screen, the shown seat's view has the whole map, and everybody plays in that.
        While two clients are compared, the shown seat's view is drawn, and then theirs.
        """
        state, host = self._state, self._state.host
        if state.shows_guest:
            self._draw_guest(canvas, rect)
            return
        if state.in_duel:
            self._draw_peers(canvas, rect)
            return
        seats = state.seats() or [state.seat]
        first = seats.index(state.seat) // 2 * 2
        shared = host.shared_screen and not state.capture
        shown = [SERVER, *([state.seat] if shared else seats[first : first + 2])]
        compared = len(state.timeline.compared())
        shown = [state.seat] if compared else shown
        boxes = self.boxes = layout.columns(rect, len(shown) + compared)
        canvas.kept(layout.clear_around, rect, *boxes)
        self.draw_in(canvas, boxes, shown, shared)

    def draw_in(
        self, canvas: Canvas, boxes: list[Rect], shown: Sequence[int], shared: bool = False
    ) -> None:
        """Draw these views of a match, and in any boxes that are left the compared clients."""
        state, probe, host = self._state, self._state.probe, self._state.host
        self._begin_frame()
        if len(boxes) > len(shown):
            seats_view = probe.cgame(state.seat)
            centre = seats_view.camera(probe.fraction) if seats_view else ZERO
            self._draw_compared(canvas, boxes[1:], CameraOverride(centre, PLAY_SPAN), None)
        for who, box in zip(shown, boxes, strict=False):
            camera, cgame = probe.cgame(who or state.seat), probe.cgame(who)
            if not (camera and cgame):
                self._explain_missing_view(canvas, box, who)
                continue
            span = PVS_SPAN if who == SERVER and "pvs" in state.overlays else PLAY_SPAN
            override = CameraOverride(camera.camera(probe.fraction), span, hud=who != SERVER)
            if shared and (level := host.status.level):
                override = CameraOverride.whole_map(canvas.region(box), level, override.hud)
            elif who == SERVER and (shot := state.shown_shot) and state.inspecting:
                override = override._replace(centre=_middle_of(shot))
            if who == SERVER or not probe.live:
                cgame.draw(canvas.region(box), probe.fraction, override)
            else:
                host.draw_seat(canvas.region(box), who, override)
            annotator = ViewAnnotator(canvas, box, who, state)
            annotator.draw(self._on_server, {})
            if who == SERVER or state.inspecting:
                state.widgets.clickable(box, annotator.select)
            else:
                self.playable.append(box)

    def _draw_peers(self, canvas: Canvas, rect: Rect) -> None:
        state, probe = self._state, self._state.probe
        self._begin_frame()
        self.boxes = layout.columns(rect, len(PEERS))
        canvas.kept(layout.clear_around, rect, *self.boxes)
        for who, box in zip(PEERS, self.boxes, strict=True):
            if probe.live and who in state.host.seats():
                state.host.draw_seat(canvas.region(box), who, None)
            elif view := probe.cgame(who):
                view.draw(canvas.region(box), probe.fraction)
            ViewAnnotator(canvas, box, who, state).draw({}, {})
            if not state.inspecting:
                self.playable.append(box)

    def _draw_guest(self, canvas: Canvas, rect: Rect) -> None:
        """A guest's own screen is on another machine, so the server's view follows them."""
        state, probe = self._state, self._state.probe
        self._begin_frame()
        self.boxes = [rect]
        if not (cgame := probe.cgame(SERVER)):
            self._explain_missing_view(canvas, rect, SERVER)
            return
        place = cgame.place_of(state.seat - FIRST_GUEST, probe.fraction)
        self._guests_place = self._guests_place if place is None else place
        shot = state.shown_shot if state.inspecting else None
        camera = CameraOverride(_middle_of(shot) if shot else self._guests_place, GUEST_SPAN)
        cgame.draw(canvas.region(rect), probe.fraction, camera)
        annotator = ViewAnnotator(canvas, rect, SERVER, state)
        annotator.draw(self._on_server, {}, f"SERVER, following {state.name_of(state.seat)}")
        state.widgets.clickable(rect, annotator.select)

    def draw_lesson(self, canvas: Canvas, rect: Rect, lesson: Lesson, playable: bool) -> None:
        """Draw the step's views, in a row or a column, whichever is larger."""
        step = lesson.step
        state = self._state
        self._begin_frame()

        def zoom(boxes: list[Rect]) -> float:
            return min(boxes[0].width / step.view.width, boxes[0].height / step.view.height)

        count = len(step.views or step.compare)
        boxes = max(layout.columns(rect, count), layout.rows(rect, count), key=zoom)
        canvas.kept(layout.clear_around, rect, *boxes)
        span = Vec(boxes[0].width, boxes[0].height) / zoom(boxes) * ZOOM_SLACK
        camera = CameraOverride(step.view.centre, span)
        if not step.views:
            self._draw_compared(canvas, boxes, camera, lesson)
        for who, box in zip(step.views, boxes, strict=False):
            override = camera._replace(hud=step.hud and who != SERVER)
            if not (cgame := state.probe.cgame(who)):
                self._explain_missing_view(canvas, box, who)
                continue
            cgame.draw(canvas.region(box), state.probe.fraction, override)
            annotator = ViewAnnotator(canvas, box, who, state)
            annotator.draw(self._on_server, lesson.paths(who))
            if not playable:
                state.widgets.clickable(box, annotator.select)
            elif who == step.seat:
                self._aiming = annotator

    def point_under(self, mouse: Vec) -> Vec | None:
        """The point of the map under the mouse, if that is in the view of a lesson's player."""
        return self._aiming.point_under(mouse) if self._aiming else None

    def _draw_compared(
        self, canvas: Canvas, boxes: list[Rect], camera: CameraOverride, lesson: Lesson | None
    ) -> None:
        """Draw the two compared clients. Each has a probe, and so a state, of its own."""
        state, clients = self._state, self._state.timeline.compared()
        for box in boxes[len(clients) :]:
            canvas.fill(box, theme.STEEL)
        for side, client, title, box in zip(SIDES, clients, titles(clients), boxes, strict=False):
            if not (cgame := (probe := client.probe).cgame(1)):
                canvas.fill(box, theme.STEEL)
                continue
            since = state.since + probe.now - state.probe.now
            own = replace(state, probe=probe, seat=1, since=since, packet=None, shot=None)
            cgame.draw(canvas.region(box), probe.fraction, camera)
            paths = lesson.paths(side) if lesson else {}
            ViewAnnotator(canvas, box, 1, own).draw(self._on_server, paths, title)

    def _begin_frame(self) -> None:
        cgame = self._state.probe.cgame(SERVER)
        drawn = cgame.drawn(self._state.probe.fraction) if cgame else ()
        self._on_server = {each.entity: each.origin for each in drawn}
        self.playable = []
        self._aiming = None

    def _explain_missing_view(self, canvas: Canvas, box: Rect, who: int) -> None:
        state = self._state
        if who != SERVER or state.probe.cgame(SERVER):
            text = f"Client {who or state.seat} is not in the match."
        elif not (state.probe.remote or state.in_demo):
            text = "There is no view of the server for this moment."
        elif state.capture:
            text = "The server was on another machine, so this capture holds the client's end only."
        elif state.in_demo:
            text = "A demo holds what one client was told, so there is no server's view."
        else:
            address = state.host.status.address
            text = f"The server is at {address}. Its view cannot be shown from here."
        canvas.fill(box, theme.STEEL)
        styles.notice(canvas, box, text)


def _middle_of(shot: ShotRecord) -> Vec:
    """Half way to the shot's target, or as far as still leaves that in view."""
    aimed = shot.target.present if shot.target else shot.origin
    back = (shot.origin - aimed) / 2
    return aimed + back.limited(MAX_SHOT_OFFSET)
