"""The match behind the main menu: a session of its own, which nothing else can see or hear."""

from collections.abc import Callable

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride
from engine.common.clock import TICK
from engine.common.geometry import Rect, Vec
from engine.common.visibility import VIEW_SPAN
from engine.frontend.loading import prepare
from engine.host.session import Session

DARK = (9, 12, 19)
FADE_IN = 0.8  # seconds
BUDGET = 0.008  # seconds of each frame, for preparing the map's pictures
MAX_STEPS = 3  # a frame: on a slow machine the match slows, and the menu does not
CAMERA_EASING = 2.5  # of the way to the followed bot, each second
OFF_CENTRE = Vec(-VIEW_SPAN.x / 7, 0)  # the menu is on the left
SCRIPT = "backdrop.cfg"  # among the assets, since the engine knows no maps or modes


class Backdrop:
    def __init__(self, private: Callable[[], Session]) -> None:
        self._private = private
        self._session: Session | None = None
        self._owed = self._age = self._seconds = 0.0
        self._centre: Vec | None = None
        self._given_up = False

    def run(self, seconds: float) -> None:
        if self._given_up:
            return
        if not self._session:
            self._session = self._private()
            self._session.shell.queue.add(f"exec {SCRIPT}")
        self._owed, self._seconds = min(self._owed + seconds / TICK, MAX_STEPS), seconds
        while self._owed >= 1:
            self._owed -= 1
            self._session.step()

    def stop(self) -> None:
        if self._session:
            self._session.stop()
        self._session, self._centre, self._age = None, None, 0.0

    def give_up(self) -> None:
        """A module has a bug, which this match would meet again and again."""
        self._given_up = True
        self.stop()

    def draw(self, canvas: Canvas) -> None:
        seat = self._session.seats.taken.get(1) if self._session else None
        state = seat.state if seat and seat.playing else None
        if state and (self._age or prepare(canvas, state.world.level, BUDGET) >= 1):
            self._age += self._seconds
            goal = state.cgame.camera(self._owed) + OFF_CENTRE
            if self._centre is None or (goal - self._centre).length > VIEW_SPAN.y / 2:
                self._centre = goal
            self._centre = self._centre.interpolate_to(goal, CAMERA_EASING * self._seconds)
            state.cgame.draw(canvas, self._owed, CameraOverride(self._centre, VIEW_SPAN))
        if self._age < FADE_IN or not state:
            shown = self._age / FADE_IN if state else 0
            canvas.fill(Rect(0, 0, *canvas.size), DARK, 1 - shown)
