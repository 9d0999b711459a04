"""Names over allies, and over whoever is aimed at."""

from cgame.clock import Moment
from cgame.command_builder import CommandBuilder
from cgame.controlled import PlayerEntities
from cgame.entities.player import ClientPlayer
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import View
from engine.api import Align, Canvas, Colour
from game.shared.teams import SIDES

AIM_CONE = 10  # degrees each way
LOOK_INTERVAL = 6  # steps
ABOVE = 36  # map units
SIZE = 13


class NameTags(HudElement):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._aimed_at: ClientPlayer | None = None
        self._steps = 0

    def think(self) -> None:
        self._steps += 1
        if self._steps % LOOK_INTERVAL == 0:
            self._aimed_at = (
                self.view.part(CommandBuilder).aimed_at(AIM_CONE)
                if self.view.part(PlayerEntities).own
                else None
            )

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, projection, subject = (
            self.view,
            self.view.projection,
            self.view.part(PlayerEntities).viewed,
        )
        watching = subject is not None and subject.is_spectator
        own, (width, height) = (
            view.player(-1 if view.viewed_slot is None else view.viewed_slot),
            canvas.size,
        )
        side = own.team if own.team in SIDES else None
        for slot, each in view.part(PlayerEntities).by_slot.items():
            if each is subject or not isinstance(each, ClientPlayer) or not each.drawn_at:
                continue
            info = view.player(slot)
            if watching or each is self._aimed_at or info.team is side:
                x, y = projection.project((each.drawn_at.x, each.drawn_at.y - ABOVE))
                if 0 < x < width and 0 < y < height:
                    style = theme.bold(SIZE, _paled(info.paint), Align.CENTRE)
                    canvas.text(info.name, (x, y), style, 1 if watching else each.opacity)


def _paled(colour: Colour) -> Colour:
    red, green, blue = colour
    return (red + 255) // 2, (green + 255) // 2, (blue + 255) // 2


def register(registry: CgameRegistry) -> None:
    registry.part(NameTags)
