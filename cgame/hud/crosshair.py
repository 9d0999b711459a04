"""The crosshair, aim assist's lock, and the mark and sound of a hit."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cgame.hud import look
from cgame.hud.element import Element
from cgame.lens import Lens
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Canvas, heading, ticks
from game.shared import stats

if TYPE_CHECKING:
    from cgame.view import View

SIZE, LOCK_SIZE, MARKER_SIZE = 32, 50, 46
AHEAD = 150  # map units from the player, with no pointer
MARKER_TIME = ticks(0.3)


class Crosshair(Element):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._viewed: int | None = None
        self._hits, self._marker_ends = 0, 0.0

    def think(self) -> None:
        view, hits = self.view, self.view.host.stat(stats.HITS)
        if hits > self._hits and view.viewed == self._viewed:
            view.play("hit", key=(view.viewed, hits))
            self._marker_ends = view.now.time + MARKER_TIME
        self._viewed, self._hits = view.viewed, hits

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, subject, lens = self.view, self.view.subject, self.view.part(Lens)
        steering = subject is view.own and view.host.live
        pointer, locked = (view.aiming.pointer, view.aiming.assisted) if steering else (None, None)
        if pointer is not None:
            point = lens.centre + pointer
        elif locked:
            point = locked.position(moment)
        elif subject and self.alive:
            origin, facing = subject.pose(moment)
            point = origin + heading(facing, AHEAD)
        else:
            return
        at, image = lens.project(point), view.media.image
        if locked:
            canvas.image(image("crosshair"), at, LOCK_SIZE, 46, paint=look.DANGER)
        else:
            canvas.image(image("crosshair"), at, SIZE)
        if (left := (self._marker_ends - moment.time) / MARKER_TIME) > 0:
            canvas.image(image("hit_marker"), at, MARKER_SIZE, 0, 2 * left, look.WARNING)


def register(registry: CgameRegistry) -> None:
    registry.part(Crosshair)
