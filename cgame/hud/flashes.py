"""What glows at the edges of the view.

Damage shows as red edges, which pulse while health is low, and as an arc towards the attacker. A
pick-up shows as the bonus flash: a brief glow, and the name of what was picked up.
"""

import math

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.effects.colours import GOLD, item_colour
from cgame.entities.item import LastPickup
from cgame.hud.element import HudElement, fade_alpha
from cgame.hud.gauges import LOW_HEALTH
from cgame.hud.kill_feed import FragNotice
from cgame.hud.labels import NoticeRow, draw_notice
from cgame.view import HudPlace, View
from engine.api import Align, Call, Canvas, Colour, Rect, Sheet, clamp, command, theme, ticks
from game.shared import stats

ARC_SIZE, ARC_TIME = 170, ticks(0.8)
ANGLE_STEP = 10  # degrees: angles are rounded, as the renderer caches a picture for each
FLASH = 0.4  # alpha
PULSE, PULSE_RATE = 0.3, 0.11  # alpha, radians a tick
SHAKE, RUMBLE = 0.08, 0.02  # for each point of damage
RUMBLE_TIME = 0.2  # seconds
BONUS_TIME, BONUS_ALPHA = ticks(0.3), 0.3
NAME_TIME = ticks(1.5)
NAME = theme.bold(16, align=Align.CENTRE)


class DamageIndicator(HudElement):
    hud_place = HudPlace.OWN_VIEW
    _viewed: int | None = None  # the slot that `_health` is of
    _health = 0
    _ends = 0.0  # the tick at which the arc has faded

    def think(self) -> None:
        view = self.view
        health = view.host.stat(stats.HEALTH)
        lost = self._health - health
        if lost > 0 and view.viewed_slot == self._viewed and self._in_play():
            self._ends = view.now.time + ARC_TIME
            view.camera_rig.shake(SHAKE * lost)
            if view.viewed_slot == view.host.slot:
                view.host.rumble(min(1, RUMBLE * lost), RUMBLE_TIME)
        self._viewed = view.viewed_slot
        self._health = health

    def _in_play(self) -> bool:
        """Health also drops to 0 when a player becomes a spectator, and that is not damage."""
        return self.alive or self.view.host.stat(stats.RESPAWNS) > 0

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view = self.view
        low = 0 < self._health <= LOW_HEALTH
        if self._ends <= moment.time and not low:
            return
        left = clamp((self._ends - moment.time) / ARC_TIME, 0, 1)
        pulse = PULSE * (0.7 + 0.3 * math.sin(moment.time * PULSE_RATE)) if low else 0
        steady = PULSE * low
        _glow(canvas, theme.DANGER, max(pulse, FLASH * left**3) if view.flashes else steady)
        if left:
            at = view.projection.project(view.part(PlayerEntities).eye_at(moment))
            angle = round(view.host.stat(stats.HURT_FROM) / ANGLE_STEP) * ANGLE_STEP
            arc = view.media.image("damage_arc")
            canvas.image(arc, at, ARC_SIZE, angle, 2 * left, theme.DANGER)


class BonusFlash(HudElement):
    hud_place = HudPlace.OWN_VIEW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        pickup = self.view.part(LastPickup)
        if alpha := fade_alpha(pickup.tick + NAME_TIME, moment):
            colour = item_colour(pickup.item.name) if pickup.item else GOLD
            left = 1 - max(0, moment.time - pickup.tick) / BONUS_TIME
            _glow(canvas, colour, BONUS_ALPHA * left * self.view.flashes)
            if pickup.item and not self.view.part(FragNotice).shows(moment):
                draw_notice(self.view, canvas, NoticeRow.EVENT, pickup.item.title, NAME, alpha)


def _glow(canvas: Canvas, colour: Colour, alpha: float) -> None:
    """Tint the left and right edges of the view, and leave the middle clear."""
    if (alpha := round(alpha * 20) / 20) > 0:  # rounded, as each level is cached
        canvas.kept(_paint_glow, colour, alpha)


def _paint_glow(sheet: Sheet, colour: Colour, alpha: float) -> None:
    width, height = sheet.size
    depth = width // 9
    sheet.gradient(Rect(0, 0, depth, height), colour, (alpha, 0))
    sheet.gradient(Rect(width - depth, 0, depth, height), colour, (0, alpha))


@command("bf [ARGS...]", "Flash the view, as a pick-up does.")
def bf(view: View, call: Call) -> None:
    view.part(LastPickup).set(None)
