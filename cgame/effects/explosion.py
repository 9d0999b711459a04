"""An explosion, and the scorch that it leaves. Each client makes its own: neither is ever sent."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from functools import partial

from cgame.camera import add_light
from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import FIRE
from cgame.effects.debris import Debris
from cgame.effects.particles import ParticleKind, ParticleSystem
from cgame.effects.ring import Ring
from cgame.view import ClientEntity, Part, View
from engine.api import (
    Scene,
    SegmentFilter,
    SegmentKind,
    ShownEffect,
    Sprite,
    StillSprite,
    Vec,
    clamp,
    ticks,
)

FRAMES = 6
FIRST_DULL = 4  # the frames before this one are bright
DURATION = ticks(0.6)
MAX_SKIPPED = DURATION * 2 // 3  # a late explosion skips ahead, but its last third always shows
FIREBALL = 50  # units: about its radius
LIGHT_RADIUS = 340  # units

SPARKS = ParticleKind("spark", (255, 150, 40), life=40, reach=170, sizes=(12, 4))
SMOKE = ParticleKind(
    "smoke", (70, 74, 88), life=80, reach=66, sizes=(26, 62), additive=False, fade_in=0.4
)
SMOKE_DELAY = 14  # ticks: any sooner, it would dull the fireball
SHOCK_RADIUS, SHOCK_COLOUR = 120, (255, 170, 100)  # units: a rocket's splash
DEBRIS_COLOUR = (132, 140, 156)

FELT_WITHIN = 480  # units
SHAKE = 8  # units, at the very middle
RUMBLE_TIME = 0.25  # seconds

MAX_SCORCHES = 32
SCORCH_ALPHA = 0.4
MIN_SCORCH_GAP = 30  # units: one on top of another would only blacken the floor


class Explosion(ClientEntity):
    """A fireball, with its sound, sparks and shake. Construct one, and it does the rest.

    `source` is the id of the entity that exploded, and `late` is how many ticks ago that was due.
    """

    def __init__(self, view: View, source: int, origin: Vec, late: float) -> None:
        super().__init__(view)
        self.origin = origin
        self._age = min(late, MAX_SKIPPED)
        self._source = source
        view.host.trace_event("explosion", source, origin)
        view.play("explosion", origin, key=source)
        self._start_effects()
        self._shake_viewer()

    def think(self) -> None:
        self._age += 1
        if self._age >= DURATION:
            self.delete()

    def draw(self, scene: Scene, moment: Moment) -> None:
        spent = clamp((self._age - 1 + moment.fraction) / DURATION, 0, 1)
        frame, flashes = min(int(spent * FRAMES), FRAMES - 1), self.view.flashes
        image = self.view.media.image(f"explosion_{frame if flashes else max(frame, FIRST_DULL)}")
        scene.sprites.append(Sprite(image, self.origin))
        add_light(scene, self.origin, LIGHT_RADIUS, FIRE, (1 - spent) * flashes)

    def clickable_effects(self) -> Iterator[ShownEffect]:
        cause = SegmentFilter(SegmentKind.REMOVAL)
        yield ShownEffect("explosion", self.origin, self.origin, FIREBALL, cause, self._source)

    def _start_effects(self) -> None:
        view, origin, particles = self.view, self.origin, self.view.part(ParticleSystem)
        view.schedule.at(view.now.time + SMOKE_DELAY, partial(particles.emit, SMOKE, origin, 8))
        particles.emit(SPARKS, origin, 26)
        Ring(view, origin, SHOCK_RADIUS, SHOCK_COLOUR)
        view.part(Scorches).add(origin)
        view.part(Debris).blast(origin, SHOCK_RADIUS)
        view.part(Debris).throw(origin, 4, DEBRIS_COLOUR)

    def _shake_viewer(self) -> None:
        view, own = self.view, self.view.part(PlayerEntities).own
        nearness = 1 - math.dist(self.origin, view.eye) / FELT_WITHIN
        if nearness > 0:
            view.camera_rig.shake(SHAKE * nearness**2)
            if own and not own.is_spectator:
                view.host.rumble(nearness**2, RUMBLE_TIME)


class Scorches(Part):
    """The marks that explosions leave on the floor. Each lasts until newer ones push it out."""

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._marks: deque[Sprite] = deque(maxlen=MAX_SCORCHES)

    def add(self, origin: Vec) -> None:
        if all(math.dist(origin, mark.origin) > MIN_SCORCH_GAP for mark in self._marks):
            self._marks.append(self._mark(origin))

    def save_for_rewind(self) -> Sequence[float]:
        return [each for mark in self._marks for each in mark.origin]

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        self._marks.clear()
        self._marks += map(self._mark, map(Vec, saved[::2], saved[1::2]))

    def _mark(self, origin: Vec) -> Sprite:
        angle = 90 * (int(origin.x + origin.y) % 4)  # so that they do not all look alike
        return StillSprite(self.view.media.image("scorch"), origin, angle, alpha=SCORCH_ALPHA)

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        scene.sprites += self._marks  # picking out those on screen would cost more than it saved
