"""The base of all that game puts in the arena."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.api import Entity, Vec

if TYPE_CHECKING:
    from game.match import Match


class GameEntity(Entity):
    def __init__(self, match: Match, origin: Vec) -> None:
        self.match, self.origin = match, origin

    def spawn(self) -> None:
        """Enter the arena: from now on it thinks, and clients are told of it."""
        self.match.entities[self] = None
        self.match.host.entities.add(self)

    def think(self) -> None:
        """One tick."""

    def changed(self) -> None:
        """Have it sent again."""
        self.match.host.entities.changed(self)

    def move_to(self, origin: Vec) -> None:
        """Move as clients expect: nothing is sent, unless that takes it into or out of view."""
        self.origin = origin
        self.match.host.entities.moved(self)

    def destroy(self) -> None:
        del self.match.entities[self]
        self.match.host.entities.destroy(self)

    def reset(self) -> None:
        """Play is starting afresh, after a warm-up or a duel."""

    @property
    def alive(self) -> bool:
        return self in self.match.entities
