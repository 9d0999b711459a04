"""Particles. They are not simulated: each frame computes every one's place from its age.

`emit` only queues a request, so a view that is not drawn costs next to nothing. When a frame is
drawn, the requests become rows of one array. Each request seeds its own random numbers, so it looks
the same whichever frames are skipped, and in X-ray's replay.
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
MAX_EMISSIONS = 1024
MARGIN = 200  # units off screen within which particles are still made, as the camera may move
DENSITY = (0.3, 0.7, 1.0, 1.0)  # the share of particles that are made, by cg_effects


# The columns of a particle's row:
#   0, 1  x and y where it comes to rest    4  the tick of its death    6  its last size
#   2, 3  x and y from its start to there   5  ticks of life            7  how much that has grown
#   8, 9  its kind's alpha and fade_in      10  the index of its kind
_DEATH, _KIND, _COLUMNS = 4, 10, 11


class ParticleKind(NamedTuple):
    """A kind of particle. Each one slows to a stop as it fades."""

    image: str
    paint: Colour
    life: float  # ticks, at the most
    reach: float  # units travelled, at the most
    sizes: tuple[float, float]  # units, at birth and at death
    alpha: float = 1.0
    additive: bool = True  # it glows, as a spark does; otherwise it is lit, as smoke is
    fade_in: float = 0.01  # the share of its life in which it fades in


class _Emission(NamedTuple):
    """The arguments of one call of `emit`, and its time."""

    kind: ParticleKind
    origin: Vec
    number: float
    angle: float
    spread: float
    along: Vec
    time: float


class ParticleSystem(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._emissions: deque[_Emission] = deque(maxlen=MAX_EMISSIONS)
        self._random = Random(0)
        self._kinds: dict[ParticleKind, int] = {}
        self._rows = np.empty((0, _COLUMNS))  # doubles: a float32 cannot hold a late tick
        self._batches: list[tuple[Image, ParticleKind, slice]] = []  # the rows of each kind
        self._last_death = math.inf  # the tick by which all the rows are dead

    def emit(
        self,
        kind: ParticleKind,
        origin: Vec,
        number: float,
        angle: float = 0,
        spread: float = 180,
        along: Vec = ZERO,
    ) -> None:
        """Throw particles within `spread` degrees of `angle`, from a point or `along` a line."""
        self._emissions.append(
            _Emission(kind, origin, number, angle, spread, along, self.view.now.time)
        )

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        if self._emissions or moment.time >= self._last_death:
            self._update_rows(scene, moment)
        if self._batches:
            self._add_batches(scene, moment)

    def _update_rows(self, scene: Scene, moment: Moment) -> None:
        """Drop the rows of dead particles, and add rows for those emitted since the last frame."""
        rows = self._rows.compress(self._rows[:, _DEATH] > moment.time, 0)
        if not len(rows):
            self._kinds.clear()
        born = [
            row for emission in self._emissions for row in self._make_rows(emission, scene, moment)
        ]
        self._emissions.clear()
        if born := born[: MAX_PARTICLES - len(rows)]:
            rows = np.concatenate((rows, born))
            rows = rows.take(rows[:, _KIND].argsort(kind="stable"), 0)
        starts = rows[:, _KIND].searchsorted(range(len(self._kinds) + 1)).tolist()
        self._batches = [
            (self.view.media.image(kind.image), kind, slice(start, end))
            for kind, (start, end) in sorted(zip(self._kinds, pairwise(starts), strict=True))
            if end > start
        ]
        self._rows, self._last_death = rows, rows[:, _DEATH].max() if len(rows) else math.inf

    def _make_rows(
        self, emission: _Emission, scene: Scene, moment: Moment
    ) -> list[tuple[float, ...]]:
        kind, (x, y), number, angle, spread, (along_x, along_y), time = emission
        reach = MARGIN + abs(along_x) + abs(along_y)
        if time + kind.life < moment.time or not on_screen(scene, emission.origin, reach):
            return []
        self._random.seed(hash((x, y, time, kind.life)))
        random, kind_index = self._random.random, self._kinds.setdefault(kind, len(self._kinds))
        number = int(number * DENSITY[scene.quality] + random())
        first, last = kind.sizes
        rows: list[tuple[float, ...]] = []
        for index in range(number):
            share, scale = (index + random()) / number, 0.7 + 0.3 * random()
            way = math.radians(angle + spread * (2 * random() - 1))
            travel = kind.reach * (0.2 + 0.8 * random())
            dx, dy = math.cos(way) * travel, math.sin(way) * travel
            path = x + along_x * share + dx, y + along_y * share + dy, dx, dy
            life = kind.life * (0.55 + 0.45 * random())
            sizes = last * scale, (last - first) * scale
            rows.append(
                (*path, time - 1 + life, life, *sizes, kind.alpha, kind.fade_in, kind_index)
            )
        return rows

    def _add_batches(self, scene: Scene, moment: Moment) -> None:
        rows = self._rows
        death, life, size, growth, alpha, fade_in = rows[:, _DEATH:_KIND].T
        left = np.minimum((death - moment.time) / life, 1)  # of its life; below 0 when dead
        squared = left * left
        origins = rows[:, :2] - rows[:, 2:4] * (squared * left)[:, None]
        sizes = size - growth * squared
        alphas = alpha * left * np.minimum((1 - left) / fade_in, 1)
        for image, kind, run in self._batches:
            batch = Particles(image, kind.paint, origins[run], sizes[run], alphas[run])
            (scene.sparks if kind.additive else scene.smoke).append(batch)
