"""Lag compensation: where each target was, so that an instant shot hits what its shooter saw.

A client draws other players in the past, by half its ping and its interpolation delay, and its
shot takes as long again to be run. So each user command says what time the screen showed, and
`Avatar.trace` tests the shot against the targets as they were then. One that had yet to appear,
by a spawn or a teleport, is not hit. A door or a pane that a client draws ahead of that time
overrides `Target.shape_in`.

Projectiles are not compensated. They fly in the server's present, so that they can be dodged.
"""

import math
from collections import deque
from typing import NamedTuple

from engine.api import TICK_RATE, Client, Cvars, UserCommand, clamp, ticks
from game.settings import LAG_COMPENSATION, MAX_REWIND, REWIND_LIMIT
from game.shared.shapes import Box, Shape

MAX_SHAPES = ticks(REWIND_LIMIT / 1000) + 2  # a target has at most one a tick


class Sight(NamedTuple):
    """What is known of a shooter's screen, as they fired."""

    slot: int
    time: float  # the interpolated clock, as far back as the server will go
    # A target that appeared by this tick was on the screen. It allows for the news having waited
    # for a snapshot. `sv_maxRewind` does not bound it, as a lie could only make the shot miss.
    appeared_by: float
    buttons: int

    @classmethod
    def of(cls, client: Client, command: UserCommand, tick: int, cvars: Cvars) -> "Sight":
        """The client may lie about its command's time, so that is bounded."""
        if command.view_time is None or not cvars[LAG_COMPENSATION].integer:
            return cls(client.slot, tick, math.inf, command.buttons)
        time = clamp(command.view_time, tick - cvars[MAX_REWIND].value / 1000 * TICK_RATE, tick)
        shown = max(command.view_time, tick - ticks(REWIND_LIMIT / 1000))
        appeared_by = shown - math.ceil(TICK_RATE / client.snaps)
        return cls(client.slot, time, appeared_by, command.buttons)


class ShapeHistory:
    """One target's shape at the end of each recent tick in which it changed."""

    def __init__(self) -> None:
        self._shapes: deque[tuple[int, Shape | None]] = deque(maxlen=MAX_SHAPES)
        self._appeared = -math.inf  # the tick of its spawn or last teleport, unless the map has it

    def record(self, tick: int, shape: Shape | None) -> None:
        shapes = self._shapes
        if not shapes:
            self._appeared = tick or self._appeared
        elif shapes[-1][0] == tick:
            shapes.pop()
        shapes.append((tick, shape))

    def clear(self) -> None:
        """Call this at a teleport, so that no shot is rewound to the place that it left."""
        self._shapes.clear()

    def seen(self, sight: Sight) -> Shape | None:
        """Its shape on a shooter's screen; None if it had yet to appear there."""
        return self.at(sight.time) if self._appeared <= sight.appeared_by else None

    def at(self, time: float) -> Shape | None:
        """Its shape at a time, which may be between ticks. Before its first shape, it is that."""
        last_tick, last = self._shapes[-1]
        if time >= last_tick:
            return last
        tick, fraction = divmod(time, 1)
        before, after = self._after_tick(tick), self._after_tick(tick + 1)
        if not (before and after):
            return before
        if isinstance(before, Box) and isinstance(after, Box):
            before = before._replace(size=before.size.interpolate_to(after.size, fraction))
        return before._replace(origin=before.origin.interpolate_to(after.origin, fraction))

    def _after_tick(self, tick: float) -> Shape | None:
        earlier = (shape for recorded, shape in reversed(self._shapes) if recorded <= tick)
        return next(earlier, self._shapes[0][1])
