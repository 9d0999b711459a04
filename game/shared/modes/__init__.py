"""The declarations of the game's own modes, which game, cgame and ui each register.

A mode that has messages of its own declares them in a file beside this one.
"""

from game.shared.catalogue import Gametype, Limit

# fmt: off
FRAGS = Limit(
    "fraglimit", 20, "Frags", "Frags that win a match; 0 is no limit.",
    (1, 3, 5, 10, 15, 20, 30, 50), short=3)
CAPTURES = Limit(
    "capturelimit", 3, "Captures", "Captures that win a match; 0 is no limit.",
    (1, 2, 3, 5, 8), short=1)
DUELS = Limit(
    "duellimit", 5, "Duels", "Duels that make a champion in winner stays on; 0 is no limit.",
    (1, 2, 3, 5, 8, 12), short=1)

FREE_FOR_ALL = Gametype(
    0, "Free for all", "Everyone against everyone. The most frags wins.", (FRAGS,))
WINNER_STAYS_ON = Gametype(
    1, "Winner stays on", "Duel after duel; the loser goes to the back of the queue.",
    (FRAGS, DUELS))
TEAM_DEATHMATCH = Gametype(
    3, "Team deathmatch", "Red against blue. The team with the most frags wins.", (FRAGS,),
    teams=True)
CAPTURE_THE_FLAG = Gametype(
    4, "Capture the flag", "Bring the other team's flag to your own.", (CAPTURES,),
    teams=True, flags=True)
# fmt: on
