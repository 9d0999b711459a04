"""The bot match that plays behind the main menu.

It runs in a private session, so it makes no sound and never shows in the console, `report` or
`trace`.
"""

from collections.abc import Callable

from engine.api.canvas import Canvas
from engine.api.cgame import CameraOverride
from engine.common.clock import TICK
from engine.common.geometry import Rect, Vec
from engine.common.visibility import VIEW_SPAN
from engine.frontend.loading import prepare_map
from engine.host.session import Session

DARK = (9, 12, 19)
FADE_IN = 0.8  # seconds
BUDGET = 0.008  # seconds of each frame that may go to preparing the map's pictures
MAX_STEPS = 3  # per frame, so that a slow machine slows the match and not the menu
CAMERA_EASING = 2.5  # per second: how fast the camera closes on the bot that it follows
OFF_CENTRE = Vec(-VIEW_SPAN.x / 7, 0)  # puts that bot on the right, clear of the menu
SCRIPT = "backdrop.cfg"  # an asset that starts the match: the engine knows no maps or modes


class MenuBackdrop:
    """Starts, runs and draws the match behind the main menu."""

    def __init__(self, new_session: Callable[[], Session]) -> None:
        self._new_session = new_session
        self._session: Session | None = None
        self._steps_due = self._shown_for = self._frame_seconds = 0.0
        self._centre: Vec | None = None  # of the camera
        self._disabled = False

    def run(self, seconds: float) -> None:
        """Advance the match by one frame, starting it first if need be."""
        if self._disabled:
            return
        if not self._session:
            self._session = self._new_session()
            self._session.shell.queue.add(f"exec {SCRIPT}")
        self._frame_seconds = seconds
        self._steps_due = min(self._steps_due + seconds / TICK, MAX_STEPS)
        while self._steps_due >= 1:
            self._steps_due -= 1
            self._session.step()

    def stop(self) -> None:
        if self._session:
            self._session.stop()
        self._session, self._centre, self._shown_for = None, None, 0.0

    def reset(self) -> None:
        """The mods are changing, so whatever had it disabled may be gone."""
        self._disabled = False
        self.stop()

    def disable(self) -> None:
        """Stop for good. A module has raised an exception, and a new match might hit it again."""
        self._disabled = True
        self.stop()

    def draw(self, canvas: Canvas) -> None:
        """Draw the match, fading in from dark once its map's pictures are ready."""
        seat = self._session.seats.taken.get(1) if self._session else None
        state = seat.state if seat and seat.playing else None
        if state and (self._shown_for or prepare_map(canvas, state.world.level, BUDGET) >= 1):
            self._shown_for += self._frame_seconds
            goal = state.cgame.camera(self._steps_due) + OFF_CENTRE
            if self._centre is None or (goal - self._centre).length > VIEW_SPAN.y / 2:
                self._centre = goal
            self._centre = self._centre.interpolate_to(goal, CAMERA_EASING * self._frame_seconds)
            state.cgame.draw(canvas, self._steps_due, CameraOverride(self._centre, VIEW_SPAN))
        if self._shown_for < FADE_IN or not state:
            shown = self._shown_for / FADE_IN if state else 0
            canvas.fill(Rect(0, 0, *canvas.size), DARK, 1 - shown)
