"""The commands `ladder` and `training`, and how a rung is put in words."""

from engine.api import XY, Call, Canvas, UiHost, command, theme
from ui.interface import Interface
from ui.match_rules import MENU_RULES
from ui.solo.career import Career, start_rung, start_training
from ui.solo.rungs import RUNGS, Medal, Rung

MEDAL_COLOURS = {
    Medal.BRONZE: (205, 127, 70),
    Medal.SILVER: (200, 210, 225),
    Medal.GOLD: theme.GOLD,
}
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
