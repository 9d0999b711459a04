"""News arrives a little ahead of the interpolated clock. This holds it until the clock is there."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from cgame.part import Part
from engine.api import ticks

if TYPE_CHECKING:
    from cgame.view import View

MAX_HOLD = ticks(1)


class Schedule(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._held: list[tuple[float, Callable[[], object]]] = []

    def at(self, tick: float, show: Callable[[], object]) -> None:
        self._held.append((min(tick, self.view.now.time + MAX_HOLD), show))

    def think(self) -> None:
        held, self._held = self._held, []
        for tick, show in held:
            if tick <= self.view.now.time:
                show()
            else:
                self._held.append((tick, show))
