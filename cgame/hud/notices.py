"""Notices that stay while they are true: dead, watching, a silent link, the standings, a vote."""

from cgame.clock import Moment
from cgame.hud import layout
from cgame.hud.callouts import Callouts
from cgame.hud.element import HudElement, seconds_until
from cgame.hud.labels import NoticeRow, draw_notice, paint_label
from cgame.view import HudPlace, Part
from engine.api import Align, Canvas, Rect, theme, uncoloured
from game.shared import configstrings as cs
from game.shared import stats
from game.shared.teams import Team

DEATH_Y = 0.62  # a share of the view's height
HEADLINE = theme.bold(26, align=Align.CENTRE)
DETAIL = theme.bold(17, theme.PALE, Align.CENTRE)
HINT = theme.bold(16, align=Align.CENTRE)
WARN_AFTER = 0.5  # seconds with nothing from the server
WARNING_WIDTH, WARNING_HEIGHT = 290, 40
WARNING_Y = 0.4  # a share of the view's height
WARNING = theme.bold(18, theme.WARNING)

# Of the standings and the vote:
MAX_ROWS = 8
NAME_WIDTH = 110
PADDING = 8
PLAYING, WAITING = theme.bold(15), theme.bold(15, theme.PALE)
RECORD = theme.bold(15, align=Align.RIGHT)
PLACE = theme.bold(11, theme.WARNING)
PLACES = ("IN", "IN", "NEXT")
VOTE_TOP, VOTE_HEIGHT, VOTE_WIDTH = layout.TOP_BAR + 4, 44, 300
MOTION = theme.bold(16, theme.WARNING, Align.CENTRE)
TALLY = theme.bold(14, align=Align.CENTRE)


class PlayerStatus(HudElement):
    hud_place = HudPlace.OWN_VIEW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        view, slot, viewed = self.view, self.view.host.slot, self.view.viewed_slot
        if respawns := view.host.stat(stats.RESPAWNS):
            self._draw_death(canvas, moment, respawns)
        if slot is None or viewed is None:
            return
        if view.player(slot).team is not Team.SPECTATOR:
            if viewed != slot:
                self._draw_hint(canvas, f"Watching ^3{view.player(viewed).name}", "You are out")
        elif viewed == slot:
            self._draw_hint(canvas, "Spectating", "Fire to follow a player")
        else:
            self._draw_hint(canvas, f"Following ^3{view.player(viewed).name}", "Fire for the next")

    def _draw_death(self, canvas: Canvas, moment: Moment, respawns: int) -> None:
        """The headline is in the killer's colour."""
        view = self.view
        name, slot = view.host.stat(stats.KILLER), view.part(Callouts).killer
        headline = f"Fragged by {uncoloured(name)}" if name else "Fragged"
        style = HEADLINE if slot is None else HEADLINE._replace(colour=view.player(slot).paint)
        wait = max(1, seconds_until(respawns, moment.time))
        detail = "You are out" if respawns == stats.OUT else f"Back in {wait}"
        x, y = canvas.size.x / 2, canvas.size.y * DEATH_Y
        canvas.kept(paint_label, headline, style, (x, y), 1)
        canvas.kept(paint_label, detail, DETAIL, (x, y + 30), 1)

    def _draw_hint(self, canvas: Canvas, what: str, how: str) -> None:
        draw_notice(self.view, canvas, NoticeRow.STATE, f"{what}^7.  {how}", HINT)


class ConnectionWarning(Part):
    hud_place = HudPlace.EACH_SEAT

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if (silence := self.view.host.silence) > WARN_AFTER:
            box = theme.middle(canvas, WARNING_WIDTH, WARNING_HEIGHT)
            box = box._replace(y=canvas.size.y * WARNING_Y - WARNING_HEIGHT / 2)
            theme.backing(canvas, box)
            icon, y = self.view.media.image("icon_link"), box.centre.y
            canvas.image(icon, (box.x + 24, y), 30, paint=theme.WARNING)
            canvas.text(f"Connection interrupted: {silence:.0f} s", (box.x + 46, y), WARNING)


class Standings(HudElement):
    """Those of winner stays on: the two who are playing, then the queue."""

    hud_place = HudPlace.WINDOW

    def draw(self, canvas: Canvas, moment: Moment) -> None:
        if not (standings := cs.read_standings(self.view.host.configstring)[:MAX_ROWS]):
            return
        canvas, top = layout.corner_list(canvas, left=True)
        box = Rect(layout.MARGIN, top, layout.SIDE_WIDTH, len(standings) * layout.ROW + 4)
        theme.backing(canvas, box)
        for row, (name, wins, losses) in enumerate(standings):
            y = box.y + 2 + (row + 0.5) * layout.ROW
            style = PLAYING if row < 2 else WAITING
            if row < len(PLACES):
                canvas.text(PLACES[row], (box.x + PADDING, y), PLACE)
            canvas.text(theme.shortened(canvas, name, style, NAME_WIDTH), (box.x + 44, y), style)
            canvas.text(f"{wins}-{losses}", (box.right - PADDING, y), RECORD)


class RunningVote(Part):
    hud_place = HudPlace.WINDOW

    def draw_hud(self, canvas: Canvas, moment: Moment) -> None:
        if vote := cs.read_vote(self.view.host.configstring):
            canvas, ratio = layout.list_canvas(canvas)
            top = VOTE_TOP * ratio
            middle = canvas.size.x / 2
            seconds = seconds_until(vote.ends, moment.time)
            theme.backing(canvas, Rect(middle - VOTE_WIDTH / 2, top, VOTE_WIDTH, VOTE_HEIGHT))
            motion = theme.shortened(canvas, f"Vote: {vote.motion}", MOTION, VOTE_WIDTH - 16)
            canvas.text(motion, (middle, top + 13), MOTION)
            tally = f"^2Yes {vote.yes}    ^1No {vote.no}    ^7{seconds} s"
            canvas.text(tally, (middle, top + 32), TALLY)
