"""The base class of HUD elements, and the parsing of the numbers in server commands."""

from cgame.clock import Moment
from cgame.view import Part
from engine.api import MAX_CLIENTS, Canvas, leading_number
from game.shared import configstrings as cs
from game.shared import stats

MAX_NUMBER = 9999  # a larger one would not fit its place on the HUD


class HudElement(Part):
    """A part with a `draw` that is skipped at intermission, when ui shows the results."""

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if self.view.match.stage is not cs.Stage.INTERMISSION:
            self.draw(canvas, moment)

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        raise NotImplementedError

    @property
    def alive(self) -> bool:
        """Whether the viewed player is alive."""
        return self.view.host.stat(stats.HEALTH) > 0


def parse_numbers(text: str, count: int) -> list[int] | None:
    """The whole numbers in `text`, capped at MAX_NUMBER; None unless there are just `count`."""
    words = text.split()
    if len(words) != count or not all(each.isascii() and each.isdigit() for each in words):
        return None
    return [int(min(leading_number(each), MAX_NUMBER)) for each in words]


def parse_slot(text: str) -> int | None:
    found = parse_numbers(text, 1)
    return found[0] if found and found[0] < MAX_CLIENTS else None
