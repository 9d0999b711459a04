"""Survival's menu, with its high scores and the day's run, and the results of a run."""

from collections import Counter
from functools import partial
from random import Random

from engine.api import Canvas, Rect, fits_one_screen, theme
from game.shared import configstrings as cs
from game.shared.map_preview import draw_map
from game.shared.modes import SURVIVAL
from game.shared.modes.survival import MAX_SEED, SEED, read_build, read_card, read_run, todays_seed
from game.shared.teams import Team
from ui.couch.lobby import LobbyMenu
from ui.cvar_rows import CvarRows
from ui.cvars import SCREEN, SOLO_MATCH, SURVIVAL_MAP
from ui.interface import Interface
from ui.match_rules import MatchRules, playable_maps, start_match
from ui.page import Page
from ui.results.menu import ResultsMenu
from ui.rows import Button, Choice, Row
from ui.solo.career import ENDLESS, SOLO_RULES, Career
from ui.solo.progress import HIGH_SCORES, HighScore

PITCH, BANNER, ICON = 32, 72, 28  # units
PICTURE_SHARE = 0.42  # of the page's width
DETAIL = theme.SMALL._replace(size=18, colour=theme.TEXT)
SEED_STYLE = theme.right(theme.SMALL._replace(size=18))
SCORE = theme.HEADING._replace(size=24)


def start_run(ui: Interface, map: str, seed: str) -> None:
    """For those who are seated, or for one player if nobody else is."""
    if alone := len(ui.seating.seated()) < 2:
        ui.seating.reset(ui.last_pad or 1)
    cvars = {
        **SOLO_RULES,
        SOLO_MATCH.name: ENDLESS,
        SEED.name: seed,
        SURVIVAL.limits[0].name: "0",
        "cl_screen": "split" if alone else ui.host.cvars.read(SCREEN.name),
    }
    teams = dict.fromkeys(ui.seating.seated(), Team.FREE)
    start_match(ui.host, MatchRules(SURVIVAL, map, cvars=cvars, teams=teams))


def seed_rows(page: Page) -> list[Row]:
    help = "One seed gives the same waves and offers. Leave it empty for a new run each time."
    row = CvarRows(page.ui).text("Seed", SEED.name, help, MAX_SEED)
    assert isinstance(row, Button)
    row.value = page.host.cvars.chosen(SEED.name) or "Random"
    return [row]


def _how_far(score: HighScore) -> str:
    return f"^3won^7, wave {score.wave}" if score.won else f"wave {score.wave}"


class SurvivalMenu(Page):
    title = "Survival"
    width = 900
    space_above = (HIGH_SCORES + 3) * PITCH
    min_size = (940, 700)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._progress = ui.overlay(Career).progress
        self._maps = playable_maps(self.host, SURVIVAL)
        self._today = todays_seed()
        small = [name for name, level in self._maps.items() if fits_one_screen(level)]
        self._todays_map = Random(self._today).choice(small or list(self._maps) or [""])

    def subtitle(self) -> str:
        seats = len(self.ui.seating.seated())
        return f"{seats} players" if seats > 1 else ""

    def rows(self) -> list[Row]:
        ui, map_row = self.ui, self._map_row()
        start = partial(start_run, ui, map_row.value, self.host.cvars.chosen(SEED.name))
        best = self._progress.daily.get(self._today)
        rows = [
            Button(
                "Start", start, help="Fifteen waves, with an upgrade after each, and three bosses."
            ),
            Button(
                "Today's run",
                partial(start_run, ui, self._todays_map, self._today),
                f"Best {best.score:,}" if best else self._today,
                help="The same map, waves and offers for everybody, until midnight UTC.",
            ),
            map_row,
            *seed_rows(self),
        ]
        if not any(isinstance(each, LobbyMenu) for each in ui.stack) and not ui.seating.in_match:
            help = "Up to four, with keys or pads. To play over a network, choose Network."
            rows.append(Button("Play together", self._open_lobby, help=help))
        return rows

    def _open_lobby(self) -> None:
        ui, seat = self.ui, self.seat
        ui.push(LobbyMenu(ui, seat, lambda: ui.push(SurvivalMenu(ui, seat))))

    def _map_row(self) -> Choice[str]:
        help = "Each map has its own high scores."
        return CvarRows(self.ui).map(SURVIVAL_MAP.name, self._maps, help)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        map = self._todays_map if self.row_list.focus == 1 else self._map_row().value
        picture = rect._replace(width=rect.width * PICTURE_SHARE, height=rect.height - 16)
        draw_map(canvas, self._maps[map], picture)
        scores = self._progress.survival.get(map, [])
        runs = [each for each in scores if each.seed]
        left = picture.right + theme.PADDING
        title = f"HIGH SCORES: {(self._maps[map].title or map).upper()}"
        theme.fit(canvas, title, (left, rect.y + PITCH / 2), theme.SMALL, rect.right - left)
        for index in range(HIGH_SCORES):
            y = rect.y + (index + 1.5) * PITCH
            canvas.text(str(index + 1), (left, y), theme.SMALL)
            for run in runs[index : index + 1]:
                crowd = f", {run.players} players" * (run.players > 1)
                canvas.text(f"{run.score:,}", (left + 26, y), SCORE)
                theme.fit(canvas, _how_far(run) + crowd, (left + 130, y), DETAIL, 180)
                theme.fit(canvas, f"seed {run.seed}", (rect.right, y), SEED_STYLE, 140)
        if earlier := [f"{it.score:,} (wave {it.wave})" for it in scores if not it.seed]:
            text = "Before upgrades: " + ", ".join(it.replace(" ", "\xa0") for it in earlier)
            style = theme.SMALL._replace(size=16)
            for index, line in enumerate(canvas.wrap(text, style, rect.right - left)[:2]):
                canvas.text(line, (left, rect.y + (HIGH_SCORES + 1.5) * PITCH + 18 * index), style)


class RunResults(ResultsMenu):
    """Each player's upgrades take the place of the awards."""

    @property
    def _seed(self) -> str:
        return read_run(self.host.configstring).seed

    def subtitle(self) -> str:
        return "  ·  ".join(filter(None, (f"Seed {self._seed}", super().subtitle())))

    def choices(self) -> list[Row]:
        if not self.ui.overlay(Career).playing:
            return super().choices()
        start = partial(start_run, self.ui, cs.read_serverinfo(self.host.configstring, "mapname"))
        return [
            Button("Try again", partial(start, "")),
            Button("Same seed again", partial(start, self._seed)),
            self.link("High scores", "survival"),
        ]

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        career, strings = self.ui.overlay(Career), self.host.configstring
        y = rect.y
        if career.playing and (score := career.outcome.score):
            best = "A new high score" if career.outcome.is_best else "Not your best"
            canvas.text(best, (rect.x, y + 20), theme.HEADING)
            canvas.text(f"{score.score} points, in wave {score.wave}.", (rect.x, y + 50), DETAIL)
            y += BANNER
        players = [each for each in cs.read_players(strings) if read_build(strings, each.slot)]
        for player in players[: int((rect.bottom - y) // (ICON + 10))]:
            build = Counter(read_build(strings, player.slot))
            pitch = min(ICON + 4, (rect.width - 12) / len(build))
            canvas.fill(Rect(rect.x, y, 4, ICON), player.paint)
            for index, (name, level) in enumerate(build.items()):
                card, x = read_card(strings, name), rect.x + 12 + (index + 0.5) * pitch
                canvas.image(
                    card.icon(self.host.media), (x, y + ICON / 2), pitch - 4, paint=card.colour
                )
                if level > 1:
                    canvas.text(str(level), (x + 6, y + ICON - 3), theme.bold(13))
            y += ICON + 10
