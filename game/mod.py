"""The names of game that a mod may rely on. docs/modding.md says which of their members."""

from game.combat import blast
from game.flags import Flag
from game.items import Item
from game.match import Attack, Avatar, GameEntity, Hooks, Match, Player, Target
from game.missions import Duty, Mission
from game.mode import Lead, Mode
from game.monster import Monster
from game.open_places import open_places
from game.registry import GameRegistry
from game.shared.box import Box
from game.shared.catalogue import Gametype, Limit, Mutator
from game.shared.configstrings import Stage, Standing
from game.shared.flight import Flight
from game.shared.items import ItemKind
from game.shared.rocket import Impact
from game.shared.teams import Team
from game.shared.weapons import GRENADES, NAILS, RAILGUN, ROCKETS, Weapon
from game.solids import SolidEntity
from game.weapons.rocket import Rocket

__all__ = [
    "GRENADES",
    "NAILS",
    "RAILGUN",
    "ROCKETS",
    "Attack",
    "Avatar",
    "Box",
    "Duty",
    "Flag",
    "Flight",
    "GameEntity",
    "GameRegistry",
    "Gametype",
    "Hooks",
    "Impact",
    "Item",
    "ItemKind",
    "Lead",
    "Limit",
    "Match",
    "Mission",
    "Mode",
    "Monster",
    "Mutator",
    "Player",
    "Rocket",
    "SolidEntity",
    "Stage",
    "Standing",
    "Target",
    "Team",
    "Weapon",
    "blast",
    "open_places",
]
