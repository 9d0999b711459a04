"""Vectors, angles and rectangles. y points down; angles are degrees, 0 is +x and 90 is +y."""

import math
from typing import NamedTuple

from pymunk import Vec2d

Vec = Vec2d
ZERO = Vec(0.0, 0.0)


def heading(degrees: float, length: float = 1.0) -> Vec:
    """The vector that points along an angle."""
    radians = math.radians(degrees)
    return Vec(math.cos(radians) * length, math.sin(radians) * length)


def turn(start: float, end: float) -> float:
    """The shorter way round from one angle to another, from -180 to 180."""
    return (end - start + 180.0) % 360.0 - 180.0


def clamp(value: float, low: float, high: float) -> float:
    return low if value < low else high if value > high else value


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Vec:
        return Vec(self.x + self.width / 2, self.y + self.height / 2)

    def contains(self, point: tuple[float, float]) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, margin: float) -> "Rect":
        x, y, width, height = self
        return Rect(x + margin, y + margin, width - 2 * margin, height - 2 * margin)
