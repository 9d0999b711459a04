"""What a player can ask of a team's bots."""

from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from engine.api import Vec
from game.match import Player


class Duty(StrEnum):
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
