"""The scoreboard, for as long as `+scores` is held. It asks the server for `pings` meanwhile."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cgame.hud import arguments, look
from cgame.hud.element import Element
from cgame.hud.score_table import draw_table
from cgame.moment import Moment
from cgame.registry import CgameRegistry
from engine.api import MAX_CLIENTS, Call, Canvas, Rect, command, ticks

if TYPE_CHECKING:
    from cgame.view import View

REFRESH = ticks(2)


class Scoreboard(Element):
    def __init__(self, view: View) -> None:
        super().__init__(view)
        self.keys: set[str] = set()  # that hold it up
        self.pings: dict[int, int] = {}
        self._next_request = 0.0

    def think(self) -> None:
        if self.keys and self.view.now.time >= self._next_request:
            self._next_request = self.view.now.time + REFRESH
            self.view.host.send_command("score")

    def read_pings(self, args: Sequence[str]) -> None:
        rows = (arguments.numbers(each, 2) for each in args[:MAX_CLIENTS])
        self.pings = {row[0]: row[1] for row in rows if row}

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if self.keys:
            (width, height), top = canvas.size, look.TOP_BAR + 4
            room = Rect(look.MARGIN, top, width - 2 * look.MARGIN, height - top - look.MARGIN)
            draw_table(self.view, canvas, room, self.pings)


@command("+scores [KEY]", "Hold to see the scoreboard.")
def show_scores(view: View, call: Call) -> None:
    view.part(Scoreboard).keys.add(call.arg(1))


@command("-scores [KEY]", "End +scores.")
def hide_scores(view: View, call: Call) -> None:
    board = view.part(Scoreboard)
    board.keys = board.keys - {call.arg(1), ""} if call.arg(1) else set()


def register(registry: CgameRegistry) -> None:
    registry.part(Scoreboard)
    registry.command(show_scores, hide_scores)
    registry.server_command("pings", lambda view, args: view.part(Scoreboard).read_pings(args))
