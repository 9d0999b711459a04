"""The 3, 2, 1 at the end of a warm-up, and the sounds of a match's start and end."""

from cgame.clock import Moment
from cgame.hud import theme
from cgame.hud.element import HudElement
from cgame.registry import CgameRegistry
from cgame.view import HudPlace, View
from engine.api import TICK_RATE, Align, Canvas, clamp
from game.shared import configstrings as cs
from game.shared.teams import Team

COUNT_FROM = 3  # seconds
DIGIT = theme.bold(72, theme.WARNING, Align.CENTRE)
Y = 0.7  # a share of the view's height
STARTS = cs.Stage.PLAY, cs.Stage.SUDDEN_DEATH


class Countdown(HudElement):
    place = HudPlace.WINDOW

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._stage, self._count = view.match.stage, 0

    def think(self) -> None:
        view, stage, ends = self.view, self.view.match.stage, self.view.match.ends
        if stage is not self._stage and stage is not cs.Stage.WARMUP:
            view.play("fight" if stage in STARTS else self._ending(), key=stage)
        count = theme.seconds_until(ends, view.now.time) if stage is cs.Stage.WARMUP else 0
        if count != self._count and 0 < count <= COUNT_FROM:
            view.play("countdown", key=count)
        self._stage, self._count = stage, count

    def _ending(self) -> str:
        """Seats share their speakers, so with several it is a victory if any person has won."""
        view, winners = self.view, self.view.match.winners
        if view.cvars.number("cl_seats") > 1:
            return "victory" if any(not view.player(slot).skill for slot in winners) else "defeat"
        if view.host.slot is None or view.player(view.host.slot).team is Team.SPECTATOR:
            return "match_end"
        return "victory" if view.host.slot in winners else "defeat"

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if 0 < self._count <= COUNT_FROM:
            left = (self.view.match.ends - moment.time) / TICK_RATE - (self._count - 1)
            at = canvas.size.x / 2, canvas.size.y * Y
            canvas.text(str(self._count), at, DIGIT, clamp(3 * left, 0, 1))


def register(registry: CgameRegistry) -> None:
    registry.part(Countdown)
