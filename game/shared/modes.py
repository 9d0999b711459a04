"""The kinds of match, by their `g_gametype`, and the limits that menus and server both keep to."""

from typing import NamedTuple

from engine.api import Level


class Gametype(NamedTuple):
    """What the menus and the HUD know of a mode. Its rules are in game/modes."""

    number: int
    title: str
    teams: bool
    flags: bool
    limit: str  # the name of the cvar that holds the winning score

    def suits(self, level: Level) -> bool:
        """Whether a menu should offer this map for it."""
        return not self.flags or bool(level.find("flag"))


FREE_FOR_ALL = Gametype(0, "Free for all", teams=False, flags=False, limit="fraglimit")
WINNER_STAYS_ON = Gametype(1, "Winner stays on", teams=False, flags=False, limit="fraglimit")
TEAM_DEATHMATCH = Gametype(3, "Team deathmatch", teams=True, flags=False, limit="fraglimit")
CAPTURE_THE_FLAG = Gametype(4, "Capture the flag", teams=True, flags=True, limit="capturelimit")

GAMETYPES = {
    str(each.number): each
    for each in (FREE_FOR_ALL, WINNER_STAYS_ON, TEAM_DEATHMATCH, CAPTURE_THE_FLAG)
}

MAX_NAME = 20  # characters
MAX_CHAT = 150  # characters; the rest is cut
MAX_ROSTER = 8  # people in `g_roster`
ORDERS = ("attack", "defend", "escort", "roam")  # what `order` tells a team's bots
