"""Particles. Nothing steps them: each frame works all of them out from the time.

`emit` only takes a note, so a view that is not drawn pays next to nothing. The notes become rows
of one array when a frame is drawn, with a random stream that nothing else uses.
"""

import math
from collections import deque
from itertools import pairwise
from random import Random
from typing import NamedTuple

import numpy as np

from cgame.clock import Moment
from cgame.culling import on_screen
from cgame.view import Part, View
from engine.api import ZERO, Colour, Image, Particles, Scene, Vec

MAX_PARTICLES = 900
MAX_NOTES = 256
MARGIN = 200  # units round the view, within which the camera may yet come to a particle
DENSITY = (0.3, 0.7, 1.0)  # by cg_effects


# The columns of a particle's row:
#   0, 1  x and y where it comes to rest    4  the tick of its death    6  its last size
#   2, 3  x and y of the way to there       5  ticks of life            7  how much that has grown
#   8, 9  its spray's alpha and onset      10  its kind
_DEATH, _KIND, _COLUMNS = 4, 10, 11


class ParticleKind(NamedTuple):
    """A kind of particle. Each one slows to a stop as it fades."""

    image: str
    paint: Colour
    life: float  # ticks, at the most
    reach: float  # units travelled, at the most
    sizes: tuple[float, float]  # units, at birth and at death
    alpha: float = 1.0
    shines: bool = True
    onset: float = 0.01  # the share of its life in which it fades in


class _Emission(NamedTuple):
    spray: ParticleKind
    origin: Vec
    number: float
    angle: float
    spread: float
    along: Vec
    time: float


class ParticleSystem(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._notes: deque[_Emission] = deque(maxlen=MAX_NOTES)
        self._random = Random(0)
        self._kinds: dict[ParticleKind, int] = {}
        self._rows = np.empty((0, _COLUMNS))  # doubles: a float32 cannot hold a late tick
        self._runs: list[tuple[Image, ParticleKind, slice]] = []  # the rows of each kind
        self._all_gone = math.inf  # a tick

    def emit(
        self,
        spray: ParticleKind,
        origin: Vec,
        number: float,
        angle: float = 0,
        spread: float = 180,
        along: Vec = ZERO,
    ) -> None:
        """Throw particles within `spread` degrees of `angle`, from a point or `along` a line."""
        self._notes.append(
            _Emission(spray, origin, number, angle, spread, along, self.view.now.time)
        )

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        if self._notes or moment.time >= self._all_gone:
            self._renew(scene, moment)
        if self._runs:
            self._add_batches(scene, moment)

    def _renew(self, scene: Scene, moment: Moment) -> None:
        """Drop the spent, which until now were only invisible, and add the newborn."""
        rows = self._rows.compress(self._rows[:, _DEATH] > moment.time, 0)
        if not len(rows):
            self._kinds.clear()
        born = [row for note in self._notes for row in self._hatch(note, scene, moment)]
        self._notes.clear()
        if born := born[: MAX_PARTICLES - len(rows)]:
            rows = np.concatenate((rows, born))
            rows = rows.take(rows[:, _KIND].argsort(kind="stable"), 0)
        starts = rows[:, _KIND].searchsorted(range(len(self._kinds) + 1)).tolist()
        self._runs = [
            (self.view.media.image(spray.image), spray, slice(start, end))
            for spray, (start, end) in zip(self._kinds, pairwise(starts), strict=True)
            if end > start
        ]
        self._rows, self._all_gone = rows, rows[:, _DEATH].max() if len(rows) else math.inf

    def _hatch(self, note: _Emission, scene: Scene, moment: Moment) -> list[tuple[float, ...]]:
        spray, (x, y), number, angle, spread, (along_x, along_y), time = note
        reach = MARGIN + abs(along_x) + abs(along_y)
        if time + spray.life < moment.time or not on_screen(scene, note.origin, reach):
            return []
        random, kind = self._random.random, self._kinds.setdefault(spray, len(self._kinds))
        number = int(number * DENSITY[scene.quality] + random())
        first, last = spray.sizes
        rows: list[tuple[float, ...]] = []
        for index in range(number):
            share, bulk = (index + random()) / number, 0.7 + 0.3 * random()
            way = math.radians(angle + spread * (2 * random() - 1))
            travel = spray.reach * (0.2 + 0.8 * random())
            dx, dy = math.cos(way) * travel, math.sin(way) * travel
            path = x + along_x * share + dx, y + along_y * share + dy, dx, dy
            life = spray.life * (0.55 + 0.45 * random())
            sizes = last * bulk, (last - first) * bulk
            rows.append((*path, time - 1 + life, life, *sizes, spray.alpha, spray.onset, kind))
        return rows

    def _add_batches(self, scene: Scene, moment: Moment) -> None:
        rows = self._rows
        death, life, size, growth, alpha, onset = rows[:, _DEATH:_KIND].T
        left = np.minimum((death - moment.time) / life, 1)  # of its life; below 0 once it is spent
        squared = left * left
        origins = rows[:, :2] - rows[:, 2:4] * (squared * left)[:, None]
        sizes = size - growth * squared
        alphas = alpha * left * np.minimum((1 - left) / onset, 1)
        for image, spray, run in self._runs:
            batch = Particles(image, spray.paint, origins[run], sizes[run], alphas[run])
            (scene.sparks if spray.shines else scene.smoke).append(batch)
