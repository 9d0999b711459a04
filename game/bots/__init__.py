"""Bots: players with no link, who give the same commands as anyone and know no more.

Start at bot.py, which puts one bot's parts together.
"""

from game.bots import settings
from game.bots.commands import addbot, order
from game.bots.crew import Crew
from game.bots.fillers import Fillers
from game.registry import GameRegistry


def register(registry: GameRegistry) -> None:
    registry.cvar(settings.ENABLE, settings.MIN_PLAYERS, settings.SKILL)
    registry.command(addbot, order)
    registry.system(Fillers)
    registry.system(Crew)
