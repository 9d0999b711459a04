"""The rules of a match, which every menu starts one from, and the maps that it may be played on.

A match is started by the same cvars and commands that a player could type. Its cvars are overrides,
so the player's own settings are back as soon as the server stops.
"""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from engine.api import Level, MapError, Override, UiHost
from game.shared.catalogue import Gametype
from game.shared.teams import Team
from ui.interface import Interface

TEMPLATE = "template"  # the map that mappers copy, which the menus do not offer
# fmt: off
# What a match from a menu has, and one from `map` does not. Its results stay until somebody
# presses one of their buttons.
MENU_RULES = MappingProxyType({
    "g_countdown": "3", "g_spawnShield": "2.5", "g_quadDelay": "30", "g_replay": "1",
    "g_intermission": "-1", "ui_hints": "1", "ui_soloMatch": "", "g_roster": "",
    "cl_screen": "split", "sv_public": "0",
})
# These and the mode's limits are as the player has set them, whatever the last match had.
PLAYERS_RULES = ("timelimit", "g_friendlyFire", "g_warmup", "nextmap", "bot_enable", "bot_skill")
# fmt: on


class MatchRules(NamedTuple):
    """All that decides a match: a rung, a cup's round, or one that the player has set up."""

    mode: Gametype
    map: str
    mutators: str = ""  # the value of `g_mutators`
    cvars: Mapping[str, str] = {}  # where it differs from MENU_RULES and PLAYERS_RULES
    teams: Mapping[int, Team] = {}  # by seat
    bots: Sequence[str] = ()  # the arguments of each `addbot`
    min_players: int = 0  # further bots come and go, to keep up this many
    bot_delay: int = 0  # the steps for which both kinds wait, as the seats take their teams
    keeps_bots: bool = False  # those of the last match play on


def start_match(host: UiHost, rules: MatchRules) -> None:
    players_own = (*PLAYERS_RULES, *(each.name for each in rules.mode.limits))
    cvars = {name: host.cvars.chosen(name) for name in players_own} | MENU_RULES
    cvars |= {"g_gametype": str(rules.mode.number), "g_mutators": rules.mutators}
    if not rules.keeps_bots:
        cvars["bot_minplayers"] = "0"
        if host.cvars.read("sv_running") == "1":
            host.run("kick", "allbots")
    host.cvars.override(Override.MATCH, cvars | dict(rules.cvars))
    script = [f'map "{rules.map}"']
    script += (f"seat {seat} team {team}" for seat, team in rules.teams.items())
    script.append(f"wait {rules.bot_delay}")
    script += (f"addbot {arguments}" for arguments in rules.bots)
    if rules.min_players:
        script.append(f"bot_minplayers {rules.min_players}")
    host.queue_for_match("\n".join(script))


def leave_match(ui: Interface) -> None:
    ui.host.queue("disconnect")
    ui.seating.reset()


def read_level(host: UiHost, name: str) -> Level | None:
    """None for a broken map. The command `map` says what is wrong with it."""
    try:
        return host.level(name)
    except MapError:
        return None


def playable_maps(host: UiHost, gametype: Gametype) -> dict[str, Level]:
    """The maps that suit a mode, by name. This reads every map, so keep the result."""
    names = (name for name in host.map_names() if name != TEMPLATE and '"' not in name)
    levels = {name: read_level(host, name) for name in names}
    return {name: level for name, level in levels.items() if level and gametype.suits(level)}
