"""Free for all, and team deathmatch. They are what Mode does when nothing is overridden."""

from game.mod import GameRegistry, Mode
from game.shared.modes import FREE_FOR_ALL, TEAM_DEATHMATCH


def register(registry: GameRegistry) -> None:
    registry.mode(FREE_FOR_ALL, Mode)
    registry.mode(TEAM_DEATHMATCH, Mode)
