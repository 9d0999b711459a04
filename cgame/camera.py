"""The camera: it follows the viewed player, leads their aim, and shakes a little."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from cgame.moment import Moment
from cgame.settings import SHAKE
from engine.api import ZERO, Vec, clamp, heading

if TYPE_CHECKING:
    from cgame.view import View

MAX_LEAD = 100  # units; the engine's view radius allows for this much
POINTER_LEAD = 0.22  # of the pointer's distance from the middle
FACING_LEAD = 64  # units, with no pointer
LEAD_EASING = 0.09  # of the way, each step
EDGE_ROOM = Vec(440, 260)  # units that the middle of the view tries to keep from the map's edges
SHAKE_DECAY = 0.87  # each step
MAX_SHAKE = 9  # units


class Camera:
    def __init__(self, view: View) -> None:
        self._view = view
        self.eye = view.world.level.size / 2  # between lives it stays where the player fell
        self.lead = self._lead_before = ZERO
        self._shake = 0.0

    def shake(self, units: float) -> None:
        self._shake = min(MAX_SHAKE, self._shake + units)

    def think(self) -> None:
        view = self._view
        self.eye, self._lead_before = self.eye_at(view.now), self.lead
        self._shake *= SHAKE_DECAY
        if subject := view.subject:
            pointer = view.aiming.pointer if subject is view.own else None
            wanted = heading(subject.facing(view.now), FACING_LEAD)
            if pointer is not None:
                wanted = pointer * min(POINTER_LEAD, MAX_LEAD / (pointer.length or 1))
            self.lead = self.lead.interpolate_to(self._inwards(wanted), LEAD_EASING)

    def _inwards(self, lead: Vec) -> Vec:
        """Near an edge, the lead is better spent on the arena than on the void round it."""
        size, (x, y) = self._view.world.level.size, self.eye + lead
        room_x, room_y = min(EDGE_ROOM.x, size.x / 2), min(EDGE_ROOM.y, size.y / 2)
        lead = Vec(clamp(x, room_x, size.x - room_x), clamp(y, room_y, size.y - room_y)) - self.eye
        return lead * min(1, MAX_LEAD / (lead.length or 1))

    def eye_at(self, moment: Moment) -> Vec:
        subject = self._view.subject
        return subject.position(moment) if subject else self.eye

    def centre(self, moment: Moment) -> Vec:
        shake = self._shake * self._view.cvars[SHAKE].value
        jolt = Vec(math.sin(moment.time * 1.9), math.cos(moment.time * 2.3)) * shake
        lead = self._lead_before.interpolate_to(self.lead, moment.fraction)
        return self.eye_at(moment) + lead + jolt
