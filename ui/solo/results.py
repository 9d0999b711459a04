"""The results screen after a solo match: the medal, and what to play next."""

from functools import partial

from engine.api import Canvas, Rect, theme
from game.shared.modes import SURVIVAL
from game.shared.portraits import draw_portrait
from game.shared.teams import PLAYER_COLOURS
from ui.interface import Interface
from ui.results.menu import ResultsMenu
from ui.rows import Button, Row
from ui.solo.career import Career, start_rung
from ui.solo.menus import DETAIL, MEDAL_COLOURS, NAME, clock, draw_medal, silver_target
from ui.solo.rungs import RUNGS, Medal, Rung
from ui.solo.survival import RunResults

BANNER, MEDAL_SIZE, PORTRAIT = 72, 64, 84  # units


def results_menu(ui: Interface, seat: int) -> ResultsMenu:
    if ui.gametype is SURVIVAL and not ui.overlay(Career).rung:
        return RunResults(ui, seat)
    return (SoloResults if ui.overlay(Career).playing else ResultsMenu)(ui, seat)


class SoloResults(ResultsMenu):
    @property
    def _career(self) -> Career:
        return self.ui.overlay(Career)

    def subtitle(self) -> str:
        rung = self._career.rung
        return f"Rung {rung.number}: {rung.title}" if rung else ""

    def choices(self) -> list[Row]:
        career = self._career
        rung = career.rung
        won = bool(career.outcome.medal)
        if not rung:  # it was the training
            return [Button("Start the ladder", partial(start_rung, self.ui, career.next_rung))]
        above = RUNGS[rung.number :][:won]
        return [
            *(Button(f"Next: {it.title}", partial(start_rung, self.ui, it)) for it in above),
            # Not a restart, which would keep any change to the bots or the teams.
            Button("Play it again" if won else "Try again", partial(start_rung, self.ui, rung)),
            self.link("Ladder", "ladder"),
        ]

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        """What this match has earned goes above the awards."""
        headline, detail = self._verdict()
        medal = self._career.outcome.medal
        left, y = rect.x, rect.y + BANNER / 2
        if medal and self._career.rung:
            draw_medal(canvas, self.host, (left + MEDAL_SIZE / 2 - 10, y), medal, MEDAL_SIZE)
            left += MEDAL_SIZE - 8
        style = theme.HEADING._replace(colour=MEDAL_COLOURS.get(medal, theme.BRIGHT))
        theme.fit(canvas, headline, (left, y - 15), style, rect.right - left)
        theme.fit(canvas, detail, (left, y + 15), DETAIL, rect.right - left)
        taken = BANNER
        if medal and (rung := self._career.rung):
            self._draw_star(canvas, rect._replace(y=rect.y + taken, height=PORTRAIT), rung)
            taken += PORTRAIT + 6
        super().draw_beside(canvas, rect._replace(y=rect.y + taken, height=rect.height - taken))

    def _draw_star(self, canvas: Canvas, rect: Rect, rung: Rung) -> None:
        """The beaten opponent's last word, and any fighter that the medal has unlocked."""
        colour = PLAYER_COLOURS[rung.star.colour]
        canvas.gradient(rect, colour, (0.3, 0))
        foot = rect.x + PORTRAIT / 2 + 4, rect.bottom
        draw_portrait(canvas, self.host.media, rung.fighter, colour, foot, PORTRAIT)
        left, y = rect.x + PORTRAIT + 16, rect.centre.y
        names = " and ".join(each.name for each in self._career.outcome.unlocked)
        heading = f"^3New fighter: {names}" if names else rung.star.name
        theme.fit(canvas, heading, (left, y - 14), NAME._replace(colour=colour), rect.right - left)
        words = rung.star.last_word if rung.star in rung.enemies else rung.star.boasts[-1]
        theme.fit(canvas, f"“{words}”", (left, y + 14), DETAIL, rect.right - left)

    def _verdict(self) -> tuple[str, str]:
        career = self._career
        medal, seconds, is_best, _, altered, _ = career.outcome
        rung = career.rung
        if not rung:
            return "You are ready", f"The ladder has {len(RUNGS)} rungs."
        if altered:
            return "No medal", "The players, the rules or the speed were changed."
        if not medal:
            enemy = max(rung.enemies, key=rung.enemies.__getitem__, default=None)
            return "Not this time", f"{enemy.name}: {enemy.style}" if enemy else ""
        aims = {
            Medal.BRONZE: silver_target(rung),
            Medal.SILVER: f"Gold: the same within {theme.minutes(rung.seconds)}.",
        }
        aim = aims.get(medal, "There is no better medal.")
        detail = "You have topped the ladder." if rung is RUNGS[-1] else aim
        return f"{medal.name.title()} in {clock(seconds)}" + ": a record" * is_best, detail
