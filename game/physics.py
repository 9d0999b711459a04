"""The server's rigid bodies, in pymunk's solver. Players move by shared/movement.py instead."""

import pymunk

from engine.api import TICK, Collision, Vec

DAMPING = 0.02  # the share of its speed that a body keeps after a second on the floor
MAX_SPEED = 600  # units a second: less than its own radius a tick, so nothing tunnels
STILL = 6  # units a second
SLEEP_AFTER = 0.2  # seconds of being still


class Physics:
    """A match's pymunk space. It is stepped only while some body may be moving."""

    def __init__(self, collision: Collision) -> None:
        self._space = collision.new_space()
        self._space.damping = DAMPING
        self._space.idle_speed_threshold, self._space.sleep_time_threshold = STILL, SLEEP_AFTER
        self.awake = False  # whether to step next time; each moving body sets this every tick
        self.stepped = False  # whether this tick's step was run

    def add(self, origin: Vec, radius: float, mass: float, square: bool = False) -> pymunk.Shape:
        """Add a circle or a square. For a square, `radius` is half its side."""
        body = pymunk.Body()
        body.position = origin
        side = 2 * radius
        shape = (
            pymunk.Poly.create_box(body, (side, side)) if square else pymunk.Circle(body, radius)
        )
        shape.mass, shape.friction, shape.elasticity = mass, 0.4, 0.35
        self._space.add(body, shape)
        self.awake = True
        return shape

    def remove(self, shape: pymunk.Shape) -> None:
        assert shape.body
        self._space.remove(shape, shape.body)

    def push(self, body: pymunk.Body, change: Vec, spin: float = 0) -> None:
        """Add `change` to a body's velocity, and `spin` to its turning, in radians a second."""
        body.activate()
        velocity = change + body.velocity
        body.velocity = velocity * min(1, MAX_SPEED / (velocity.length or 1))
        body.angular_velocity += spin
        self.awake = True

    def step(self) -> None:
        self.stepped, self.awake = self.awake, False
        if self.stepped:
            self._space.step(TICK)
