"""What can be hit, and a grid for finding it quickly."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from engine.api import Collision, Vec
from game.entity import GameEntity
from game.shared.obstacles import Obstacle

if TYPE_CHECKING:
    from game.player import Player

CELL = 128  # units
NEARBY = 56  # units: a target is listed in each cell that comes this close to its centre
SHORT_MOVE = 22  # units: a sweep no longer than this can meet only what is nearby


class Attack(NamedTuple):
    attacker: Player | None
    cause: str  # a weapon's name, or barrel, or suicide
    damage: float


class Target(GameEntity):
    shelters = False  # what is behind it from a blast

    @property
    def obstacle(self) -> Obstacle | None:
        """Its shape. With None, shots and players pass through, and only blasts find it."""
        return None

    def hurt(self, attack: Attack, direction: Vec) -> None:
        """Take damage, and a push along a unit vector."""
        raise NotImplementedError(f"{type(self).__name__} has no hurt")

    def stops(self, shooter: Player | None) -> bool:
        """Whether it is in the way of this player's shots."""
        return True

    def bumped(self, by: Vec, velocity: Vec) -> None:
        """A player is walking into it."""

    def spawn(self) -> None:
        super().spawn()
        self.match.targets.place(self)

    def changed(self) -> None:
        super().changed()
        self.match.targets.place(self)

    def destroy(self) -> None:
        self.match.targets.remove(self)
        super().destroy()


class Targets:
    def __init__(self, collision: Collision) -> None:
        self._collision = collision
        self._cells: dict[tuple[int, int], list[Target]] = {}
        self._spans: dict[Target, tuple[int, int, int, int]] = {}

    def place(self, target: Target) -> None:
        x, y = int(target.origin.x), int(target.origin.y)
        span = (
            (x - NEARBY) // CELL,
            (x + NEARBY) // CELL,
            (y - NEARBY) // CELL,
            (y + NEARBY) // CELL,
        )
        if span != self._spans.get(target):
            self._unlist(target)
            self._spans[target] = span
            for cell in _cells(span):
                self._cells.setdefault(cell, []).append(target)

    def remove(self, target: Target) -> None:
        self._unlist(target)
        del self._spans[target]

    def near(self, point: Vec) -> Iterable[Target]:
        """All within NEARBY, and perhaps more."""
        return self._cells.get((int(point.x) // CELL, int(point.y) // CELL), ())

    def within(self, point: Vec, radius: float) -> list[Target]:
        pool = self.near(point) if radius <= NEARBY else self._spans
        return [each for each in pool if math.dist(each.origin, point) <= radius]

    def along(
        self, start: Vec, end: Vec, shooter: Player | None, radius: float = 0
    ) -> list[tuple[float, Target]]:
        """All that a shot would meet, nearest first, and how far along, from 0 to 1."""
        length, met = math.dist(start, end), []
        reach = length + (NEARBY - SHORT_MOVE)
        for target in self.near(start) if length <= SHORT_MOVE else self._spans:
            if math.dist(start, target.origin) >= reach:
                continue
            shape = target.stops(shooter) and target.obstacle
            if not shape or (fraction := shape.entry(start, end, radius)) is None:
                continue
            # A shot's own width must not reach through a thin wall.
            grazed = shape.entry(start, end) is None
            point = start.interpolate_to(end, fraction)
            if not (grazed and self._collision.trace(point, target.origin)):
                met.append((fraction, target))
        return sorted(met, key=lambda each: each[0]) if len(met) > 1 else met

    def _unlist(self, target: Target) -> None:
        if span := self._spans.get(target):
            for cell in _cells(span):
                self._cells[cell].remove(target)


def _cells(span: tuple[int, int, int, int]) -> set[tuple[int, int]]:
    return {(x, y) for x in span[:2] for y in span[2:]}
