"""Time on a client, which has two clocks.

The interpolated clock runs a little behind the newest snapshot, so that there is usually an update
on each side of it to draw between. Everything that the server tells of is shown on that clock.
The predicted clock is the number of the newest user command. Only this client's own player and
shots are shown on that one.
"""

from collections.abc import Callable
from typing import NamedTuple

from engine.api import ticks

MAX_WAIT = ticks(1)  # however far off a scheduled tick is


class Moment(NamedTuple):
    """One instant, read on both clocks. Frames are drawn between steps, so these have fractions."""

    time: float  # the interpolated clock, in the server's ticks
    predicted: float  # the predicted clock, in this client's command numbers
    fraction: float  # of the way through the last step, from 0 to 1


class Schedule:
    """Calls that wait for the interpolated clock.

    A message arrives a little before that clock reaches its tick. If a shot were sounded on
    arrival, it would be heard before the shooter is seen to get there.
    """

    def __init__(self, time: Callable[[], float]) -> None:
        self._time = time
        self._waiting: list[tuple[float, Callable[[], object]]] = []

    def at(self, tick: float, call: Callable[[], object]) -> None:
        """Make the call when the interpolated clock reaches this tick."""
        self._waiting.append((min(tick, self._time() + MAX_WAIT), call))

    def run_due(self) -> None:
        waiting, self._waiting = self._waiting, []
        for tick, call in waiting:
            if tick <= self._time():
                call()
            else:
                self._waiting.append((tick, call))
