"""Being hurt: an arc towards where it came from, and a red edge that throbs while health is low."""

import math

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.hud.vitals import LOW_HEALTH
from cgame.registry import CgameRegistry
from cgame.view import View
from engine.api import Canvas, clamp, ticks
from game.shared import stats

ARC_SIZE, ARC_TURN, ARC_TIME = 170, 10, ticks(0.8)  # units, degrees between poses, ticks
FLASH = 0.4  # alpha
THROB, THROB_RATE = 0.3, 0.11  # alpha, radians a tick
SHAKE, RUMBLE = 0.08, 0.02  # to each point of damage
RUMBLE_TIME = 0.2  # seconds


class DamageIndicator(HudElement):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._viewed: int | None = None
        self._health, self._ends = 0, 0.0

    def think(self) -> None:
        view, health = self.view, self.view.host.stat(stats.HEALTH)
        if (
            (lost := self._health - health) > 0
            and view.viewed_slot == self._viewed
            and self._struck()
        ):
            self._ends = view.now.time + ARC_TIME
            view.camera_rig.shake(SHAKE * lost)
            if view.viewed_slot == view.host.slot:
                view.host.rumble(min(1, RUMBLE * lost), RUMBLE_TIME)
        self._viewed, self._health = view.viewed_slot, health

    def _struck(self) -> bool:
        """Health also goes to nothing for someone who leaves to watch."""
        return self.alive or self.view.host.stat(stats.RESPAWNS) > 0

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, left = self.view, clamp((self._ends - moment.time) / ARC_TIME, 0, 1)
        low = 0 < self._health <= LOW_HEALTH
        throb = THROB * (0.7 + 0.3 * math.sin(moment.time * THROB_RATE)) if low else 0
        theme.edge_glow(canvas, theme.DANGER, max(throb, FLASH * left**3))
        if left:
            at = view.projection.project(view.part(PlayerEntities).eye_at(moment))
            angle = round(view.host.stat(stats.HURT_FROM) / ARC_TURN) * ARC_TURN
            canvas.image(
                view.media.image("damage_arc"), at, ARC_SIZE, angle, 2 * left, theme.DANGER
            )


def register(registry: CgameRegistry) -> None:
    registry.part(DamageIndicator)
