"""What a student's code is given. It is plain values, so that it holds nothing of the other end."""

from collections.abc import Callable
from typing import NamedTuple

from engine.api import UserCommand, Vec
from game.mod import MoveState

# Given a start and an end, it returns the point of the first wall between them, or None.
FirstWall = Callable[[Vec, Vec], Vec | None]

# The game's movement, which the server runs too. It returns the state after one more command.
Move = Callable[[MoveState, UserCommand], MoveState]


class Launch(NamedTuple):
    """What a rocket's one update says."""

    origin: Vec
    velocity: Vec  # units a second
    start_tick: int  # when it was at `origin`


class Place(NamedTuple):
    """Where the server had a player at the end of one tick."""

    tick: int
    origin: Vec
