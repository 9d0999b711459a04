"""The progress of a file that is being saved, exported or opened, and then how that ended."""

from engine.api import Canvas, KeyPress, Rect, Vec, theme
from ui.interface import Interface, Overlay
from ui.xray import layout, styles
from ui.xray.widgets import Widgets

KEY = "DEL"
WIDTH, HEIGHT, TOP, BUTTON = 440, 46, 76, 140  # units
OUTCOME_TIME = 5.0  # seconds
TEXT = styles.BODY._replace(size=19)


class JobBar(Overlay):
    def __init__(self, ui: Interface) -> None:
        super().__init__(ui)
        self._widgets = Widgets()
        self._was_running = False
        self._outcome_time = 0.0  # seconds that are left of it

    def think(self, seconds: float) -> None:
        running = self.ui.xray.jobs.running is not None
        ended = self._was_running and not running
        self._outcome_time = OUTCOME_TIME if ended else self._outcome_time - seconds
        self._was_running = running

    def key(self, press: KeyPress) -> bool:
        if not self.ui.xray.jobs.running:
            return False
        if press.key == "MOUSE1":  # in play, a click is a shot
            return self.ui.xray.is_on and self._widgets.key(press)
        return press.key == KEY and self._has_key and self._widgets.key(press)

    def pointer(self, pixel: Vec) -> bool:
        self._widgets.point(pixel)
        return False

    def draw(self, canvas: Canvas) -> None:
        jobs = self.ui.xray.jobs
        if not (jobs.running or (self._outcome_time > 0 and jobs.outcome)):
            return
        canvas = canvas.fitted(*layout.SCREEN)
        self._widgets.begin(canvas)
        if not (job := jobs.running):
            lines = canvas.wrap(jobs.outcome, TEXT, WIDTH - 20)[:4]
            width = 20 + max((canvas.measure(line, TEXT) for line in lines), default=0)
            box = Rect((canvas.size.x - width) / 2, TOP, width, 12 + 22 * len(lines))
            canvas.fill(box, theme.INK, 0.85, radius=6)
            for row, line in enumerate(lines):
                canvas.text(line, (box.x + 10, box.y + 17 + 22 * row), TEXT)
            return
        box = Rect((canvas.size.x - WIDTH) / 2, TOP, WIDTH, HEIGHT)
        canvas.fill(box, theme.INK, 0.85, radius=6)
        button, rest = layout.cut_right(box.inset(6), BUTTON)
        theme.fit(canvas, job.title, (rest.x + 4, rest.y + 11), TEXT, rest.width - 8)
        track = Rect(rest.x + 4, rest.bottom - 7, rest.width - 8, 6)
        canvas.fill(track, theme.PLATE)
        canvas.fill(track._replace(width=track.width * job.done), theme.TRIM)
        self._widgets.button(button, "Cancel", jobs.cancel, key=KEY * self._has_key)

    @property
    def _has_key(self) -> bool:
        return KEY not in self.host.binds(1)
