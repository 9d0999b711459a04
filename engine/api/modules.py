"""The three modules, as main.py hands them to the engine."""

from typing import NamedTuple

from engine.api.cgame import CgameModule
from engine.api.game import GameModule
from engine.api.ui import UiModule


class Modules(NamedTuple):
    game: GameModule
    cgame: CgameModule
    ui: UiModule
