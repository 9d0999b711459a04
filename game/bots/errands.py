"""Fetching items: what a bot needs, and what it believes is there."""

import math

from engine.api import ticks
from game.bots.navigation.navigator import Navigator
from game.bots.senses import Senses
from game.items import Item
from game.match import Avatar
from game.shared import items
from game.shared.items import PICKUP_RANGE, ItemKind, weapon_item
from game.shared.weapons import ROCKETS

RETHINK = ticks(0.7)
SHORTLIST = 3  # items whose routes are measured
PERSISTENCE = 1.3  # the item that it is fetching seems worth this much more
PATIENCE = ticks(15)  # after which it gives up on an item, for as long again

# What an item is worth is how far a bot would go for it, in units.
QUAD_WORTH = 1300
HEALTH_WORTH = 1800  # with none left; in proportion otherwise
ARMOR_WORTH = 800
AMMO_WORTH = 1100
NEW_WEAPON_WORTH = 750
SPARE_WORTH = 150  # of a weapon that it has, or a mod's item


class Errands:
    def __init__(self, avatar: Avatar, senses: Senses, navigator: Navigator) -> None:
        self._avatar, self._match = avatar, avatar.match
        self._senses, self._navigator = senses, navigator
        lying = (each for each in self._match.entities if isinstance(each, Item))
        self._expected = dict.fromkeys(lying, 0)  # the tick from which it thinks each is there
        self._item: Item | None = None
        self._chosen = self._next_thought = 0  # ticks

    def wanted(self, leisure: float) -> Item | None:
        """The item to fetch now. With a `leisure` below 1, it goes less far out of its way."""
        tick = self._match.tick
        if self._item and tick - self._chosen > PATIENCE:
            self._expected[self._item] = tick + PATIENCE
        if tick >= self._next_thought or (self._item and not self._is_there(self._item)):
            item, self._next_thought = self._choose(leisure), tick + RETHINK
            if item is not self._item:
                self._item, self._chosen = item, tick
        return self._item

    def _is_there(self, item: Item) -> bool:
        """As far as it knows. It cannot tell how long ago another player took one."""
        tick = self._match.tick
        gone, believed_gone = bool(item.return_tick), self._expected[item] > tick
        if gone and not believed_gone and self._senses.sees(item.origin):
            took_it = math.dist(item.origin, self._avatar.origin) < 2 * PICKUP_RANGE
            self._expected[item] = tick + ticks(item.kind.respawn * (1 if took_it else 1 / 2))
        return self._expected[item] <= tick

    def _choose(self, leisure: float) -> Item | None:
        origin, worths = self._avatar.origin, self._worths()
        offers = []
        for item in self._expected:
            worth = worths.get(item.kind, SPARE_WORTH) * leisure
            worth *= PERSISTENCE if item is self._item else 1
            distance = math.dist(origin, item.origin)
            if distance < worth and self._is_there(item) and item.is_useful_to(self._avatar):
                offers.append((distance / worth, worth, item))
        offers.sort(key=lambda offer: offer[0])
        best, lowest = None, 1.0
        for _, worth, item in offers[:SHORTLIST]:
            if (price := self._navigator.distance(origin, item.origin) / worth) < lowest:
                best, lowest = item, price
        return best

    def _worths(self) -> dict[ItemKind, float]:
        avatar, state = self._avatar, self._avatar.state
        worths = {
            items.QUAD: QUAD_WORTH,
            items.HEALTH: HEALTH_WORTH * (1 - avatar.health / items.MAX_HEALTH),
            items.ARMOR: ARMOR_WORTH * (1 - avatar.armor / items.MAX_ARMOR),
            items.AMMO: AMMO_WORTH * (1 - state.rounds(ROCKETS.number) / ROCKETS.ammo),
        }
        for weapon in self._match.registry.weapons.values():
            if not state.can_fire(weapon.number):
                worths[weapon_item(weapon)] = NEW_WEAPON_WORTH
        return worths
