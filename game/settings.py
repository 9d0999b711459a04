"""game's cvars. Those of the bots are in the package bots."""

from engine.api import Cvar, CvarFlag
from game.shared.modes import GAMETYPES
from game.shared.names import check_roster

REWIND_LIMIT = 1000  # ms

_F = CvarFlag
_LIMIT = _F.ARCHIVE | _F.SERVERINFO | _F.TRACKED

# fmt: off
GAMETYPE = Cvar(
    "g_gametype", "4", _F.SERVERINFO | _F.LATCH, "match",
    "0 free for all, 1 winner stays on, 3 team deathmatch, 4 capture the flag.",
    choices=tuple(GAMETYPES))
FRAGLIMIT = Cvar(
    "fraglimit", "20", _LIMIT, "match", "Frags that win a match; 0 is no limit.", (0, 9999))
CAPTURELIMIT = Cvar(
    "capturelimit", "3", _LIMIT, "match", "Captures that win a match; 0 is no limit.", (0, 9999))
TIMELIMIT = Cvar(
    "timelimit", "0", _LIMIT, "match",
    "Minutes in a match; 0 is no limit. A tie goes to sudden death.", (0.0, 9999.0))
WARMUP = Cvar(
    "g_warmup", "0", _F.NONE, "match", "Seconds of play before the scores count.", (0.0, 500.0))
INTERMISSION = Cvar(
    "g_intermission", "12", _F.NONE, "match",
    "Seconds from the end of a match to `vstr nextmap`.", (0.0, 3600.0))
NEXTMAP = Cvar("nextmap", "map_restart", _F.NONE, "match", "The commands that run after a match.")
ROSTER = Cvar(
    "g_roster", "", _F.LATCH, "match",
    "Winner stays on: up to 8 names, with commas between, who share seats 1 and 2.",
    on_change=check_roster)
FRIENDLY_FIRE = Cvar(
    "g_friendlyFire", "0", _F.ARCHIVE | _F.TRACKED, "match", "1 lets team-mates hurt each other.",
    (0, 1))
ALLOW_VOTE = Cvar("g_allowVote", "1", _F.SERVERINFO, "server", "0 refuses callvote.", (0, 1))
KNOCKBACK = Cvar(
    "g_knockback", "8", _F.CHEAT | _F.TRACKED, "match",
    "Units a second of push for each point of damage.", (0.0, 100.0))
LAG_COMPENSATION = Cvar(
    "sv_lagComp", "1", _F.NONE, "server",
    "1 tests instant weapons against the targets as their shooter saw them.", (0, 1))
MAX_REWIND = Cvar(
    "sv_maxRewind", "400", _F.NONE, "server",
    "The most ms that lag compensation goes back.", (0, REWIND_LIMIT))
SYNCHRONOUS = Cvar(
    "g_synchronousClients", "0", _F.SYSTEMINFO, "server",
    "1 makes every client wait for the server, and predict nothing.", (0, 1))

CVARS = (GAMETYPE, FRAGLIMIT, CAPTURELIMIT, TIMELIMIT, WARMUP, INTERMISSION, NEXTMAP, ROSTER,
         FRIENDLY_FIRE, ALLOW_VOTE, KNOCKBACK, LAG_COMPENSATION, MAX_REWIND, SYNCHRONOUS)
# fmt: on
