"""All that a student's lab may import. These names keep working in later releases.

`--new-lab` writes a lab. assets/lab/ puts its code into the game, and grades it.
"""

from assets.lab.arguments import FirstWall, Launch, Move, Place
from assets.lab.grading import grade
from assets.lab.mod import Lab
from cgame.interpolation import Pose
from engine.api import TICK, UserCommand, Vec
from game.mod import MoveState

__all__ = [
    "TICK",
    "FirstWall",
    "Lab",
    "Launch",
    "Move",
    "MoveState",
    "Place",
    "Pose",
    "UserCommand",
    "Vec",
    "grade",
]
