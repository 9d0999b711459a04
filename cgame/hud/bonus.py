"""The bonus flash: a brief glow at the edges, and the name of what was picked up."""

from cgame.clock import Moment
from cgame.effects.colours import GOLD, item_colour
from cgame.entities.item import LastPickup
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import HudPlace, View
from engine.api import Align, Call, Canvas, command, ticks

FLASH_TIME, FLASH_ALPHA = ticks(0.3), 0.3
NAME_TIME = ticks(1.5)
NAME = theme.bold(18, align=Align.CENTRE)


class BonusFlash(HudElement):
    hud_place = HudPlace.OWN_VIEW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        pickup = self.view.part(LastPickup)
        if alpha := theme.fade_alpha(pickup.tick + NAME_TIME, moment):
            colour = item_colour(pickup.item.name) if pickup.item else GOLD
            left = 1 - max(0, moment.time - pickup.tick) / FLASH_TIME
            theme.edge_glow(canvas, colour, FLASH_ALPHA * left * self.view.flashes)
            if pickup.item:
                at = canvas.size.x / 2, canvas.size.y - theme.BOTTOM_BAR - 6
                canvas.text(pickup.item.title, at, NAME, alpha)


@command("bf [ARGS...]", "Flash the view, as a pick-up does.")
def bf(view: View, call: Call) -> None:
    view.part(LastPickup).set(None)


def register(registry: CgameRegistry) -> None:
    registry.part(BonusFlash)
    registry.command(bf)
