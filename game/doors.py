"""Doors, which slide open for any player who comes near. game/shared/door.py has the message."""

import math
from dataclasses import replace

from engine.api import MapObject, Vec, heading, snap, ticks
from game.match import Avatar, Match
from game.registry import GameRegistry
from game.shared.box import Box
from game.shared.door import CLOSE_TIME, DOOR, OPEN_TIME, THICKNESS, DoorUpdate
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.pane import long_axis
from game.solids import SolidEntity, is_obstructed

NEAR = 44  # units from the door, within which a player's centre opens it
# Seconds. It opens for a player who will run into it this soon, which is time for it to slide and
# for that player's client to be told, at any ping up to about 250 ms.
FORESIGHT = 0.35
HOLD_TIME = ticks(0.6)  # it stays open this long after the last reason to
SENSE_INTERVAL = 2  # ticks


class DoorLeaf(SolidEntity):
    """Half of a door. Both halves watch the same doorway, so they move together."""

    type = DOOR
    blocks_routes = False  # it opens for bots as well

    def __init__(self, match: Match, doorway: Box, jamb: Vec) -> None:
        super().__init__(match, doorway.origin)
        self._doorway = doorway
        self._movement = DoorUpdate(snap(jamb), snap(doorway.origin), opening=False)
        self._open_until = 0  # a tick

    def spawn(self) -> None:
        super().spawn()
        self.set_box(self._movement.box(1))

    def send(self, viewer: int | None) -> DoorUpdate:
        return self._movement

    def think(self) -> None:
        match, tick = self.match, self.match.tick
        if tick % SENSE_INTERVAL == 0:
            if any(map(self._opens_for, match.avatars())) or self._is_propped_open():
                self._open_until = tick + HOLD_TIME
            if (tick < self._open_until) != self._movement.opening:
                self._turn_round()
        if (start := self._movement.start_tick) is not None:
            self.set_box(self._movement.box(self._movement.shut(tick)))
            if tick - start > 2 * CLOSE_TIME:  # an old tick would wrap round on the wire
                self._movement = replace(self._movement, start_tick=None)

    def _opens_for(self, avatar: Avatar) -> bool:
        doorway, origin, velocity = self._doorway, avatar.origin, avatar.state.velocity
        if math.dist(origin, doorway.origin) > doorway.extent + NEAR + velocity.length * FORESIGHT:
            return False
        ahead = origin.moved(velocity, FORESIGHT)
        if doorway.overlap(origin, NEAR) or doorway.trace(origin, ahead, PLAYER_RADIUS):
            return self.match.collision.sees(origin, doorway.origin)
        return False

    def _is_propped_open(self) -> bool:
        return self.box != self._movement.box(1) and is_obstructed(self.match, self._doorway)

    def _turn_round(self) -> None:
        """Start the other way, as if the movement had begun in time to be where the leaf is now."""
        tick, opening = self.match.tick, not self._movement.opening
        shut = self._movement.shut(tick)
        done = (1 - shut) * OPEN_TIME if opening else shut * CLOSE_TIME
        self._movement = replace(self._movement, opening=opening, start_tick=tick - round(done))
        self.changed()


def _place(match: Match, placed: MapObject) -> None:
    length, angle = long_axis(placed)
    doorway = Box(placed.origin, Vec(length, THICKNESS), angle)
    for side in (-1, 1):
        DoorLeaf(match, doorway, placed.origin + heading(angle, side * length / 2)).spawn()


def register(registry: GameRegistry) -> None:
    registry.entity_type(DOOR)
    registry.map_object("door", _place)
