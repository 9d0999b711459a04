"""Whose view this is, at the top left, when the screen is shared."""

from __future__ import annotations

from cgame.hud import look
from cgame.hud.element import Element
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Canvas, Rect

HEIGHT, PADDING, STRIPE = 30, 10, 4
SIZE = 19


class Nameplate(Element):
    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, viewed = self.view, self.view.viewed
        if viewed is None or view.cvars.number("cl_seats") < 2:
            return
        info = view.player(viewed)
        room = (canvas.size.x - look.TOP_BAR_WIDTH) / 2 - look.MARGIN - 2 * PADDING - STRIPE
        style = look.bold(SIZE, info.paint)
        name = look.shortened(canvas, info.name, style, room)
        width = canvas.measure(name, style) + 2 * PADDING + STRIPE
        look.plate(canvas, box := Rect(look.MARGIN, look.MARGIN, width, HEIGHT))
        canvas.fill(box._replace(width=STRIPE), info.colour)  # their own, even on a team
        canvas.text(name, (box.x + STRIPE + PADDING, box.centre.y), style)


def register(registry: CgameRegistry) -> None:
    registry.part(Nameplate)
