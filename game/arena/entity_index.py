"""Finding the entities of one class, such as the shots, without looking through all the others."""

from collections.abc import Collection, Iterable
from typing import Any, TypeVar

from engine.api import Entity

E = TypeVar("E", bound=Entity)


class EntityIndex:
    """A list for each class that has been asked for, kept up to date from then on."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._entities = entities
        self._members: dict[type, dict[Any, None]] = {}

    def of(self, kind: type[E]) -> Collection[E]:
        """The living entities of a class and of its subclasses, in order of spawning."""
        if kind not in self._members:
            self._members[kind] = {it: None for it in self._entities if isinstance(it, kind)}
        return self._members[kind]

    def add(self, entity: Entity) -> None:
        for kind, members in self._members.items():
            if isinstance(entity, kind):
                members[entity] = None

    def remove(self, entity: Entity) -> None:
        for members in self._members.values():
            members.pop(entity, None)
