"""What a mod may import from game. docs/reference.md lists the public members of each."""

from game.bot_api import BotMove, BotView, Seen
from game.combat import blast
from game.entities.flags import Flag
from game.entities.hitbox import Hitbox
from game.entities.items import DroppedItem, Item
from game.entities.monster import Monster, monsters_near
from game.entities.solids import SolidEntity
from game.match import Attack, Avatar, GameEntity, Hooks, Match, Missile, Player, Target, Upgrade
from game.mode import Danger, Duty, Lead, Mission, Mode
from game.navigation.navigator import Navigator
from game.navigation.open_places import open_places
from game.registry import GameRegistry, System
from game.roster import Roster, RosterEntry
from game.shared.catalogue import Gametype, Limit, Mutator
from game.shared.configstrings import Score, Stage, Standing
from game.shared.flight import Flight
from game.shared.items import AMMO, ARMOR, HEALTH, QUAD, ItemKind, weapon_item
from game.shared.movement import MoveRule, MoveState, Pull
from game.shared.rocket import Impact
from game.shared.shapes import Box
from game.shared.teams import Team
from game.shared.weapons import GRENADES, NAILS, RAILGUN, ROCKETS, Weapon
from game.weapons.grenade import Grenade
from game.weapons.nail import Nail
from game.weapons.rocket import Rocket

__all__ = [
    "AMMO",
    "ARMOR",
    "GRENADES",
    "HEALTH",
    "NAILS",
    "QUAD",
    "RAILGUN",
    "ROCKETS",
    "Attack",
    "Avatar",
    "BotMove",
    "BotView",
    "Box",
    "Danger",
    "DroppedItem",
    "Duty",
    "Flag",
    "Flight",
    "GameEntity",
    "GameRegistry",
    "Gametype",
    "Grenade",
    "Hitbox",
    "Hooks",
    "Impact",
    "Item",
    "ItemKind",
    "Lead",
    "Limit",
    "Match",
    "Missile",
    "Mission",
    "Mode",
    "Monster",
    "MoveRule",
    "MoveState",
    "Mutator",
    "Nail",
    "Navigator",
    "Player",
    "Pull",
    "Rocket",
    "Roster",
    "RosterEntry",
    "Score",
    "Seen",
    "SolidEntity",
    "Stage",
    "Standing",
    "System",
    "Target",
    "Team",
    "Upgrade",
    "Weapon",
    "blast",
    "monsters_near",
    "open_places",
    "weapon_item",
]
