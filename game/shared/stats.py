"""Stats: the numbers that each client is sent about its own player, for the HUD.

A spectator gets those of the player that they follow. game/players/stats.py says where each is
read from. cgame registers those in `STATS`, so list a new one there too.
"""

from engine.api import Stat

HEALTH = Stat("health", 32, int)
ARMOR = Stat("armor", 33, int)
WEAPON = Stat("weapon", 34, int)  # the number of the one in hand
AMMO = Stat("ammo", 35, int)  # for that weapon
WEAPONS = Stat("weapons", 36, int)  # bit n: weapon n is owned, and has ammo
QUAD_ENDS = Stat("quad_ends", 37, int)  # a tick; 0 without the quad
RESPAWNS = Stat("respawns", 38, int)  # the tick of the next life; 0 while alive; else OUT
HITS = Stat("hits", 39, int)  # counts up each time an enemy is hurt
HURT_FROM = Stat("hurt_from", 40, float)  # degrees: towards the last damage
VIEWED = Stat("viewed", 41, int)  # the slot that these stats are of
KILLER = Stat("killer", 42, str)  # the name of whoever killed this player, until they respawn
# A `str` takes four indexes, so the next that is free is 46. 60 is survival's, and those from
# 128 are for mods.

OUT = -1  # RESPAWNS, for a dead player whom the mode is keeping out

STATS = (HEALTH, ARMOR, WEAPON, AMMO, WEAPONS, QUAD_ENDS, RESPAWNS, HITS, HURT_FROM, VIEWED, KILLER)
