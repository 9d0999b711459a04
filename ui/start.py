"""Starting a match, as a player could: by setting cvars and queueing commands."""

from engine.api import Level, MapError, UiHost
from game.shared.modes import Gametype
from ui.couch import Couch

TEMPLATE = "template"  # a start for mappers, not a place to play
INTERMISSION = 60  # seconds: the results screen has a button for going on sooner


def start_match(host: UiHost, couch: Couch, gametype: Gametype, map: str, bots: int) -> None:
    """In teams, the bots are those of `bot_minplayers`, which give way to people and keep the
    sides even. Otherwise they are added by name and stay. Either way one stands in for a leaver."""
    seats = couch.seated()
    bots = bots if host.cvars.read("bot_enable") != "0" else 0
    host.cvars.set("g_gametype", str(gametype.number))
    host.cvars.set("g_intermission", str(INTERMISSION))
    host.cvars.set("bot_minplayers", "0")
    script = [f"seat {seat} team {couch.team(seat)}" for seat in seats if gametype.teams]
    script += ["wait 2", *["addbot"] * (0 if gametype.teams else bots)]
    host.queue("\n".join([f'map "{map}"', *script, f"bot_minplayers {len(seats) + bots}"]))


def leave_match(host: UiHost, couch: Couch) -> None:
    """Undo what the menus set for a match, so that a `map` typed later starts clean."""
    host.queue("bot_minplayers 0; reset g_intermission; reset g_roster; sv_public 0; disconnect")
    couch.reset()


def playable_maps(host: UiHost, gametype: Gametype) -> dict[str, Level]:
    """By name. This reads every map, so keep the answer."""
    levels = {}
    for name in (each for each in host.map_names() if each != TEMPLATE):
        try:
            level = host.level(name)
        except MapError:
            continue  # `map` says what is wrong with it
        if gametype.suits(level) and '"' not in name:
            levels[name] = level
    return levels
