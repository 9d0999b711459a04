"""Pick-ups on a client."""

from cgame.entity import ClientEntity, Layer
from cgame.registry import CgameRegistry
from game.shared import items
from game.shared.items import ITEM, PICKUP, ItemUpdate


class Item(ClientEntity):
    layer = Layer.ITEM

    def update(self, message: ItemUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin


def register(registry: CgameRegistry) -> None:
    registry.entity_type(ITEM, Item)
    registry.event_type(PICKUP, lambda view, message, origin, tick: None)
    for kind in (items.HEALTH, items.ARMOR, items.AMMO, items.QUAD):
        registry.item(kind)
