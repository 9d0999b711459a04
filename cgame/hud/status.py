"""Why one is not playing: who fragged one and how long to wait, or whom one is watching."""

from __future__ import annotations

from cgame.hud import look
from cgame.hud.element import Element
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import Align, Canvas, Sheet
from game.shared import stats
from game.shared.teams import Team

DEATH_HEIGHT = 0.62  # of the view
HEADLINE = look.bold(26, align=Align.CENTRE)
DETAIL = look.bold(17, look.MUTED, Align.CENTRE)
CLEAR_WIDTH = 940  # a view this wide has room for two lines between the health and the weapons


class Status(Element):
    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, slot, viewed = self.view, self.view.host.slot, self.view.viewed
        if respawns := view.host.stat(stats.RESPAWNS):
            killer, y = view.host.stat(stats.KILLER), canvas.size.y * DEATH_HEIGHT
            wait = max(1, look.seconds_until(respawns, moment.time))
            headline = f"Fragged by ^1{killer}" if killer else "Fragged"
            canvas.text(headline, (canvas.size.x / 2, y), HEADLINE)
            canvas.text(f"Back in {wait}", (canvas.size.x / 2, y + 27), DETAIL)
        if slot is None or viewed is None or view.player(slot).team is not Team.SPECTATOR:
            return
        if viewed == slot:
            canvas.kept(_paint_hint, "Spectating", "Fire to follow a player")
        else:
            canvas.kept(_paint_hint, f"Following ^3{view.player(viewed).name}", "Fire for the next")


def _paint_hint(sheet: Sheet, what: str, how: str) -> None:
    width, height = sheet.size
    at, align = (width / 2, height - look.MARGIN), Align.CENTRE
    if width < CLEAR_WIDTH:
        at, align = (width - look.MARGIN, height - look.BOTTOM_BAR), Align.RIGHT
    sheet.text(what, (at[0], at[1] - 27), look.bold(18, align=align))
    sheet.text(how, (at[0], at[1] - 8), look.bold(14, look.MUTED, align))


def register(registry: CgameRegistry) -> None:
    registry.part(Status)
