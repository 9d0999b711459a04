"""What a player can order a team's bots to do, and the Mission that a bot makes of it."""

from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from engine.api import Vec
from game.match import Player

GUARD_RADIUS, ESCORT_RADIUS = 190, 120  # units


class Duty(StrEnum):
    """The words that the command `order` takes."""

    ATTACK = "attack"
    DEFEND = "defend"
    ESCORT = "escort"
    ROAM = "roam"  # whatever the bot thinks best


class Order(NamedTuple):
    duty: Duty
    giver: Player
    place: Vec  # where it was given


ACKNOWLEDGEMENTS = MappingProxyType(
    {
        Duty.ATTACK: ("Attacking.", "Going in.", "On the offensive."),
        Duty.DEFEND: ("Defending.", "On guard.", "Nothing gets past me."),
        Duty.ESCORT: ("Escorting.", "Lead the way.", "Right behind you."),
        Duty.ROAM: ("Roaming.", "I'll use my own judgement.", "Off the leash."),
    }
)


class Mission(NamedTuple):
    """Where an order, or the state of the flags, needs a bot to be just now."""

    place: Vec
    radius: float = 0  # it patrols this many units from the place; with 0 it goes right to it
    urgent: bool = False  # it keeps going while it fights
    detour: float = 0.35  # how far it may stray for an item, as a share of the item's worth
