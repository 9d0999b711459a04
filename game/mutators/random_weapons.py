"""Random weapons: each player has one, with no end of ammo, and it keeps changing."""

from engine.api import ticks
from game.mod import Avatar, GameRegistry, Hooks, Item, Match, Weapon
from game.shared.mutators import RANDOM_WEAPONS

INTERVAL = ticks(12)  # everybody's changes at once


class RandomWeapons(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        for entity in list(match.entities):
            if isinstance(entity, Item) and entity.kind.name.startswith(("weapon_", "ammo")):
                entity.destroy()

    def spawned(self, avatar: Avatar) -> None:
        self._deal(avatar, other_than=None)

    def think(self) -> None:
        for avatar in self.match.avatars():
            if self.match.tick % INTERVAL == INTERVAL - 1:
                self._deal(avatar, other_than=avatar.weapon)
                self.match.centre_print(avatar.player, avatar.weapon.title)
            avatar.give_ammo(avatar.weapon, 1)

    def _deal(self, avatar: Avatar, other_than: Weapon | None) -> None:
        weapons = list(self.match.weapons.values())
        dealt = self.match.random.choice([each for each in weapons if each != other_than])
        for weapon in weapons:
            avatar.take_weapon(weapon)
        avatar.give_weapon(dealt)
        avatar.select_weapon(dealt)


def register(registry: GameRegistry) -> None:
    registry.mutator(RANDOM_WEAPONS, RandomWeapons)
