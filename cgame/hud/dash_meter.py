"""A small bar under your player that fills until you can dash again."""

from cgame.clock import Moment
from cgame.controlled import PlayerEntities
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import HudPlace
from engine.api import Canvas, Rect
from game.shared.movement import DASH_INTERVAL

BELOW = 38  # map units
WIDTH, HEIGHT = 34, 4


class DashMeter(HudElement):
    hud_place = HudPlace.EACH_SEAT

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        players = self.view.part(PlayerEntities)
        state = players.prediction.state
        if players.own and state and state.dash:
            origin = players.own.position(moment)
            x, y = self.view.projection.project((origin.x, origin.y + BELOW))
            bar = Rect(x - WIDTH / 2, y, WIDTH, HEIGHT)
            theme.meter(canvas, bar, 1 - state.dash / DASH_INTERVAL, theme.ACCENT)


def register(registry: CgameRegistry) -> None:
    registry.part(DashMeter)
