"""Instagib: railguns only, no items, and one hit kills."""

from engine.api import ticks
from game.mod import RAILGUN, Avatar, GameRegistry, Hooks, Item, Match
from game.shared.mutators import INSTAGIB


class Instagib(Hooks):
    def __init__(self, match: Match) -> None:
        super().__init__(match)
        match.retune(RAILGUN, damage=1000, reload=ticks(1))
        for entity in list(match.entities):
            if isinstance(entity, Item):
                entity.destroy()

    def spawned(self, avatar: Avatar) -> None:
        for weapon in self.match.weapons.values():
            avatar.take_weapon(weapon)
        avatar.give_weapon(RAILGUN)
        avatar.select_weapon(RAILGUN)

    def think(self) -> None:
        for avatar in self.match.avatars():
            avatar.give_ammo(RAILGUN, 1)


def register(registry: GameRegistry) -> None:
    registry.mutator(INSTAGIB, Instagib)
