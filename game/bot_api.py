"""What a mod's bot is given in each tick, and what it answers. game/bots/mod_bot.py runs it."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from engine.api import ZERO, Collision, Vec
from game.shared.weapons import Weapon


class Seen(NamedTuple):
    """Something that a bot knows of."""

    name: str  # a player's, a monster's type's, a shot's weapon's, or an item's kind's
    origin: Vec
    velocity: Vec = ZERO  # in units a second


class BotView(NamedTuple):
    """What a client would know: its own player, the map and its items, and what its screen shows.

    Each list has the nearest first. Nothing in it leads to the match.
    """

    tick: int
    origin: Vec
    velocity: Vec
    health: int
    armor: int
    weapon: Weapon  # the one in hand
    ammo: Mapping[str, int]  # the rounds of each weapon that it can fire, by name
    reload: int  # ticks until it can fire
    can_dash: bool
    enemies: Sequence[Seen]  # players and monsters
    allies: Sequence[Seen]
    shots: Sequence[Seen]  # the rockets, nails and grenades of others
    items: Sequence[Seen]  # all that can be taken now, in sight or not
    collision: Collision  # the map's walls
    way_to: Callable[[Vec], Vec]  # a unit vector along the route to a place; zero if none is known
    random: Random  # use no other, so that one seed gives one match
    memory: dict[str, Any]  # its own, to keep anything in until it leaves the match


class BotMove(NamedTuple):
    """A bot's controls for one tick."""

    move: Vec = ZERO  # the way to run; a length of 1 or more is full speed
    aim: Vec = ZERO  # the way to face; with ZERO it does not turn
    buttons: int = 0  # any of ATTACK, DASH, ALT and USE, joined with |
    weapon: str = ""  # the name of one to take up


BotFunction = Callable[[BotView], BotMove]
