"""Arrows at the edge of the view, to the flags and to home."""

from __future__ import annotations

from cgame.effects.fixtures import Fixtures
from cgame.entities.flag import flags
from cgame.hud import look
from cgame.hud.element import Element
from cgame.lens import Lens
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Canvas, Vec
from game.shared.teams import TEAM_COLOURS, Team

SIDE_INSET = 22
TOP_INSET, BOTTOM_INSET = look.TOP_BAR + 16, look.BOTTOM_BAR + 10
ARROW_SIZE, ICON_SIZE, BADGE = 22, 24, 17
ICON_GAP = 25  # behind the arrow
TURN = 6  # degrees between poses


class Arrows(Element):
    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, viewed = self.view, self.view.viewed
        if not view.gametype.flags or viewed is None:
            return
        own, bases = view.player(viewed).team, view.part(Fixtures).bases
        for flag in flags(view):
            if flag.carrier != viewed:
                self._point(canvas, flag.position(moment), flag.team, f"flag_{flag.team}")
            if flag.team is own and not flag.home and own in bases:
                self._point(canvas, bases[own], own, f"emblem_{own}")

    def _point(self, canvas: Canvas, target: Vec, team: Team, icon: str) -> None:
        middle, image = canvas.size / 2, self.view.media.image
        x, y = offset = self.view.part(Lens).project(canvas, target) - middle
        if abs(x) < middle.x and abs(y) < middle.y:
            return
        room = middle.y - (TOP_INSET if y < 0 else BOTTOM_INSET)
        tip = middle + offset / max(abs(x) / (middle.x - SIDE_INSET), abs(y) / room)
        angle, badge = (
            round(offset.angle_degrees / TURN) * TURN,
            tip - offset.scale_to_length(ICON_GAP),
        )
        canvas.image(image("arrow"), tip, ARROW_SIZE, angle, paint=TEAM_COLOURS[team])
        canvas.circle(badge, BADGE, look.INK, alpha=look.PLATE_ALPHA)
        canvas.image(image(icon), badge, ICON_SIZE)


def register(registry: CgameRegistry) -> None:
    registry.part(Arrows)
