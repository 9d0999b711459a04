"""Loading a map: the seats stay out of play until the renderer has prepared its pictures.

The work is spread over frames, so that ui can show its progress.
"""

import time
from collections.abc import Iterator

from engine.api.canvas import Canvas
from engine.client.seats import Seats
from engine.client.state import ClientState
from engine.common.geometry import Vec
from engine.common.maps.level import Level
from engine.common.visibility import VIEW_SPAN
from engine.frontend.renderer.interface import Renderer

BUDGET = 0.03  # seconds of each frame that may go to loading
MAP_SHARE = 0.9  # of the progress that is shown; the rest is cgame's samples


class MapLoader:
    """Prepares the pictures of the seats' map, and tells the seats when they may enter it."""

    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._prepared: Level | None = None
        self._samples: Iterator[None] = iter(())  # those that are still to be drawn
        self._samples_for: tuple[ClientState, Renderer] | None = None
        self.progress = 0.0  # 0 to 1

    @property
    def level(self) -> Level | None:
        """The map that the seats are on or are loading, if any."""
        return state.world.level if (state := self._state) else None

    @property
    def _state(self) -> ClientState | None:
        return next((seat.state for seat in self._seats if seat.state), None)

    def hold_seats(self, drawing: bool) -> None:
        """Keep waiting seats out of play until the map is ready, unless nothing is being drawn."""
        ready = not drawing or self.level is self._prepared
        for seat in self._seats:
            seat.ready = ready or seat.playing

    def load_some(self, renderer: Renderer, view: Canvas, span: Vec) -> None:
        """Do one frame's share of the work, for views of this size that show this span."""
        deadline, state = time.perf_counter() + BUDGET, self._state
        done = prepare_map(view, state.world.level, BUDGET, span) if state else 0.0
        self.progress = done * MAP_SHARE
        if not state or done < 1:
            return
        if self._samples_for != (state, renderer):
            self._samples_for = state, renderer
            self._samples = iter(state.cgame.precache(renderer.canvas(), view, span))
        if all(time.perf_counter() < deadline for _ in self._samples):
            self.progress = 1.0
            self._prepared = state.world.level
            self._samples_for = None


def prepare_map(view: Canvas, level: Level, seconds: float, span: Vec = VIEW_SPAN) -> float:
    """Work on a map's pictures for about `seconds`. Return the share that is done, 0 to 1."""
    deadline = time.perf_counter() + seconds
    while (done := view.prepare(level, span)) < 1 and time.perf_counter() < deadline:
        pass
    return done
