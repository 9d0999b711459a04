"""The server's view beside the clients'."""

from engine.api import SERVER, VIEW_SPAN, CameraOverride, Canvas, DrawnEntity, Lesson, Rect, Vec
from ui import theme
from ui.xray import look
from ui.xray.bench import Bench
from ui.xray.corrections import Corrections
from ui.xray.pane import Pane

PLAY_SPAN = VIEW_SPAN * 0.8  # a small view shows a little less, so that it can still be read
ZOOM_SLACK = 1.03  # the renderer rounds a zoom up
PVS_SPAN = VIEW_SPAN * 1.6


class Views:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._corrections = bench, Corrections()
        self.played: list[Rect] = []  # where the mouse aims and fires
        self._server_view: list[DrawnEntity] = []  # from the server's view, which is drawn first

    def forget_corrections(self) -> None:
        self._corrections = Corrections()

    def draw_match(self, canvas: Canvas, rect: Rect) -> None:
        """The server, the seat whose link is shown, and the other of its pair."""
        bench, probe, host = self._bench, self._bench.probe, self._bench.host
        seats = host.seats()
        first = seats.index(bench.seat) // 2 * 2
        whos = [SERVER, *seats[first : first + 2]]
        self.played, self._server_view = [], []
        boxes = look.columns(rect, len(whos))
        canvas.kept(look.clear_around, rect, *boxes)
        for who, box in zip(whos, boxes, strict=True):
            camera = probe.cgame(who or bench.seat)
            if not (camera and probe.cgame(who)):
                self._explain(canvas, box, who)
                continue
            span = PVS_SPAN if who == SERVER and "pvs" in bench.overlays else PLAY_SPAN
            override = CameraOverride(camera.camera(probe.fraction), span, hud=who != SERVER)
            if who == SERVER:
                host.xray.draw(canvas.region(box), who, override)
            else:
                host.draw_seat(canvas.region(box), who, override)
            playing = who != SERVER and not host.xray.paused
            self.played += [box] * playing
            self._annotate(canvas, box, who, override, None, clickable=not playing)

    def draw_lesson(self, canvas: Canvas, rect: Rect, lesson: Lesson) -> None:
        """Side by side or one above the other, whichever shows the scene larger."""
        step = lesson.steps[lesson.index]
        self.played, self._server_view = [], []

        def zoom(boxes: list[Rect]) -> float:
            return min(boxes[0].width / step.view.width, boxes[0].height / step.view.height)

        boxes = max(look.columns(rect, 2), look.rows(rect, 2), key=zoom)
        canvas.kept(look.clear_around, rect, *boxes)
        span = Vec(boxes[0].width, boxes[0].height) / zoom(boxes) * ZOOM_SLACK
        for who, box in zip((SERVER, step.seat), boxes, strict=True):
            override = CameraOverride(step.view.centre, span, hud=step.hud and who != SERVER)
            if self._bench.probe.cgame(who):
                self._bench.host.xray.draw(canvas.region(box), who, override)
                self._annotate(canvas, box, who, override, lesson, clickable=True)
            else:
                self._explain(canvas, box, who)

    def _annotate(
        self,
        canvas: Canvas,
        box: Rect,
        who: int,
        override: CameraOverride,
        lesson: Lesson | None,
        clickable: bool,
    ) -> None:
        probe = self._bench.probe
        cgame = probe.cgame(who)
        assert cgame
        drawn = list(cgame.drawn(probe.fraction))
        if who == SERVER:
            self._server_view = drawn
        correction = self._corrections.latest(probe, who, cgame) if who != SERVER else None
        pane = Pane(canvas, box, who, override, self._bench)
        pane.draw(drawn, self._server_view, lesson.paths(who) if lesson else {}, correction)
        if clickable:
            pane.offer_clicks(drawn)

    def _explain(self, canvas: Canvas, box: Rect, who: int) -> None:
        host = self._bench.host
        if who != SERVER or self._bench.probe.cgame(SERVER):
            text = f"Client {who or self._bench.seat} is not in the match."
        elif host.xray.demo:
            text = "A demo holds what one client was told, so there is no server's view."
        else:
            text = f"The server is at {host.status.address}. Its view cannot be shown from here."
        canvas.fill(box, theme.STEEL)
        look.notice(canvas, box, text)
