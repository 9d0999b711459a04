"""Bots: players with no network link, who give user commands and know only what a player could.

Start at bot.py, which puts one bot's parts together. docs/bots.md says what each file decides.
"""

from game.bots.bot import BotRunner
from game.bots.characters import Characters
from game.bots.commands import addbot, order
from game.bots.joining import ENABLE, MIN_PLAYERS, SKILL, FillerBots
from game.registry import GameRegistry


def register(registry: GameRegistry) -> None:
    registry.cvar(ENABLE, MIN_PLAYERS, SKILL)
    registry.command(addbot, order)
    registry.hooks(Characters)
    registry.system(FillerBots)
    registry.system(BotRunner)
