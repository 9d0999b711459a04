"""Loading a map: the seats stay out of play until the renderer has prepared its pictures.

The work is spread over frames, so that ui can show its progress.
"""

import time

from engine.api.canvas import Canvas
from engine.client.seats import Seats
from engine.common.geometry import Vec
from engine.common.maps.level import Level
from engine.common.visibility import VIEW_SPAN

BUDGET = 0.03  # seconds of each frame that may go to loading


class MapLoader:
    """Prepares the pictures of the seats' map, and tells the seats when they may enter it."""

    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._prepared: Level | None = None
        self.progress = 0.0  # 0 to 1

    @property
    def level(self) -> Level | None:
        """The map that the seats are on or are loading, if any."""
        return next((seat.state.world.level for seat in self._seats if seat.state), None)

    def hold_seats(self, drawing: bool) -> None:
        """Keep waiting seats out of play until the map is ready, unless nothing is being drawn."""
        ready = not drawing or self.level is self._prepared
        for seat in self._seats:
            seat.ready = ready or seat.playing

    def load_some(self, view: Canvas, span: Vec) -> None:
        """Do one frame's share of the work, for views of this size that show this span."""
        level = self.level
        self.progress = prepare_map(view, level, BUDGET, span) if level else 0.0
        if self.progress >= 1:
            self._prepared = level


def prepare_map(view: Canvas, level: Level, seconds: float, span: Vec = VIEW_SPAN) -> float:
    """Work on a map's pictures for about `seconds`. Return the share that is done, 0 to 1."""
    deadline = time.perf_counter() + seconds
    while (done := view.prepare(level, span)) < 1 and time.perf_counter() < deadline:
        pass
    return done
