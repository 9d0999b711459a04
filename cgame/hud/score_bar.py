"""The bar at the top of the view: two scores, the clock between them, and the score limit."""

from typing import NamedTuple

from cgame.clock import Moment
from cgame.hud.element import OWN_BACKING, HudElement, seconds_until, winning_score
from cgame.view import HudPlace
from engine.api import TICK_RATE, Align, Canvas, Colour, Cvar, CvarFlag, Rect, Sheet, theme
from game.shared import configstrings as cs
from game.shared.teams import SIDES, TEAM_COLOURS, Team

GAME_CLOCK = Cvar(
    "cl_gameclock", "1", CvarFlag.ARCHIVE, "hud", "1 shows the match's clock.", (0, 1)
)

TOP, HEIGHT, CAPTION_HEIGHT = 8, 38, 18
CLOCK_WIDTH, SCORE_WIDTH = 84, 62
HIGHLIGHT_BELOW = 30  # seconds left
SCORE = theme.bold(30, align=Align.CENTRE)
CLOCK = theme.bold(22, align=Align.CENTRE)
CAPTION = theme.bold(13, theme.PALE, Align.CENTRE)
LABEL = theme.bold(11, theme.TRIM, Align.CENTRE)
STAGES = {cs.Stage.WARMUP: "^3WARM-UP", cs.Stage.SUDDEN_DEATH: "^1SUDDEN DEATH"}


class _ScoreBox(NamedTuple):
    points: int
    colour: Colour
    own: bool
    label: str = ""  # for one of the mode's figures


class ScoreBar(HudElement):
    """With no teams, the two scores are the viewed player's and the best of the rest."""

    hud_place = HudPlace.WINDOW
    # All but the clock, until a configstring changes, and the slot that was picked out in it.
    _read: tuple[int | None, tuple[_ScoreBox, ...], str] | None = None

    def configstring_changed(self, index: int) -> None:
        self._read = None

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        clock = self._clock(moment) if self.view.cvars[GAME_CLOCK].integer else ""
        if not self._read or self._read[0] != self.view.highlighted_slot:
            sides, notes = self._scores()
            self._read = self.view.highlighted_slot, tuple(sides), self._caption(notes)
        _, boxes, caption = self._read
        canvas.kept(_paint, boxes, clock, caption)

    def _clock(self, moment: Moment) -> str:
        match = self.view.match
        if match.ends:
            seconds = seconds_until(match.ends, moment.time)
        else:
            seconds = max(0, int((moment.time - match.began) / TICK_RATE))
        colour = "^3" if match.ends and seconds <= HIGHLIGHT_BELOW else ""
        return colour + theme.minutes(seconds)

    def _scores(self) -> tuple[list[_ScoreBox], list[str]]:
        """The two scores, and the notes that go under them."""
        view = self.view
        strings = view.host.configstring
        viewed = view.highlighted_slot
        figures = [(name.upper(), value) for name, value in cs.read_figures(strings).items()]
        boxed = 2 if view.gametype.coop else 0  # allies have no two scores to compare
        notes = [f"{name} {value}" for name, value in figures[boxed:]]
        if goal := winning_score(view):
            notes.append(f"FIRST TO {goal}")
        if view.gametype.coop:
            sides = [_ScoreBox(value, OWN_BACKING, False, name) for name, value in figures[:2]]
        elif view.gametype.teams:
            own = view.player(-1 if viewed is None else viewed).team
            scores = cs.read_team_scores(strings)
            sides = [_ScoreBox(scores[team], TEAM_COLOURS[team], team is own) for team in SIDES]
        else:
            ranked = [each for each in view.connected_players() if each.team is not Team.SPECTATOR]
            ranked.sort(key=lambda each: (each.slot != viewed, -each.score.points))
            sides = [_ScoreBox(it.score.points, it.paint, it.slot == viewed) for it in ranked[:2]]
            if len(ranked) > 2 and ranked[0].slot == viewed:
                place = 1 + sum(each.score.points > ranked[0].score.points for each in ranked)
                notes.insert(0, f"#{place} OF {len(ranked)}")
        return sides, notes

    def _caption(self, notes: list[str]) -> str:
        match = self.view.match
        if match.stage is cs.Stage.WARMUP and match.round:
            return "^3NEXT ROUND"
        return "^3GET READY" if match.frozen else STAGES.get(match.stage, "  ·  ".join(notes))


def _paint(sheet: Sheet, sides: tuple[_ScoreBox, ...], clock: str, caption: str) -> None:
    middle, half = sheet.size.x / 2, CLOCK_WIDTH / 2 + (SCORE_WIDTH if sides else 0)
    theme.backing(sheet, Rect(middle - half, TOP, 2 * half, HEIGHT))
    for side, left in zip(sides, (middle - half, middle + CLOCK_WIDTH / 2), strict=False):
        box = Rect(left, TOP, SCORE_WIDTH, HEIGHT)
        sheet.fill(box, side.colour, 0.7, theme.BACKING_RADIUS)
        if side.own:
            sheet.outline(box, theme.BRIGHT, 2, radius=theme.BACKING_RADIUS)
        if side.label:
            sheet.text(side.label, (box.centre.x, box.y + 8), LABEL)
            sheet.text(str(side.points), (box.centre.x, box.y + 25), CLOCK)
        else:
            sheet.text(str(side.points), box.centre, SCORE)
    sheet.text(clock, (middle, TOP + HEIGHT / 2), CLOCK)
    if caption:
        width, top = sheet.measure(caption, CAPTION) + 16, TOP + HEIGHT + 2
        theme.backing(sheet, box := Rect(middle - width / 2, top, width, CAPTION_HEIGHT))
        sheet.text(caption, box.centre, CAPTION)
