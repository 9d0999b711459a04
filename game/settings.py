"""game's cvars. Bots and modes declare their own, and registry.py those that choose the rules."""

from engine.api import Cvar, CvarFlag

REWIND_LIMIT = 1000  # ms

_F = CvarFlag

# fmt: off
TIMELIMIT = Cvar(
    "timelimit", "0", _F.ARCHIVE | _F.SERVERINFO | _F.TRACKED, "match",
    "Minutes in a match; 0 is no limit. A tie goes to sudden death.", (0.0, 9999.0))
WARMUP = Cvar(
    "g_warmup", "0", _F.NONE, "match", "Seconds of play before the scores count.", (0.0, 500.0))
COUNTDOWN = Cvar(
    "g_countdown", "0", _F.NONE, "match",
    "Seconds for which everybody waits at the start, if there is no warm-up.", (0.0, 60.0))
SPAWN_SHIELD = Cvar(
    "g_spawnShield", "0", _F.NONE, "match",
    "Seconds for which a new life cannot be hurt, unless it fires.", (0.0, 60.0))
QUAD_DELAY = Cvar(
    "g_quadDelay", "0", _F.NONE, "match",
    "Seconds of play before the quad first appears.", (0.0, 3600.0))
REPLAY = Cvar(
    "g_replay", "0", _F.NONE, "match",
    "1 has clients replay the deciding moment before the results.", (0, 1))
INTERMISSION = Cvar(
    "g_intermission", "12", _F.NONE, "match",
    "Seconds from the end of a match to `vstr nextmap`; -1 is for ever.", (-1.0, 3600.0))
NEXTMAP = Cvar("nextmap", "map_restart", _F.NONE, "match", "The commands that run after a match.")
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

CVARS = (TIMELIMIT, WARMUP, COUNTDOWN, SPAWN_SHIELD, QUAD_DELAY, REPLAY, INTERMISSION, NEXTMAP,
         FRIENDLY_FIRE, ALLOW_VOTE, KNOCKBACK, LAG_COMPENSATION, MAX_REWIND, SYNCHRONOUS)
# fmt: on
