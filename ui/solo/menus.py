"""The Survival menu, the commands `ladder` and `training`, and how a rung is put in words."""

from functools import partial

from engine.api import XY, Call, Canvas, Rect, UiHost, command, theme
from game.shared.map_preview import draw_map
from game.shared.modes import SURVIVAL
from ui.cvar_rows import CvarRows
from ui.cvars import SURVIVAL_MAP
from ui.interface import Interface
from ui.match_rules import MENU_RULES, playable_maps
from ui.page import Page
from ui.rows import Button, Choice, Row
from ui.solo.career import Career, start_rung, start_survival, start_training
from ui.solo.progress import HIGH_SCORES
from ui.solo.rungs import RUNGS, Medal, Rung

MEDAL_COLOURS = {
    Medal.BRONZE: (205, 127, 70),
    Medal.SILVER: (200, 210, 225),
    Medal.GOLD: theme.GOLD,
}
SCORE_PITCH = 34  # units
NAME = theme.HEADING._replace(size=21)
DETAIL = theme.SMALL._replace(size=18, colour=theme.TEXT)


def clock(seconds: float) -> str:
    tenths = round(seconds * 10)
    return f"{tenths // 600}:{tenths % 600 / 10:04.1f}"


def rules_of(ui: Interface, rung: Rung) -> list[str]:
    """Its mode, any mutator, and its limit."""
    mutators = [each.title for each in ui.catalogue.known_mutators(rung.mutator)]
    return [rung.mode.title, *mutators, f"{rung.mode.limits[0].label}: {rung.limit}"]


def targets_of(rung: Rung) -> str:
    return f"{silver_target(rung)}  Gold: do that within {theme.minutes(rung.seconds)}."


def silver_target(rung: Rung) -> str:
    return f"Silver: win, dying at most {'once' if rung.deaths == 1 else f'{rung.deaths} times'}."


def draw_medal(canvas: Canvas, host: UiHost, at: XY, medal: Medal, size: float) -> None:
    canvas.image(host.media.image("medal"), at, size, paint=MEDAL_COLOURS[medal])


class SurvivalMenu(Page):
    title = "Survival"
    width = 760
    space_above = (HIGH_SCORES + 1.6) * SCORE_PITCH
    min_size = (800, 600)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._maps = playable_maps(self.host, SURVIVAL)

    def rows(self) -> list[Row]:
        map_row = self._map_row()
        start = partial(start_survival, self.ui, map_row.value)
        return [Button("Start", start, help="The waves grow until you run out of lives."), map_row]

    def _map_row(self) -> Choice[str]:
        help = "Each map has its own high scores."
        return CvarRows(self.ui).map(SURVIVAL_MAP.name, self._maps, help)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        half = rect._replace(width=rect.width / 2 - theme.PADDING, height=rect.height - 16)
        map = self._map_row().value
        draw_map(canvas, self._maps[map], half)
        scores = self.ui.overlay(Career).progress.survival.get(map, [])
        left = rect.centre.x
        canvas.text("HIGH SCORES", (left, rect.y + SCORE_PITCH / 2), theme.SMALL)
        for index in range(HIGH_SCORES):
            y = rect.y + (index + 1.5) * SCORE_PITCH
            canvas.text(str(index + 1), (left, y), theme.SMALL)
            for score, wave in scores[index : index + 1]:
                canvas.text(f"{score:,}", (left + 40, y), theme.HEADING)
                canvas.text(f"wave {wave}", (rect.right, y), theme.right(DETAIL))


@command("ladder [RUNG]", "Play a rung of the ladder, from 1. Alone: list them, with your medals.")
def ladder(ui: Interface, call: Call) -> None:
    if call.arg(1):
        start_rung(ui, RUNGS[call.integer(1, 1, len(RUNGS)) - 1], MENU_RULES["g_countdown"])
        return
    for rung in RUNGS:
        record = ui.overlay(Career).progress.rungs.get(rung.key)
        best = f"{record.medal.name.lower()} {clock(record.seconds)}" if record else "not won"
        rules = ", ".join(rules_of(ui, rung))
        call.reply(f"{rung.number:>2}  {rung.title:<18} {best:<14} {rung.map}: {rules}")


@command("training", "Go to the training room.")
def training(ui: Interface, call: Call) -> None:
    start_training(ui)
