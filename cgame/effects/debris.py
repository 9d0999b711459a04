"""Debris, which bounces in a pymunk space of this client's own. The server knows nothing of it."""

import math
from collections import deque
from functools import cached_property
from typing import NamedTuple

import pymunk

from cgame.clock import Moment
from cgame.culling import on_screen
from cgame.settings import EFFECTS
from cgame.view import Part, View
from engine.api import TICK, Colour, Image, Scene, Sprite, Vec, heading, ticks

MAX_PIECES = 24
SHAPES = 3  # different sprites
RADIUS = 3  # units
SPEEDS = (140, 420)  # units a second: slow enough not to tunnel through glass
DAMPING = 0.05  # the share of a piece's speed that is left after a second
BOUNCE = 0.6
LIFE, FADE = ticks(1.6), ticks(0.4)
RANGE = 620  # units from the eye, beyond which none is thrown
ANGLE_STEP = 30  # degrees: angles are rounded, as the renderer caches a picture for each

_WALLS_ONLY = pymunk.ShapeFilter(group=1)  # shapes of one group do not hit each other


class _Fragment(NamedTuple):
    body: pymunk.Body
    shape: pymunk.Circle
    image: Image
    paint: Colour
    ends: float  # a tick


class Debris(Part):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.pieces: deque[_Fragment] = deque()

    @cached_property
    def _space(self) -> pymunk.Space:
        space = self.view.collision.new_space()
        space.damping = DAMPING
        return space

    def throw(self, origin: Vec, number: int, paint: Colour) -> None:
        """Scatter this many pieces from a point, or as many as there is room for."""
        view, random = self.view, self.view.host.random
        if not view.cvars[EFFECTS].integer or math.dist(origin, view.camera_rig.eye) > RANGE:
            return
        origin = view.collision.push_out(origin, RADIUS + 1)
        for index in range(min(number, MAX_PIECES - len(self.pieces))):
            body = pymunk.Body(1, RADIUS**2)
            body.position, body.angular_velocity = origin, random.uniform(-20, 20)
            body.velocity = heading(random.uniform(0, 360), random.uniform(*SPEEDS))
            shape = pymunk.Circle(body, RADIUS)
            shape.elasticity, shape.filter = BOUNCE, _WALLS_ONLY
            self._space.add(body, shape)
            image = view.media.image(f"debris_{index % SHAPES}")
            self.pieces.append(_Fragment(body, shape, image, paint, view.now.time + LIFE))

    def think(self) -> None:
        while self.pieces and self.pieces[0].ends <= self.view.now.time:
            piece = self.pieces.popleft()
            self._space.remove(piece.body, piece.shape)
        if self.pieces:
            self._space.step(TICK)

    def draw_world(self, scene: Scene, moment: Moment) -> None:
        for body, _, image, paint, ends in self.pieces:
            if on_screen(scene, origin := Vec(*body.position), 4 * RADIUS):
                angle = math.degrees(body.angle) // ANGLE_STEP * ANGLE_STEP
                alpha = (ends - moment.time) / FADE
                scene.sprites.append(Sprite(image, origin, angle, 1, alpha, paint))
