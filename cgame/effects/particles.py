"""Particles. They are not simulated: the renderer works out every one's place from its age.

`emit` only queues a request, so a view that is not drawn costs next to nothing. When a frame is
drawn, each request becomes a Burst. Its place and time choose its random numbers, so it looks the
same whichever frames are skipped, and in X-ray's replay.
"""

import math
from bisect import insort
from collections import deque
from operator import attrgetter
from random import Random
from typing import NamedTuple

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.settings import EFFECT_LEVELS
from cgame.view import Part, View
from engine.api import TICK, ZERO, Burst, Colour, Scene, ThrownParticle, Vec

MAX_PARTICLES = 1100  # with the dead ones of bursts that still have some alive
MAX_EMISSIONS = 1024
MARGIN = 200  # units off screen within which particles are still made, as the camera may move


def _random_table(length: int) -> tuple[tuple[float, ...], ...]:
    """Five numbers from 0 to 1 in each entry. Seeding a generator for each request costs more."""
    random = Random(0).random
    return tuple(tuple(random() for _ in range(5)) for _ in range(length))


_RANDOM = _random_table(1021)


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


class _Living(NamedTuple):
    """A burst that still has particles alive."""

    kind: ParticleKind
    burst: Burst
    last_death: float  # a tick


class ParticleSystem(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._emissions: deque[_Emission] = deque(maxlen=MAX_EMISSIONS)
        self._living: list[_Living] = []  # in drawing order: by kind, and then oldest first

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
        now = self.view.now.time
        self._emissions.append(_Emission(kind, origin, number, angle, spread, along, now))

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        time = moment.time
        self._living = [each for each in self._living if each.last_death > time]
        if self._emissions:
            room = MAX_PARTICLES - sum([len(each.burst.particles) for each in self._living])
            while self._emissions:
                room -= self._add_burst(self._emissions.popleft(), scene, time, room)
        scene.bursts += [each.burst for each in self._living]

    def _add_burst(self, emission: _Emission, scene: Scene, now: float, room: int) -> int:
        """Returns the number of particles in it, which is `room` at the most."""
        kind, (x, y), number, angle, spread, (along_x, along_y), time = emission
        reach = MARGIN + abs(along_x) + abs(along_y)
        if time + kind.life < now or not on_screen(scene, emission.origin, reach):
            return 0
        start = hash((x, y, time, kind.life))
        number *= EFFECT_LEVELS[scene.quality].particle_share
        number = min(int(number + _RANDOM[start % len(_RANDOM)][0]), room)
        (first, last), particles, longest = kind.sizes, [], 0.0
        for index in range(number):
            offset, size, turn, far, lifespan = _RANDOM[(start + 1 + index) % len(_RANDOM)]
            share, scale = (index + offset) / number, 0.7 + 0.3 * size
            way = math.radians(angle + spread * (2 * turn - 1))
            travel, life = kind.reach * (0.2 + 0.8 * far), kind.life * (0.55 + 0.45 * lifespan)
            dx, dy = math.cos(way) * travel, math.sin(way) * travel
            path = x + along_x * share + dx, y + along_y * share + dy, dx, dy
            sizes = last * scale, (last - first) * scale
            particles.append(ThrownParticle(*path, *sizes, (time - 1 + life) * TICK, life * TICK))
            longest = life if life > longest else longest
        if particles:
            image = self.view.media.image(kind.image)
            burst = Burst(image, kind.paint, kind.additive, kind.alpha, kind.fade_in, particles)
            insort(self._living, _Living(kind, burst, time - 1 + longest), key=attrgetter("kind"))
        return len(particles)
