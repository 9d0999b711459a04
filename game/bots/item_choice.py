"""Which item a bot should fetch, by what it needs and by what it believes is there."""

import math

from engine.api import ticks
from game.bots.senses import Senses
from game.entities.items import Item
from game.match import Avatar
from game.shared import items
from game.shared.items import PICKUP_RANGE, ItemKind, weapon_item
from game.shared.weapons import ROCKETS

CHOICE_INTERVAL = ticks(0.7)  # between choices
SHORTLIST = 3  # only this many of the best items, by straight distance, have their routes measured
CURRENT_BONUS = 1.3  # the item that it is already fetching is rated this much higher
GIVE_UP_TIME = ticks(15)  # after this long it gives up on an item, and ignores it for as long

# An item's worth is the distance that a bot would go for it, in units.
QUAD_WORTH = 1300
HEALTH_WORTH = 1800  # this and the next two are scaled by how much the bot lacks
ARMOR_WORTH = 800
AMMO_WORTH = 1100
NEW_WEAPON_WORTH = 750
FIRST_WEAPON_WORTH = 2000  # while it has only the one that it started with
SPARE_WORTH = 150  # anything else: a weapon that it has already, or a mod's item


def is_armed(avatar: Avatar) -> bool:
    """Whether it has picked up a weapon."""
    return avatar.state.owned.bit_count() > 1


class ItemChooser:
    """Picks the item with the shortest route for its worth."""

    def __init__(self, avatar: Avatar, senses: Senses) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._senses = senses
        lying = self._match.index.of(Item)
        self._expected = dict.fromkeys(lying, 0)  # the tick from which it thinks each is there
        self._item: Item | None = None
        self._chosen = self._next_choice = 0  # ticks

    def wanted(self, detour: float) -> Item | None:
        """The item to fetch now, if any. `detour` scales each worth: below 1, it strays less."""
        tick = self._match.tick
        if self._item and tick - self._chosen > GIVE_UP_TIME:
            self._expected[self._item] = tick + GIVE_UP_TIME
        if tick >= self._next_choice or (self._item and not self._is_there(self._item)):
            item = self._choose(detour)
            self._next_choice = tick + CHOICE_INTERVAL
            if item is not self._item:
                self._item, self._chosen = item, tick
        return self._item

    def _is_there(self, item: Item) -> bool:
        """Whether it believes that the item is there. It learns otherwise only by seeing the place.

        If another player took the item it cannot tell when, so it guesses at half the respawn time.
        """
        tick = self._match.tick
        gone, believed_gone = bool(item.return_tick), self._expected[item] > tick
        if gone and not believed_gone and self._senses.sees(item.origin):
            took_it = math.dist(item.origin, self._avatar.origin) < 2 * PICKUP_RANGE
            self._expected[item] = tick + ticks(item.kind.respawn * (1 if took_it else 1 / 2))
        return item.alive and self._expected[item] <= tick

    def _choose(self, detour: float) -> Item | None:
        origin, worths = self._avatar.origin, self._worths()
        offers = []
        for item in self._expected:
            worth = worths.get(item.kind, SPARE_WORTH) * detour
            worth *= CURRENT_BONUS if item is self._item else 1
            distance = math.dist(origin, item.origin)
            if distance < worth and self._is_there(item) and item.is_useful_to(self._avatar):
                offers.append((distance / worth, worth, item))
        offers.sort(key=lambda offer: offer[0])
        best, lowest = None, 1.0
        for _, worth, item in offers[:SHORTLIST]:
            if (price := self._match.navigator.distance(origin, item.origin) / worth) < lowest:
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
        worth = NEW_WEAPON_WORTH if is_armed(avatar) else FIRST_WEAPON_WORTH
        weapons = self._match.registry.weapons.values()
        return worths | {weapon_item(it): worth for it in weapons if not state.can_fire(it.number)}
