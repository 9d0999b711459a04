"""The vote that is running, below the score bar. It comes from a configstring."""

from cgame.clock import Moment
from cgame.hud import theme
from cgame.registry import CgameRegistry
from cgame.view import HudPlace, Part, View
from engine.api import Align, Canvas, Rect
from game.shared import configstrings as cs

TOP, HEIGHT, MAX_WIDTH = theme.TOP_BAR + 4, 44, 300
MOTION = theme.bold(16, theme.WARNING, Align.CENTRE)
TALLY = theme.bold(14, align=Align.CENTRE)


class RunningVote(Part):
    hud_place = HudPlace.WINDOW

    def __init__(self, view: View) -> None:
        super().__init__(view)
        self._vote = cs.read_vote(view.host.configstring)

    def configstring_changed(self, index: int) -> None:
        if index == cs.CS_VOTE:
            self._vote = cs.read_vote(self.view.host.configstring)

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if vote := self._vote:
            canvas, ratio = theme.list_canvas(canvas)
            top = TOP * ratio
            middle, seconds = canvas.size.x / 2, theme.seconds_until(vote.ends, moment.time)
            theme.panel(canvas, Rect(middle - MAX_WIDTH / 2, top, MAX_WIDTH, HEIGHT))
            motion = theme.shortened(canvas, f"Vote: {vote.motion}", MOTION, MAX_WIDTH - 16)
            canvas.text(motion, (middle, top + 13), MOTION)
            tally = f"^2Yes {vote.yes}    ^1No {vote.no}    ^7{seconds} s"
            canvas.text(tally, (middle, top + 32), TALLY)


def register(registry: CgameRegistry) -> None:
    registry.part(RunningVote)
