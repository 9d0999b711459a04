"""Starting a match, as a player could: by setting cvars and queueing commands."""

from engine.api import Level, MapError, UiHost
from game.shared.modes import Gametype
from game.shared.teams import SIDES
from ui.couch import Couch

INTERMISSION = 60  # seconds: the results screen has a button for going on sooner


def start_match(host: UiHost, couch: Couch, gametype: Gametype, map: str, bots: int) -> None:
    """`bot_minplayers` comes last, and then keeps the numbers up as people come and go."""
    seats, skill = couch.seated(), host.cvars.read("bot_skill")
    bots = bots if host.cvars.read("bot_enable") != "0" else 0
    host.cvars.set("g_gametype", str(gametype.number))
    host.cvars.set("g_intermission", str(INTERMISSION))
    script = ["bot_minplayers 0", f'map "{map}"']
    if gametype.teams:
        chosen = [seat for seat in seats if couch.teams.get(seat) in SIDES]
        script += (f"seat {seat} team {couch.teams[seat]}" for seat in chosen)
    script += ("wait 2", f"bot_skill {skill}", f"bot_minplayers {len(seats) + bots}")
    host.queue("\n".join(script))


def playable_maps(host: UiHost, gametype: Gametype) -> dict[str, Level]:
    """By name. This reads every map, so keep the answer."""
    levels = {}
    for name in host.map_names():
        try:
            level = host.level(name)
        except MapError:
            continue  # `map` says what is wrong with it
        if gametype.suits(level) and '"' not in name:
            levels[name] = level
    return levels
