"""What a player has ordered a team's bots to do, and how they answer."""

from types import MappingProxyType
from typing import NamedTuple

from engine.api import Vec
from game.match import Player
from game.missions import Duty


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
