"""What a cup shows over a round: its rules in the countdown, and match point from start to end."""

import math

from engine.api import Canvas, Rect, theme, uncoloured
from game.shared import configstrings as cs
from game.shared.portraits import draw_portrait
from ui.couch.cup import Cup
from ui.couch.evening import Evening
from ui.interface import Overlay

BANNER_Y, BANNER_HEIGHT = 0.84, 84  # a share of the screen's height; units
CALL_Y, CALL_HEIGHT, PORTRAIT = 0.19, 150, 190  # the same, of the call of match point
CALL_UNTIL = 60  # ticks before play, which players have for finding themselves
MAX_PORTRAITS = 4
RIM, TAG_HEIGHT = 26, 26  # units
BEAT = 1.1  # seconds
CALL = theme.centred(theme.bold(76, theme.GOLD))
RULE = theme.centred(theme.SMALL._replace(colour=theme.TEXT))
TAG = theme.CAP._replace(colour=theme.INK)


class RoundBanner(Overlay):
    _leaders: tuple[cs.PlayerInfo, ...] = ()  # who have match point, while their round is on

    def think(self, seconds: float) -> None:
        ui, cup = self.ui, self.ui.overlay(Evening).cup
        before, self._leaders = self._leaders, ()
        if cup and cup.is_at_match_point and ui.in_play and not ui.seating.match_is_over:
            players = cs.read_players(self.host.configstring)
            leaders = (each for each in players if cup.has_match_point(each.name))
            self._leaders = tuple(sorted(leaders, key=lambda each: each.slot))
        if self._leaders and not before:
            ui.play_sound("match_point")

    def draw(self, screen: Canvas) -> None:
        ui, cup = self.ui, self.ui.overlay(Evening).cup
        if not (cup and ui.in_play) or ui.is_paused or ui.covers_view:
            return
        canvas = screen.fitted(*theme.SCREEN)
        match = cs.read_match(self.host.configstring)
        if self._leaders:
            self._draw_rim(canvas)
        if not match.round:
            self._draw_rules(canvas, cup)
            if self._leaders and match.ends - self.host.tick() > CALL_UNTIL:
                self._draw_call(canvas)

    def _draw_rules(self, canvas: Canvas, cup: Cup) -> None:
        _, mode, mutator = cup.round
        text = f"Round {len(cup.rounds)}  ·  " + (f"^3{mutator.title}" if mutator else mode.title)
        rule = mutator.help if mutator else f"The first to win {cup.rules.goal} takes the cup."
        widest = max(canvas.measure(text, theme.TITLE), canvas.measure(rule, RULE))
        box = theme.middle(canvas, min(widest + 2 * theme.PADDING, canvas.size.x), BANNER_HEIGHT)
        box = box._replace(y=canvas.size.y * BANNER_Y - TAG_HEIGHT)
        canvas.fill(box, theme.INK, 0.85, theme.RADIUS)
        theme.fit(canvas, text, (box.centre.x, box.y + 28), theme.centred(theme.TITLE), box.width)
        theme.fit(canvas, rule, (box.centre.x, box.y + 63), RULE, box.width)

    def _draw_call(self, canvas: Canvas) -> None:
        band = Rect(0, canvas.size.y * CALL_Y, canvas.size.x, CALL_HEIGHT)
        canvas.fill(band, theme.INK)
        canvas.gradient(band, theme.GOLD, (0, 0.3), vertical=True)
        for y in (band.y, band.bottom - 4):
            canvas.fill(band._replace(y=y, height=4), theme.GOLD)
        x = band.centre.x
        beside = canvas.measure("MATCH POINT", CALL) / 2 + PORTRAIT * 0.55
        for index, each in reversed(list(enumerate(self._leaders[:MAX_PORTRAITS]))):
            away = (beside + index // 2 * PORTRAIT * 0.7) * (1 if index % 2 else -1)
            foot = x + away, band.bottom - 4
            draw_portrait(canvas, self.host.media, each.fighter, each.colour, foot, PORTRAIT)
        canvas.text("MATCH POINT", (x, band.y + 56), CALL)
        text = f"{self._names()} can win the cup"
        theme.fit(
            canvas, text, (x, band.y + 116), theme.centred(theme.HEADING), 2 * beside - PORTRAIT
        )

    def _draw_rim(self, canvas: Canvas) -> None:
        """A golden edge to the screen, which beats slowly unless flashes are off."""
        width, height = canvas.size
        swell = math.sin(self.ui.seconds / BEAT * math.tau) * self.host.cvars.number("cg_flashes")
        alpha = 0.55 + round(swell * 2) * 0.07  # in five steps, as the renderer caches each
        canvas.gradient(Rect(0, 0, RIM, height), theme.GOLD, (alpha, 0))
        canvas.gradient(Rect(width - RIM, 0, RIM, height), theme.GOLD, (0, alpha))
        canvas.gradient(Rect(0, height - RIM, width, RIM), theme.GOLD, (0, alpha), vertical=True)
        text = f"MATCH POINT: {self._names().upper()}"
        tag = theme.middle(canvas, min(canvas.measure(text, TAG) + 24, width / 2), TAG_HEIGHT)
        tag = tag._replace(y=height - TAG_HEIGHT)
        canvas.fill(tag, theme.GOLD)
        theme.fit(canvas, text, tag.centre, TAG, tag.width - 12)

    def _names(self) -> str:
        return " or ".join(uncoloured(each.name) for each in self._leaders)
