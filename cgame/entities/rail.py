"""A rail: one event from the server, or one's own shot worked out here."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from cgame.effects.cues import show_shot
from cgame.effects.rail_trail import RailTrail
from cgame.entities.bodies import Body
from cgame.registry import CgameRegistry
from cgame.schedule import Schedule
from engine.api import Vec
from game.shared.flight import Flight
from game.shared.messages import RAIL, Rail
from game.shared.weapons import RAILGUN

if TYPE_CHECKING:
    from cgame.shots import Shot
    from cgame.view import View


def _show(view: View, rail: Rail, origin: Vec, tick: int) -> None:
    show_shot(view, rail.slot, RAILGUN, origin, tick)
    RailTrail(view, origin, rail.end, view.player(rail.slot).colour)


def _on_rail(view: View, rail: Rail, origin: Vec, tick: int) -> None:
    if not view.shots.predicts(rail.slot, RAILGUN.number):
        view.part(Schedule).at(tick, partial(_show, view, rail, origin, tick))


def predict(view: View, shot: Shot) -> None:
    """It goes through players, and stops at the first wall or prop."""
    assert view.host.slot is not None
    wall = Flight(shot.origin, shot.aim, view.world).end
    props = (each.obstacle for each in view.replicated.values() if isinstance(each, Body))
    entries = (prop.entry(shot.origin, wall) for prop in props if prop)
    end = shot.origin.interpolate_to(wall, min((at for at in entries if at is not None), default=1))
    RailTrail(view, shot.origin, end, view.player(view.host.slot).colour)


def register(registry: CgameRegistry) -> None:
    registry.event_type(RAIL, _on_rail)
    registry.weapon(RAILGUN, predict)
