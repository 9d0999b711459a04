"""Lets shots hit an entity that is no Target, such as a rocket."""

from engine.api import Vec
from game.match import GameEntity, Target
from game.shared.shapes import Obstacle


class Hitbox(Target):
    """A circle that follows an entity until that is destroyed. Override `hurt`, and `spawn` it.

    Shots and blasts hit it, an instant shot as its shooter saw it, and players pass through.
    It is the server's alone: clients are sent only the entity.
    """

    blocks_players = False

    def __init__(self, entity: GameEntity, radius: float) -> None:
        super().__init__(entity.match, entity.origin)
        self.entity: GameEntity = entity  # what it follows
        self.radius = radius
        self.type = entity.type
        self.id = entity.id

    @property
    def obstacle(self) -> Obstacle:
        return Obstacle(self.origin, self.radius)

    def spawn(self) -> None:
        self.match.entities[self] = None
        self._record_place()

    def think(self) -> None:
        if self.entity.alive:
            self.move_to(self.entity.origin)
        else:
            self.destroy()

    def changed(self) -> None:
        self._record_place()

    def move_to(self, origin: Vec) -> None:
        self.origin = origin
        self._record_place()

    def destroy(self) -> None:
        if self.alive:
            del self.match.entities[self]
            self.match.targets.remove(self)
