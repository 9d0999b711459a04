"""The names of game that a mod may rely on. docs/modding.md says which of their members."""

from game.combat import blast
from game.match import Attack, Avatar, GameEntity, Match, Player
from game.registry import GameRegistry
from game.shared.box import Box
from game.shared.flight import Flight
from game.shared.items import ItemKind
from game.shared.rocket import Impact
from game.shared.weapons import Weapon
from game.solids import SolidEntity
from game.weapons.rocket import Rocket

__all__ = [
    "Attack",
    "Avatar",
    "Box",
    "Flight",
    "GameEntity",
    "GameRegistry",
    "Impact",
    "ItemKind",
    "Match",
    "Player",
    "Rocket",
    "SolidEntity",
    "Weapon",
    "blast",
]
