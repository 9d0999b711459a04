"""Holding the seats back from a new map until its pictures are ready."""

import time

from engine.api.canvas import Canvas
from engine.client.seats import Seats
from engine.common.maps.level import Level
from engine.common.visibility import VIEW_SPAN

BUDGET = 0.03  # seconds of each frame


class Loading:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._prepared: Level | None = None
        self.progress = 0.0

    @property
    def level(self) -> Level | None:
        return next((seat.state.world.level for seat in self._seats if seat.state), None)

    def hold(self, drawing: bool) -> None:
        ready = not drawing or self.level is self._prepared
        for seat in self._seats:
            seat.ready = ready or seat.playing

    def work(self, view: Canvas) -> None:
        level = self.level
        self.progress = prepare(view, level, BUDGET) if level else 0.0
        if self.progress >= 1:
            self._prepared = level


def prepare(view: Canvas, level: Level, seconds: float) -> float:
    """Work on a map's pictures for about this long, and say how much is done."""
    deadline = time.perf_counter() + seconds
    while (done := view.prepare(level, VIEW_SPAN)) < 1 and time.perf_counter() < deadline:
        pass
    return done
