"""The bonus flash: a brief glow at the edges, and the name of what was picked up."""

import math

from cgame.clock import Moment
from cgame.effects.colours import GOLD, item_colour
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import View
from engine.api import Align, Call, Canvas, command, ticks
from game.shared.items import ItemKind

FLASH_TIME, FLASH_ALPHA = ticks(0.3), 0.3
NAME_TIME = ticks(1.5)
NAME = theme.bold(18, align=Align.CENTRE)


class BonusFlash(HudElement):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.item: ItemKind | None = None
        self._began = -math.inf

    def flash(self, item: ItemKind | None = None) -> None:
        self.item, self._began = item, self.view.now.time

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if alpha := theme.fading(self._began + NAME_TIME, moment):
            colour = item_colour(self.item.name) if self.item else GOLD
            left = 1 - max(0, moment.time - self._began) / FLASH_TIME
            theme.edge_glow(canvas, colour, FLASH_ALPHA * left)
            if self.item:
                at = canvas.size.x / 2, canvas.size.y - theme.BOTTOM_BAR - 6
                canvas.text(self.item.title, at, NAME, alpha)


@command("bf [ARGS...]", "Flash the view, as a pick-up does.")
def bf(view: View, call: Call) -> None:
    view.part(BonusFlash).flash()


def register(registry: CgameRegistry) -> None:
    registry.part(BonusFlash)
    registry.command(bf)
