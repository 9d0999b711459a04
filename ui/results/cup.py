"""Runs a cup from round to round: the tally, and then the choice of the next, or the podium."""

import math
from collections.abc import Sequence

from engine.api import Canvas, Rect, clamp, theme, uncoloured
from game.shared import configstrings as cs
from game.shared.portraits import draw_portrait
from ui.couch.cup import Cup, Variant, start_round
from ui.couch.evening import Evening
from ui.interface import Overlay
from ui.results.next_round import NextRoundMenu, last_place
from ui.results.podium import PodiumMenu

# Seconds after the tally appears: the winner's new crown drops, it lands, and the tally closes.
DROP_AT, LAND_AT, TALLY_TIME = 0.2, 0.6, 2.4
MAX_ROWS = 9
WIDTH, NAME_WIDTH, HEADER, PITCH = 940, 420, 110, 104  # units
NAME = theme.TITLE._replace(size=46)
MATCH_POINT = theme.HEADING._replace(size=20, colour=theme.GOLD)


class CupRounds(Overlay):
    """It takes no input, so a free pad can still join and Start still opens the pause menu."""

    _shown_for = 0.0  # seconds that the tally has been up
    _tallied = 0  # the number of the round that it is of
    _offers: Sequence[Variant] = ()  # kept, since leaving the pause menu closes the choice too

    def think(self, seconds: float) -> None:
        ui = self.ui
        cup = ui.overlay(Evening).cup
        if not (cup and ui.seating.match_is_over):
            self._shown_for = 0
            return
        if ui.active or ui.xray.shows_past:  # the replay counts as a menu
            return
        if not self._shown_for:
            self._tallied = len(cup.rounds)
            self._offers = cup.offers()
        before, self._shown_for = self._shown_for, self._shown_for + seconds
        if before < LAND_AT <= self._shown_for:
            ui.play_sound("pickup_quad" if cup.is_won else "pickup_armor")
        if self._shown_for >= TALLY_TIME and self._tallied == len(cup.rounds):
            self._go_on(cup)

    def _go_on(self, cup: Cup) -> None:
        ui = self.ui
        if cup.is_won:
            ui.push(PodiumMenu(ui, self.host.seats()[0], cup))
        elif len(self._offers) > 1 and (chooser := last_place(ui, cup)):
            ui.push(NextRoundMenu(ui, cup, self._offers, chooser))
        else:
            cup.rounds.append(self._offers[0])
            start_round(self.host, ui.seating, cup)

    def draw(self, screen: Canvas) -> None:
        ui = self.ui
        cup = ui.overlay(Evening).cup
        if cup and self._shown_for and not (ui.active or ui.covers_view):
            canvas = screen.fitted(*theme.SCREEN)
            if self._tallied == len(cup.rounds):
                self._draw_tally(canvas, cup, cs.read_match(self.host.configstring))
            else:  # the next round has been chosen, and is about to load
                theme.dim_screen(canvas, 0.94)

    def _draw_tally(self, canvas: Canvas, cup: Cup, match: cs.MatchState) -> None:
        """The rows are in the order of the slots, so each player's is always in the same place."""
        best = cup.ranking(self.host.configstring)[:MAX_ROWS]
        players = sorted(best, key=lambda each: each.slot)
        pitch = min(PITCH, (canvas.size.y - HEADER - 2 * theme.PADDING) / max(1, len(players)))
        panel = theme.middle(canvas, WIDTH, HEADER + pitch * len(players) + theme.PADDING / 2)
        theme.dim_screen(canvas)
        theme.panel(canvas, panel)
        inner = panel.inset(theme.PADDING)
        y = panel.y + HEADER / 2
        title = f"{uncoloured(match.result)} the round".upper() if match.winners else match.result
        theme.fit(canvas, title, (inner.x, y), NAME, inner.width * 0.76)
        canvas.text(f"First to {cup.rules.goal}", (inner.right, y), theme.right(theme.HEADING))
        for index, player in enumerate(players):
            row = Rect(inner.x, panel.y + HEADER + index * pitch, inner.width, pitch - 8)
            self._draw_row(canvas, row, cup, player, won=player.slot in match.winners)

    def _draw_row(
        self, canvas: Canvas, row: Rect, cup: Cup, player: cs.PlayerInfo, won: bool
    ) -> None:
        image = self.host.media.image
        y = row.centre.y
        wins = cup.wins[player.name]
        canvas.fill(row, theme.PLATE, 0.4)
        if won:
            theme.highlight(canvas, row, player.colour)
        foot = row.x + row.height * 0.6, row.bottom
        draw_portrait(canvas, self.host.media, player.fighter, player.colour, foot, row.height)
        left = row.x + row.height * 1.2
        if cup.has_match_point(player.name) and (not won or self._shown_for >= LAND_AT):
            canvas.outline(row, theme.GOLD, 3)
            canvas.text("MATCH POINT", (left, y + row.height * 0.3), MATCH_POINT)
        style = NAME._replace(colour=player.colour)
        theme.fit(canvas, player.name, (left, y - 4), style, row.x + NAME_WIDTH - left)
        step = min(row.height * 1.2, (row.width - NAME_WIDTH) / cup.rules.goal)
        size = min(step, row.height) * 0.9
        fallen = clamp((self._shown_for - DROP_AT) / (LAND_AT - DROP_AT), 0, 1)
        for place in range(cup.rules.goal):
            at = row.right - step * (cup.rules.goal - place - 0.5), y
            if won and place == wins - 1:  # in four sizes, as the renderer caches each picture
                swell = 1 + math.ceil(3 * (1 - fallen)) / 2
                canvas.image(image("crown"), at, size * swell, alpha=fallen)
            elif place < wins:
                canvas.image(image("crown"), at, size)
            else:
                canvas.circle(at, size * 0.3, theme.EDGE, 3)
