"""The Play, Ladder and Survival menus, and the commands `ladder` and `training`."""

from dataclasses import dataclass
from functools import cache, partial

from engine.api import XY, Call, Canvas, Rect, TextStyle, UiHost, command, theme
from game.shared.configstrings import read_match
from game.shared.fighters import Fighter
from game.shared.map_preview import draw_map
from game.shared.modes import SURVIVAL
from game.shared.opponents import Opponent
from game.shared.teams import PLAYER_COLOURS
from ui.cvar_rows import CvarRows
from ui.cvars import SURVIVAL_MAP
from ui.interface import Interface, Overlay
from ui.match_rules import playable_maps, read_level
from ui.page import Page
from ui.rows import Button, Choice, Row
from ui.solo.career import Career, start_quick_match, start_rung, start_survival, start_training
from ui.solo.progress import HIGH_SCORES
from ui.solo.rungs import RUNGS, Medal, Rung

MEDAL_COLOURS = {
    Medal.BRONZE: (205, 127, 70),
    Medal.SILVER: (200, 210, 225),
    Medal.GOLD: theme.GOLD,
}
PICTURE_SHARE, LINE, FACE, MEDAL_SIZE = 0.63, 26, 52, 36  # of a card's height; the rest are units
SCORE_PITCH = 34  # units
BANNER_Y = 0.2  # a share of the screen's height: the HUD's objective starts there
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
    if medal:
        canvas.image(host.media.image("medal"), at, size, paint=MEDAL_COLOURS[medal])
    else:
        canvas.circle(at, size * 0.25, theme.EDGE, 2)


class RungPage(Page):
    """A page with a card beside its rows, which shows a rung's map and rules and who plays."""

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self.career = ui.overlay(Career)
        self._level = cache(partial(read_level, self.host))

    def draw_card(self, canvas: Canvas, rect: Rect, rung: Rung) -> None:
        cast = [(each, False) for each in rung.enemies] + [(each, True) for each in rung.allies]
        height = min(rect.height * PICTURE_SHARE, rect.height - 2 * LINE - FACE * len(cast))
        y = rect.y + LINE / 2
        if height >= FACE and (level := self._level(rung.map)):
            canvas.fill(picture := rect._replace(height=height), theme.INK, 0.6)
            draw_map(canvas, level, picture.inset(4))
            y = picture.bottom + LINE
        pitch = min(FACE, (rect.bottom - y - LINE * 0.8) / len(cast))
        theme.fit(canvas, "  ·  ".join(rules_of(self.ui, rung)), (rect.x, y), NAME, rect.width)
        for index, (opponent, ally) in enumerate(cast):
            row = Rect(rect.x, y + LINE * 0.8 + index * pitch, rect.width, pitch)
            self._draw_opponent(canvas, row, opponent, ally)

    def _draw_opponent(self, canvas: Canvas, row: Rect, opponent: Opponent, ally: bool) -> None:
        image = self.host.media.image
        y = row.centre.y
        colour = PLAYER_COLOURS[opponent.colour]
        size = row.height
        canvas.circle((row.x + FACE / 2, y), size / 2 - 1, theme.EDGE)
        for sprite, width in (("body_free", size * 0.75), (Fighter(opponent.name).crest, size)):
            canvas.image(image(sprite), (row.x + FACE / 2, y), width, 90, paint=colour)
        left = row.x + FACE + 12
        name = opponent.name + " ^7is on your side" * ally
        canvas.text(name, (left, y - 11), NAME._replace(colour=colour))
        theme.fit(canvas, opponent.style, (left, y + 12), DETAIL, row.right - left)


@dataclass(kw_only=True)
class RungRow(Button):
    """A button with a medal at its right-hand end, and the best time before that."""

    host: UiHost
    medal: Medal

    def draw_value(self, canvas: Canvas, box: Rect, style: TextStyle, focused: bool) -> float:
        at = box.right - MEDAL_SIZE / 2, box.centre.y
        draw_medal(canvas, self.host, at, self.medal, MEDAL_SIZE)
        right = box.right - MEDAL_SIZE - 10
        canvas.text(self.value, (right, box.centre.y), theme.right(DETAIL))
        return box.right - right + canvas.measure(self.value, DETAIL)


class LadderMenu(RungPage):
    title = "Ladder"
    width, space_beside = 500, 490
    min_size = (1020, 700)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self.row_list.focus = RUNGS.index(self.career.next_rung)

    def subtitle(self) -> str:
        medals = list(map(self.career.medal, RUNGS))
        return f"{sum(map(bool, medals))} of {len(RUNGS)} won, {medals.count(Medal.GOLD)} gold"

    def rows(self) -> list[Row]:
        return [self._row(rung) for rung in RUNGS]

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        self.draw_card(canvas, rect, RUNGS[self.row_list.focus])

    def _row(self, rung: Rung) -> Row:
        record = self.career.progress.rungs.get(rung.key)
        is_open = self.career.is_open(rung)
        return RungRow(
            f"{rung.number}   {rung.title}",
            partial(start_rung, self.ui, rung),
            clock(record.seconds) if record else "",
            host=self.host,
            medal=self.career.medal(rung),
            help=targets_of(rung) if is_open else f"Win rung {rung.number - 1} to open this one.",
            enabled=is_open,
        )


class PlayMenu(RungPage):
    title = "Play"
    width, space_beside = 500, 470
    min_size = (1000, 600)

    def subtitle(self) -> str:
        return f"Next: {self.career.next_rung.title}"

    def rows(self) -> list[Row]:
        rung = self.career.next_rung
        place = f"Rung {rung.number}"
        won = f"{sum(bool(self.career.medal(each)) for each in RUNGS)} of {len(RUNGS)} won"
        choose = "Choose a rung, and see your medals and best times."
        quick = partial(start_quick_match, self.ui)
        return [
            Button("Continue", partial(start_rung, self.ui, rung), place, help=targets_of(rung)),
            self.link("Ladder", "ladder", choose, won),
            self.link("Survival", "survival", "Waves of drones, for a high score."),
            Button("Quick match", quick, help="Capture the flag, two against two, with bots."),
            Button("Custom", self._custom, help="Choose the mode, map, bots and mutators."),
            Button(
                "Training",
                partial(start_training, self.ui),
                "New? Start here" * self.career.is_new,
                colour=theme.GO,
                help="Learn to move, shoot and dash, in about two minutes.",
            ),
        ]

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        self.draw_card(canvas, rect, self.career.next_rung)

    def _custom(self) -> None:
        self.ui.seating.reset(self.ui.last_pad or 1)
        self.ui.open("match", self.seat)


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


class RungBanner(Overlay):
    """During a rung's countdown, its title, and what its mutator does."""

    def draw(self, screen: Canvas) -> None:
        ui = self.ui
        counting_down = read_match(ui.host.configstring).frozen
        if counting_down and not ui.active and (rung := ui.overlay(Career).rung):
            mutators = ui.catalogue.known_mutators(rung.mutator)
            text = "".join(f"  ·  ^3{each.title}:^7 {each.help}" for each in mutators)
            text = f"Rung {rung.number}: {rung.title}{text}"
            canvas = screen.fitted(*theme.SCREEN)
            box = Rect(0, canvas.size.y * BANNER_Y - theme.ROW, canvas.size.x, theme.ROW)
            canvas.fill(box, theme.INK, 0.76)
            theme.fit(canvas, text, box.centre, theme.centred(theme.LABEL), box.width)


@command("ladder [RUNG]", "Play a rung of the ladder, from 1. Alone: list them, with your medals.")
def ladder(ui: Interface, call: Call) -> None:
    if call.arg(1):
        start_rung(ui, RUNGS[call.integer(1, 1, len(RUNGS)) - 1])
        return
    for rung in RUNGS:
        record = ui.overlay(Career).progress.rungs.get(rung.key)
        best = f"{record.medal.name.lower()} {clock(record.seconds)}" if record else "not won"
        rules = ", ".join(rules_of(ui, rung))
        call.reply(f"{rung.number:>2}  {rung.title:<18} {best:<14} {rung.map}: {rules}")


@command("training", "Go to the training room.")
def training(ui: Interface, call: Call) -> None:
    start_training(ui)
