"""Panes: glass that cracks, shatters and grows back. game/shared/solids.py has the message.

A pane declines to be sent while it is whole, so it costs nothing until it is hit.
"""

import math

from engine.api import MapObject, Vec, ticks
from game.arena.lag_compensation import Sight
from game.entities.solids import SMASH, SolidEntity, is_obstructed
from game.match import Attack, Match
from game.registry import GameRegistry
from game.shared.configstrings import CS_PANES
from game.shared.shapes import Box, Shape
from game.shared.solids import CRACKS, GROW_TIME, PANE, PaneUpdate, read_panes

STRENGTH = 55  # damage: three nails, or a rocket's splash from 60 units
MEND_AFTER = ticks(10)  # with no new damage, cracks close
BROKEN_TIME = ticks(2)  # before it starts to grow back, if nothing is in the way


class Pane(SolidEntity):
    type = PANE
    blocks_routes = False  # bots shoot it out

    def __init__(self, match: Match, index: int, whole: Box) -> None:
        super().__init__(match, whole.origin)
        self._index = index
        self._whole = whole
        self._damage = 0.0
        self._hit_tick = self._whole_tick = 0
        self._shattering: PaneUpdate | None = None
        self._smashed_by: int | None = None  # the slot of a player who broke it by going through

    def spawn(self) -> None:
        super().spawn()
        self.set_box(self._whole)

    def send(self, viewer: int | None) -> PaneUpdate | None:
        if self.box:
            return PaneUpdate(self._index, self._cracks) if self._damage else None
        if self._whole_tick:
            return PaneUpdate(self._index, 0, whole_tick=self._whole_tick)
        return self._shattering

    def shape_in(self, sight: Sight) -> Shape | None:
        """A player who goes through it sees it break at once."""
        return None if not self.box and sight.slot == self._smashed_by else super().shape_in(sight)

    @property
    def _cracks(self) -> int:
        return math.ceil(self._damage / STRENGTH * CRACKS)

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if not self.box or attack.damage <= 0:
            return
        cracks = self._cracks
        self._hit_tick = self.match.tick
        self._damage += attack.damage
        if self._damage >= STRENGTH:
            slot = attack.attacker.slot if attack.attacker else None
            blow = direction.angle_degrees
            self._shattering = PaneUpdate(self._index, 0, self._hit_tick, blow, slot)
            self._smashed_by = slot if attack.cause == SMASH else None
            self.set_box(None)
            if attack.attacker:
                self.match.make_noise(self.origin, attack.attacker)
        if self._cracks != cracks or not self.box:
            self.changed()

    def think(self) -> None:
        if not self._damage:
            return
        tick = self.match.tick
        if self.box:
            if tick - self._hit_tick >= MEND_AFTER:
                self.reset()
        elif self._whole_tick:
            if tick >= self._whole_tick:
                self.reset()
        elif tick - self._hit_tick >= BROKEN_TIME and not is_obstructed(self.match, self._whole):
            self._whole_tick = tick + GROW_TIME
            self.changed()

    def reset(self) -> None:
        """Be whole. A player who has stepped into it as it grew is pushed out by `move`."""
        self._damage = self._whole_tick = 0
        self.set_box(self._whole)
        self.changed()


def _place(match: Match, placed: MapObject) -> None:
    """Spawn all of the map's panes along with the first, as they are numbered together."""
    level = match.world.level
    if placed is level.find("pane")[0]:
        match.host.set_configstring(CS_PANES, "1")
        for index, (_, box) in enumerate(read_panes(level)):
            Pane(match, index, box).spawn()


def register(registry: GameRegistry) -> None:
    registry.entity_type(PANE)
    registry.map_object("pane", _place)
