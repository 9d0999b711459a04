"""What a mode tells a bot to do. The bot finds the way, fights and fetches items by itself."""

from enum import StrEnum
from typing import NamedTuple

from engine.api import Vec


class Duty(StrEnum):
    """The words that the command `order` takes."""

    ATTACK = "attack"
    DEFEND = "defend"
    ESCORT = "escort"
    ROAM = "roam"  # whatever the bot thinks best


class Mission(NamedTuple):
    """Where a mode, or an order, needs a bot to be just now."""

    place: Vec
    radius: float = 0  # it patrols this many units from the place; with 0 it goes right to it
    urgent: bool = False  # it keeps going while it fights
    detour: float = 0.35  # how far it may stray for an item, as a share of the item's worth
