"""The base of all that a client has in the arena, whether the server sent it or cgame made it."""

from __future__ import annotations

from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Any

from cgame.moment import Moment
from engine.api import ZERO, Reason, Scene, Vec
from game.shared.obstacles import Obstacle

if TYPE_CHECKING:
    from cgame.view import View


class DrawMask(IntFlag):
    """Which passes draw an entity. With NONE, only whoever calls its `draw` does."""

    NONE = 0
    VIEW = 1  # the other bits are for a part that makes a pass of its own, with `draw_entities`


class Layer(IntEnum):
    """Drawing order, lowest first."""

    FLOOR = 0
    ITEM = 1
    BODY = 2
    PLAYER = 3
    AIR = 4


class ClientEntity:
    mask = DrawMask.VIEW
    layer = Layer.AIR

    def __init__(self, view: View) -> None:
        self.view = view
        self.id = 0  # the server's, if it is replicated
        self.origin = ZERO
        view.entities[self] = None

    def update(self, message: Any, new: bool, tick: int) -> None:
        """Its whole state, from the snapshot of this tick. `new` is first sight, not birth."""

    def removed(self, reason: Reason, message: Any, tick: int) -> None:
        """The server has no more to say of it. It stays for as long as it does not `delete`."""
        self.delete()

    def think(self) -> None:
        """One 60 Hz step."""

    def position(self, moment: Moment) -> Vec:
        return self.origin

    def draw(self, scene: Scene, moment: Moment) -> None:
        pass

    @property
    def obstacle(self) -> Obstacle | None:
        """Its shape, where the server last said it was, if it is in the way of players."""
        return None

    def delete(self) -> None:
        self.view.entities.pop(self, None)
