"""The bots' cvars."""

from engine.api import MAX_CLIENTS, Cvar, CvarFlag
from game.bots.skills import SKILLS

# fmt: off
ENABLE = Cvar(
    "bot_enable", "1", CvarFlag.NONE, "bots", "0 refuses addbot, and sends all bots away.", (0, 1))
MIN_PLAYERS = Cvar(
    "bot_minplayers", "0", CvarFlag.NONE, "bots",
    "Bots fill the match up to this many players, and leave as people join.", (0, MAX_CLIENTS))
SKILL = Cvar(
    "bot_skill", "2", CvarFlag.ARCHIVE, "bots",
    "The skill of the bots that fill in, and addbot's default.", (min(SKILLS), max(SKILLS)))
# fmt: on
