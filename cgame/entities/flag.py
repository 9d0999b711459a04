"""Flags on a client."""

from cgame.entity import ClientEntity
from cgame.registry import CgameRegistry
from game.shared.messages import FLAG, FlagUpdate


class Flag(ClientEntity):
    def update(self, message: FlagUpdate, new: bool, tick: int) -> None:
        self.origin = message.origin


def register(registry: CgameRegistry) -> None:
    registry.entity_type(FLAG, Flag)
