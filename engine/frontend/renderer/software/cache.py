"""A cache with a budget, whose hits cost no more than a dict's."""

from collections.abc import Callable
from typing import TypeVar

from pygame import Surface

K = TypeVar("K")
V = TypeVar("V")

MEGABYTE = 1 << 20
ENTRY_OVERHEAD = 600  # bytes: a key, and a surface's own structures


class Cache(dict[K, V]):
    """Makes what is missing, and forgets what has not been asked for lately.

    Entries live in two generations of at most `budget` each. When the young one is full it
    becomes the old one, and whatever was left in the old one goes.
    """

    def __init__(
        self, make: Callable[[K], V], budget: int, weigh: Callable[[V], int] = lambda _: 1
    ) -> None:
        super().__init__()
        self._make = make
        self._budget = budget
        self._weigh = weigh
        self._weight = 0
        self._old: dict[K, V] = {}

    def forget(self) -> None:
        self.clear()
        self._old, self._weight = {}, 0

    def __missing__(self, key: K) -> V:
        value = self._old.pop(key) if key in self._old else self._make(key)
        weight = self._weigh(value)
        if self._weight + weight > self._budget:
            self._old = dict(self)
            self._weight = 0
            self.clear()
        self._weight += weight
        self[key] = value
        return value


def surface_bytes(surface: Surface) -> int:
    return surface.get_pitch() * surface.height + ENTRY_OVERHEAD
