"""The declarations of the game's own modes. game/module.py registers them."""

from game.shared.catalogue import Gametype, Limit

# fmt: off
FRAGS = Limit(
    "fraglimit", 20, "Frags", "Frags that win a match.",
    (1, 3, 5, 10, 15, 20, 30, 50), short=10)
CAPTURES = Limit(
    "capturelimit", 3, "Captures", "Captures that win a match.",
    (1, 2, 3, 5, 8), short=3)
DUELS = Limit(
    "duellimit", 5, "Duels", "Duels that make a champion in winner stays on.",
    (1, 2, 3, 5, 8, 12), short=1)
HILL_SECONDS = Limit(
    "hilllimit", 30, "Seconds", "Seconds on the hill that win a match.",
    (10, 20, 30, 45, 60, 90, 120), short=15)
ROUNDS = Limit(
    "roundlimit", 3, "Rounds", "Rounds that win last one standing.",
    (1, 2, 3, 5, 8, 10), short=2)
WAVES = Limit(
    "wavelimit", 0, "Waves", "Waves to clear, to win at survival.",
    (3, 5, 8, 10, 15, 20), short=3)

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
KING_OF_THE_HILL = Gametype(
    5, "King of the hill", "Score by standing alone on the hill. It moves.", (HILL_SECONDS,))
LAST_ONE_STANDING = Gametype(
    6, "Last one standing", "One life a round. Stay inside the circle, and outlive the rest.",
    (ROUNDS,))
SURVIVAL = Gametype(
    7, "Survival", "Outlast the waves together, on shared lives. Wave 15 wins.", (WAVES,),
    coop=True)
# fmt: on
