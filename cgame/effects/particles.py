"""Particles. Nothing steps them: each frame works all of them out from their times of birth.

`emit` only takes a note, so a view that is not drawn pays next to nothing. The notes become rows
of one array when a frame is drawn, with a random stream that nothing else uses.
"""

from __future__ import annotations

import math
from collections import deque
from random import Random
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from cgame.lens import in_shot
from cgame.moment import Moment
from cgame.part import Part
from engine.api import ZERO, Colour, Particles, Scene, Vec

if TYPE_CHECKING:
    from cgame.view import View

MAX_PARTICLES = 900
MAX_NOTES = 256
MARGIN = 200  # units round the view, within which the camera may yet come to a particle
DENSITY = (0.3, 0.7, 1.0)  # by cg_effects

_BIRTH, _LIFE, _KIND, _COLUMNS = 4, 5, 10, 11


class Spray(NamedTuple):
    """A kind of particle. Each one slows to a stop as it fades."""

    image: str
    paint: Colour
    life: float  # ticks, at the most
    reach: float  # units travelled, at the most
    sizes: tuple[float, float]  # units, at birth and at death
    alpha: float = 1.0
    shines: bool = True
    onset: float = 0.01  # the share of its life in which it fades in


class _Note(NamedTuple):
    spray: Spray
    origin: Vec
    number: float
    angle: float
    spread: float
    along: Vec
    time: float


class ParticleSystem(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._notes: deque[_Note] = deque(maxlen=MAX_NOTES)
        self._random = Random(0)
        self._kinds: dict[Spray, int] = {}
        self._rows = np.empty((0, _COLUMNS))  # doubles: a float32 cannot hold a late tick

    def emit(
        self,
        spray: Spray,
        origin: Vec,
        number: float,
        angle: float = 0,
        spread: float = 180,
        along: Vec = ZERO,
    ) -> None:
        """Throw particles within `spread` degrees of `angle`, from a point or `along` a line."""
        self._notes.append(_Note(spray, origin, number, angle, spread, along, self.view.now.time))

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        rows = self._rows[self._rows[:, _BIRTH] + self._rows[:, _LIFE] > moment.time]
        if not len(rows):
            self._kinds.clear()
        born = [row for note in self._notes for row in self._hatch(note, scene, moment)]
        self._notes.clear()
        if born := born[: MAX_PARTICLES - len(rows)]:
            rows = np.concatenate((rows, born))
            rows = rows[rows[:, _KIND].argsort(kind="stable")]
        self._rows = rows
        if len(rows):
            self._add_batches(scene, moment)

    def _hatch(self, note: _Note, scene: Scene, moment: Moment) -> list[tuple[float, ...]]:
        spray, (x, y), number, angle, spread, (along_x, along_y), time = note
        reach = MARGIN + abs(along_x) + abs(along_y)
        if time + spray.life < moment.time or not in_shot(scene, note.origin, reach):
            return []
        random, kind = self._random.random, self._kinds.setdefault(spray, len(self._kinds))
        number = int(number * DENSITY[scene.quality] + random())
        first, last = spray.sizes
        rows: list[tuple[float, ...]] = []
        for index in range(number):
            share, bulk = (index + random()) / number, 0.7 + 0.3 * random()
            way = math.radians(angle + spread * (2 * random() - 1))
            travel = spray.reach * (0.2 + 0.8 * random())
            path = (
                x + along_x * share,
                y + along_y * share,
                math.cos(way) * travel,
                math.sin(way) * travel,
            )
            span = time - 1, spray.life * (0.55 + 0.45 * random())
            sizes = first * bulk, (last - first) * bulk
            rows.append((*path, *span, *sizes, spray.alpha, spray.onset, kind))
        return rows

    def _add_batches(self, scene: Scene, moment: Moment) -> None:
        rows = self._rows
        birth, life, size, growth, alpha, onset, kinds = rows[:, _BIRTH:].T
        left = np.minimum(1 - (moment.time - birth) / life, 1)
        eased = 1 - left * left * left
        origins = (rows[:, :2] + rows[:, 2:4] * eased[:, None]).astype(np.float32)
        sizes = (size + growth * (1 - left * left)).astype(np.float32)
        alphas = (alpha * left * np.minimum((1 - left) / onset, 1)).astype(np.float32)
        ends, start = kinds.searchsorted(range(len(self._kinds)), "right").tolist(), 0
        for spray, end in zip(self._kinds, ends, strict=True):
            if end > start:
                image, own = self.view.media.image(spray.image), slice(start, end)
                batch = Particles(image, spray.paint, origins[own], sizes[own], alphas[own])
                (scene.sparks if spray.shines else scene.smoke).append(batch)
            start = end
