"""Signs of damage: an arc towards the attacker, and red edges that pulse while health is low."""

import math

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.hud.vitals import LOW_HEALTH
from cgame.registry import CgameRegistry
from cgame.view import HudPlace, View
from engine.api import Canvas, clamp, ticks
from game.shared import stats

ARC_SIZE, ARC_TIME = 170, ticks(0.8)
ANGLE_STEP = 10  # degrees: angles are rounded, as the renderer caches a picture for each
FLASH = 0.4  # alpha
PULSE, PULSE_RATE = 0.3, 0.11  # alpha, radians a tick
SHAKE, RUMBLE = 0.08, 0.02  # for each point of damage
RUMBLE_TIME = 0.2  # seconds


class DamageIndicator(HudElement):
    hud_place = HudPlace.OWN_VIEW

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._viewed: int | None = None
        self._health, self._ends = 0, 0.0

    def think(self) -> None:
        view, health = self.view, self.view.host.stat(stats.HEALTH)
        lost = self._health - health
        if lost > 0 and view.viewed_slot == self._viewed and self._in_play():
            self._ends = view.now.time + ARC_TIME
            view.camera_rig.shake(SHAKE * lost)
            if view.viewed_slot == view.host.slot:
                view.host.rumble(min(1, RUMBLE * lost), RUMBLE_TIME)
        self._viewed, self._health = view.viewed_slot, health

    def _in_play(self) -> bool:
        """Health also drops to 0 when a player becomes a spectator, and that is not damage."""
        return self.alive or self.view.host.stat(stats.RESPAWNS) > 0

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, left = self.view, clamp((self._ends - moment.time) / ARC_TIME, 0, 1)
        low = 0 < self._health <= LOW_HEALTH
        pulse = PULSE * (0.7 + 0.3 * math.sin(moment.time * PULSE_RATE)) if low else 0
        steady = PULSE * low
        theme.edge_glow(
            canvas, theme.DANGER, max(pulse, FLASH * left**3) if view.flashes else steady
        )
        if left:
            at = view.projection.project(view.part(PlayerEntities).eye_at(moment))
            angle = round(view.host.stat(stats.HURT_FROM) / ANGLE_STEP) * ANGLE_STEP
            arc = view.media.image("damage_arc")
            canvas.image(arc, at, ARC_SIZE, angle, 2 * left, theme.DANGER)


def register(registry: CgameRegistry) -> None:
    registry.part(DamageIndicator)
