"""The game's own modes and mutators, in the order in which the match menu offers them."""

from game.shared import modes
from ui.menus.duel_roster import roster_rows
from ui.registry import UiRegistry


def register(registry: UiRegistry) -> None:
    registry.mode(modes.FREE_FOR_ALL)
    registry.mode(modes.WINNER_STAYS_ON, roster_rows)
    registry.mode(modes.TEAM_DEATHMATCH)
    registry.mode(modes.CAPTURE_THE_FLAG)
