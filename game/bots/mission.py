"""What the mode, or an order, asks of a bot just now."""

from typing import NamedTuple

from engine.api import Vec

GUARD_RADIUS, ESCORT_RADIUS = 190, 120  # units


class Mission(NamedTuple):
    place: Vec
    radius: float = 0  # units at which to patrol round the place; with 0 it is to be touched
    pressing: bool = False  # see Goal
    leisure: float = 0.35  # see Errands.wanted
