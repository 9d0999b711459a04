"""The HUD: one file for each thing on it."""

from cgame.hud import (
    arrows,
    bonus,
    centre_print,
    countdown,
    crosshair,
    damage,
    flags,
    kill_feed,
    link,
    messages,
    nameplate,
    scoreboard,
    scores,
    standings,
    status,
    tags,
    team_overlay,
    vitals,
    vote,
    weapons,
)
from cgame.hud.overview import draw_overview
from cgame.registry import CgameRegistry
from engine.api import Vec

__all__ = ["HUD_SIZE", "draw_overview", "register"]

HUD_SIZE = Vec(800, 540)  # the least that a HUD element's canvas has, in its own units


def register(registry: CgameRegistry) -> None:
    """In drawing order: what is pinned to the arena, then the edges, then the middle."""
    pinned = damage, bonus, tags, arrows
    bars = vitals, weapons, scores, flags, nameplate
    lists = kill_feed, team_overlay, standings, vote, messages
    middle = status, countdown, centre_print, crosshair, scoreboard, link
    for element in (*pinned, *bars, *lists, *middle):
        element.register(registry)
