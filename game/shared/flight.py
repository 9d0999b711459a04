"""The straight flight of a rocket or a nail. Server and client both work it out from the launch."""

from engine.api import TICK, Vec, World

STAND_OFF = 1.0  # units short of the wall, so that a blast is on the near side of it


class Flight:
    """A straight line at a steady speed, as far as the first wall.

    Walls do not move, so that wall is found once, at the launch. An age is a number of ticks since
    the launch, and `wall_age` is the age at which it gets to the wall. With `bounces`, as under
    the mutator ricochet, another Flight goes on from there.
    """

    wall_age: float  # ticks from the launch to the first wall

    def __init__(self, origin: Vec, velocity: Vec, world: World, bounces: int = 0) -> None:
        self.origin, self.velocity = origin, velocity
        self._step = velocity * TICK
        beyond = origin + velocity.normalized() * world.level.size.length
        wall = world.collision.trace(origin, beyond)
        distance = (wall.origin - origin).length - STAND_OFF if wall else 0
        self.wall_age = max(0.0, distance / (self._step.length or 1))
        self.rebound: Flight | None = None
        if wall and bounces:
            mirrored = velocity - wall.normal * (2 * velocity.dot(wall.normal))
            self.rebound = Flight(self.end, mirrored, world, bounces - 1)
        self.last_age: float = self.wall_age + (self.rebound.last_age if self.rebound else 0)

    def velocity_at(self, age: float) -> Vec:
        if self.rebound and age > self.wall_age:
            return self.rebound.velocity_at(age - self.wall_age)
        return self.velocity

    def at(self, age: float) -> Vec:
        """Where it is at this age: never behind its origin, and never past the last wall."""
        if self.rebound and age > self.wall_age:
            return self.rebound.at(age - self.wall_age)
        age = 0 if age < 0 else self.wall_age if age > self.wall_age else age
        return self.origin.moved(self._step, age)

    @property
    def end(self) -> Vec:
        """Where it meets the wall."""
        return self.at(self.wall_age)
