"""The base class of enemies that are no players. Survival's drones are built on it."""

import math

from engine.api import ZERO, UserCommand, Vec
from game.entities.solids import smash
from game.match import Attack, Match, Target
from game.navigation.navigator import RouteFollower
from game.shared.movement import MoveState, move
from game.shared.shapes import Obstacle


class Monster(Target):
    """It walks as a player does, has health, and is attacked by bots. Hooks see its damage.

    A subclass gives `type`, `send` and `think`. Its update must have an `origin`, an `angle` and
    `warped`, for the client's half in cgame/entities/bodies.py.
    """

    threat = 1.0
    knockback = 6.0  # units a second of push for each point of damage

    def __init__(self, match: Match, origin: Vec, health: float) -> None:
        super().__init__(match, match.move_world.standing_room(origin))
        self.health: float = health  # at 0 it dies
        self.angle: float = 0.0  # degrees: the way that it faces
        self.state = MoveState(self.origin)
        self._sent_angle = self.angle
        self._slowed_to, self._slow_ends = 1.0, 0  # a share of its speed, and a tick
        self._route = RouteFollower(match.navigator)

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, self.radius)

    @property
    def velocity(self) -> Vec:
        return self.state.velocity

    @property
    def warped(self) -> bool:
        """It flips at each teleport."""
        return self.state.warped

    @property
    def slowed(self) -> bool:
        """Whether a `slow` is in force."""
        return self.match.tick < self._slow_ends

    def slow(self, factor: float, time: int) -> None:
        """Multiply the speed at which it walks, for so many ticks."""
        self._slowed_to, self._slow_ends = factor, self.match.tick + time

    def way_to(self, goal: Vec) -> Vec:
        """The way along the route to a place, as a unit vector; zero while none is known."""
        waypoint = self._route.waypoint(self.origin, goal)
        return (waypoint.point - self.origin).normalized() if waypoint else ZERO

    def walk(self, wish: Vec) -> None:
        """Call this once a tick. A `wish` of length 1 is a player's running speed."""
        match = self.match
        before = self.state
        if self.slowed:
            wish *= self._slowed_to
        nearby = match.targets.around(self, before.reach)
        obstacles = [shape for each in nearby if (shape := each.obstacle)]
        moved = move(before, UserCommand.of(0, wish, 0), match.move_world, obstacles)
        self.state = moved.state
        smash(nearby, moved, None)
        for each in nearby if wish.length else ():
            each.bumped(self.state.origin, wish)
        if self.warped != before.warped:
            self.history.clear()
        if self.state.origin != self.origin or self.angle != self._sent_angle:
            self.origin = self.state.origin
            self._sent_angle = self.angle
            self.changed()

    def push(self, kick: Vec) -> None:
        """Add to its velocity, in units a second."""
        self.state = self.state.pushed(kick)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        hooks = self.match.hooks
        if not self.alive or attack.damage <= 0:
            return
        self.push(direction * attack.damage * self.knockback)
        attack = attack._replace(direction=direction)
        damage = min(self.health, hooks.damage(self, attack))
        if damage <= 0 or not self.alive:
            return
        self.health -= damage
        if attack.attacker:
            attack.attacker.hits += 1
        hooks.damaged(self, attack._replace(damage=damage))
        if self.health <= 0 and self.alive:
            self.die(attack)

    def die(self, attack: Attack) -> None:
        """Called when its health runs out."""
        self.destroy()


def monsters_near(match: Match, point: Vec, reach: float) -> list[Monster]:
    """The living monsters whose edges are this near, with no wall between; the nearest first."""
    near = [
        (gap, each)
        for each in match.index.of(Monster)
        if (gap := math.dist(each.origin, point) - each.radius) < reach and each.health > 0
    ]
    near.sort(key=lambda pair: pair[0])
    return [each for _, each in near if not match.collision.trace(point, each.origin)]
