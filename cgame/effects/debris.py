"""This client's own pymunk space, and the debris that bounces in it."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import pymunk

from cgame.camera import on_screen
from cgame.clock import Moment
from cgame.settings import EFFECTS
from cgame.view import Part, View
from engine.api import TICK, ZERO, Colour, Scene, Sprite, Vec, heading, ticks

MAX_PIECES = 24
SHAPES = 3  # different sprites
IMAGES = tuple(f"debris_{shape}" for shape in range(SHAPES))
SPARES = 64  # bodies that are made before they are needed: enough for a pane and a blast
RADIUS = 3  # units
MAX_SPEED = 420  # units a second: slow enough not to tunnel through glass
SPEEDS = (140, MAX_SPEED)
DAMPING = 0.05  # the share of a piece's speed that is left after a second
BOUNCE = 0.6
LIFE, FADE = ticks(1.6), ticks(0.4)
RANGE = 620  # units from the eye, beyond which none is thrown
ANGLE_STEP = 30  # degrees: angles are rounded, as the renderer caches a picture for each

_SAVED = 11  # numbers for each piece
_WALLS_ONLY = pymunk.ShapeFilter(group=1)  # shapes of one group do not hit each other

_Disc = tuple[pymunk.Body, pymunk.Circle]


class _Fragment(NamedTuple):
    body: pymunk.Body
    shape: int  # which of the sprites
    sprite: Sprite
    ends: float  # a tick


class Debris(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.pieces: deque[_Fragment] = deque()
        self._moved = False  # since the sprites were placed
        self._bodies: dict[pymunk.Body, pymunk.Circle] = {}
        # Bodies are used again. They are slow to make, and each refers to itself, so only the
        # garbage collector could free it.
        self._spares: defaultdict[float, list[_Disc]] = defaultdict(list)  # by radius
        if view.host.live:  # a replay is started at each seek, and may well need none of this
            self._spares[RADIUS] += [_new_disc(RADIUS) for _ in range(SPARES)]
            self._space.reindex_static()  # which makes the space, now and not in the first fight

    @cached_property
    def _space(self) -> pymunk.Space:
        space = self.view.collision.new_space()
        space.damping = DAMPING
        return space

    def add_body(self, origin: Vec, radius: float, velocity: Vec, spin: float) -> pymunk.Body:
        """Add a disc that hits walls and nothing else. `spin` is in radians a second."""
        spares = self._spares[radius]
        body, shape = spares.pop() if spares else _new_disc(radius)
        pymunk.Body.update_position(body, 0)  # clears any push that a wall was giving it
        body.angle = 0
        body.position = self.view.collision.push_out(origin, radius + 1)
        body.velocity = velocity.limited(MAX_SPEED)
        body.angular_velocity = spin
        self._space.add(body, shape)
        self._bodies[body] = shape
        return body

    def remove_body(self, body: pymunk.Body) -> None:
        shape = self._bodies.pop(body)
        self._space.remove(body, shape)
        self._spares[shape.radius].append((body, shape))

    def blast(self, origin: Vec, radius: float) -> None:
        """Throw every body away from an explosion, unless a wall is between them."""
        for body in self._bodies:
            if math.dist(position := body.position, origin) >= radius:
                continue
            away = Vec(*position) - origin
            if not self.view.collision.trace(origin, origin + away):
                push = away.normalized() * (MAX_SPEED * (1 - away.length / radius))
                body.velocity = (push + body.velocity).limited(MAX_SPEED)

    def throw(self, origin: Vec, number: int, paint: Colour) -> None:
        """Scatter this many pieces from a point, or as many as there is room for."""
        view, random = self.view, self.view.host.random
        if not view.cvars[EFFECTS].integer or math.dist(origin, view.eye) > RANGE:
            return
        for index in range(min(number, MAX_PIECES - len(self.pieces))):
            velocity = heading(random.uniform(0, 360), random.uniform(*SPEEDS))
            body = self.add_body(origin, RADIUS, velocity, random.uniform(-20, 20))
            self._add_piece(body, index % SHAPES, paint, view.now.time + LIFE)

    def think(self) -> None:
        while self.pieces and self.pieces[0].ends <= self.view.now.time:
            self.remove_body(self.pieces.popleft().body)
        if self._bodies:
            self._space.step(TICK)
            self._moved = True

    def save_for_rewind(self) -> Sequence[float]:
        rows = ((*_motion_of(it.body), it.shape, *it.sprite.paint, it.ends) for it in self.pieces)
        return [each for row in rows for each in row]

    def restore_for_rewind(self, saved: Sequence[float]) -> None:
        while self.pieces:
            self.remove_body(self.pieces.pop().body)
        for start in range(0, len(saved), _SAVED):
            *motion, shape, red, green, blue, ends = saved[start : start + _SAVED]
            body = self.add_body(Vec(*motion[:2]), RADIUS, ZERO, 0)
            _set_motion(body, motion)
            self._add_piece(body, int(shape), (int(red), int(green), int(blue)), ends)

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        moved, self._moved = self._moved, False
        for body, _, sprite, ends in self.pieces:
            if moved:
                place(sprite, body)
            if on_screen(scene, sprite.origin, 4 * RADIUS):
                sprite.alpha = (ends - moment.time) / FADE
                scene.sprites.append(sprite)

    def _add_piece(self, body: pymunk.Body, shape: int, paint: Colour, ends: float) -> None:
        sprite = Sprite(self.view.media.image(IMAGES[shape]), ZERO, paint=paint)
        self.pieces.append(_Fragment(body, shape, sprite, ends))
        self._moved = True


def place(sprite: Sprite, body: pymunk.Body) -> None:
    """Move and turn a sprite to where its body is."""
    sprite.origin = Vec._make(body.position)
    sprite.angle = math.degrees(body.angle) // ANGLE_STEP * ANGLE_STEP


def _new_disc(radius: float) -> _Disc:
    body = pymunk.Body(1, radius**2)
    shape = pymunk.Circle(body, radius)
    shape.elasticity = BOUNCE
    shape.filter = _WALLS_ONLY
    return body, shape


def _motion_of(body: pymunk.Body) -> tuple[float, ...]:
    return *body.position, *body.velocity, body.angle, body.angular_velocity


def _set_motion(body: pymunk.Body, motion: Sequence[float]) -> None:
    x, y, speed_x, speed_y, body.angle, body.angular_velocity = motion
    body.position = (x, y)
    body.velocity = (speed_x, speed_y)
