"""The end of a match: who won, and what next."""

import math
from collections.abc import Sequence
from functools import partial

from engine.api import TICK, Canvas, KeyPress, Phase, Rect, uncoloured
from game.shared import configstrings as cs
from game.shared.teams import SIDES, TEAM_COLOURS, Team
from ui import theme
from ui.interface import Interface
from ui.menu import Page
from ui.menus.dialogs import Confirm
from ui.overlay import Overlay
from ui.start import leave_match, playable_maps
from ui.widgets.rows import Button, Row

QUIET = 1.0  # seconds with no button down, before the screen listens
FIRE = ("MOUSE1", "SPACE", "ENTER", "KP_ENTER", "PAD0_A")
PITCH, HEAD, MAX_TABLE, GAP = 38, 84, 228, 28  # units
FIGURE = 68  # units for each column of numbers
ONE_TABLE = 6  # players


class Herald(Overlay):
    """Puts the results up when the server says that the match is over."""

    def __init__(self, ui: Interface) -> None:
        self._ui, self._host = ui, ui.host

    def think(self, seconds: float) -> None:
        over = cs.read_match(self._host.configstring).stage is cs.Stage.INTERMISSION
        shown = self._ui.find("results")
        if shown and not over:
            shown.close()
        elif over and not self._ui.stack and self._host.status.phase is Phase.PLAYING:
            seats = self._host.seats()
            if self._host.slot(seats[0]) is not None:  # a demo has nothing to choose
                self._ui.open("results", seats[0])


class Results(Page):
    pauses = False
    width = 940
    needs = (980, 690)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._deaf = QUIET
        self._next = self._next_map()

    def subtitle(self) -> str:
        left = cs.read_match(self.host.configstring).ends - self.host.tick()
        return f"Next match in {max(0, math.ceil(left * TICK))} s"

    def rows(self) -> Sequence[Row]:
        local = self.host.cvars.read("sv_running") == "1"
        again = ("map_restart",) if local else ("callvote", "restart")
        onward = ("map", self._next) if local else ("callvote", "map", self._next)
        rows = [
            Button("Rematch" if local else "Vote for a rematch", partial(self._run, *again)),
            Button(f"Next map: {self._next.title()}", partial(self._run, *onward)),
            Button("Leave", self._ask_leave),
        ]
        if vote := cs.read_vote(self.host.configstring):
            rows[:2] = (
                Button(f"Vote {answer}: {vote.motion}", partial(self._vote, answer))
                for answer in ("yes", "no")
            )
        for row in rows:
            row.enabled = self._deaf <= 0
        return rows

    def hints(self) -> list[tuple[str, str]]:
        select, (back, _) = super().hints()
        return [select, (back, "Menu")]

    def key(self, press: KeyPress) -> None:
        self.seat = press.seat
        if self._deaf <= 0:
            super().key(press)
        elif press.key in FIRE:
            self._deaf = QUIET

    def back(self) -> None:
        self.ui.open("pause", self.seat)

    def think(self, seconds: float) -> None:
        self._deaf -= seconds

    def draw(self, canvas: Canvas) -> None:
        self.title = uncoloured(cs.read_match(self.host.configstring).result)
        self.above = HEAD + min(MAX_TABLE, PITCH * max(map(len, self._tables()))) + GAP / 2
        super().draw(canvas)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        tables, strings = self._tables(), self.host.configstring
        width = (rect.width + GAP) / len(tables) - GAP
        pitch = min(PITCH, MAX_TABLE / max(1, *map(len, tables)))
        for index, players in enumerate(tables):
            box = Rect(rect.x + index * (width + GAP), rect.y, width, theme.ROW)
            if cs.read_gametype(strings).teams:
                self._draw_team(canvas, box, SIDES[index])
            elif not index and players:
                self._draw_winner(canvas, box._replace(width=rect.width), players[0])
            self._draw_table(canvas, box._replace(y=rect.y + HEAD, height=pitch), players)

    def _tables(self) -> list[list[cs.PlayerInfo]]:
        strings = self.host.configstring
        players = [each for each in cs.read_players(strings) if each.team is not Team.SPECTATOR]
        if cs.read_gametype(strings).teams:
            return [[each for each in players if each.team is side] for side in SIDES]
        half = (len(players) + 1) // 2
        return [players] if len(players) <= ONE_TABLE else [players[:half], players[half:]]

    def _draw_team(self, canvas: Canvas, box: Rect, team: Team) -> None:
        score, y = cs.read_team_scores(self.host.configstring)[team], box.centre.y
        theme.highlight(canvas, box, TEAM_COLOURS[team])
        emblem = self.host.media.image(f"emblem_{team}")
        canvas.image(emblem, (box.x + 32, y), 32, paint=TEAM_COLOURS[team])
        canvas.text(team.upper(), (box.x + 60, y), theme.HEADING)
        canvas.text(str(score), (box.right - 12, y), theme.right(theme.TITLE))

    def _draw_winner(self, canvas: Canvas, box: Rect, player: cs.PlayerInfo) -> None:
        theme.highlight(canvas, box, player.paint)
        canvas.text(player.name, (box.x + 20, box.centre.y), theme.HEADING)
        at = box.right - 12, box.centre.y
        canvas.text(str(player.score.points), at, theme.right(theme.TITLE))

    def _draw_table(self, canvas: Canvas, first: Rect, players: list[cs.PlayerInfo]) -> None:
        flags = cs.read_gametype(self.host.configstring).flags
        titles = ("Score", "Frags", "Deaths", "Caps")[: 4 if flags else 3]
        ours = [self.host.slot(seat) for seat in self.host.seats()]
        style = theme.LABEL._replace(size=int(first.height * 0.63))
        edges = [first.right - 12 - FIGURE * back for back in reversed(range(len(titles)))]
        for title, x in zip(titles, edges, strict=True):
            canvas.text(title, (x, first.y - 18), theme.right(theme.SMALL._replace(size=16)))
        for place, player in enumerate(players):
            row = first._replace(y=first.y + place * first.height)
            canvas.fill(row.inset(1), theme.PLATE, 0.9 if player.slot in ours else 0.35)
            room, named = edges[0] - row.x - FIGURE * 0.9, style._replace(colour=player.paint)
            theme.fit(canvas, player.name, (row.x + 12, row.centre.y), named, room)
            for figure, x in zip(player.score, edges, strict=False):
                canvas.text(str(figure), (x, row.centre.y), theme.right(style))

    def _next_map(self) -> str:
        strings = self.host.configstring
        current = cs.read_serverinfo(strings, "mapname")
        names = list(playable_maps(self.host, cs.read_gametype(strings)))
        return next((name for name in names if name > current), names[0] if names else current)

    def _run(self, *args: str) -> None:
        self.ui.run(*args, seat=self.seat)

    def _vote(self, answer: str) -> None:
        self.host.run("vote", answer, seat=self.seat)

    def _ask_leave(self) -> None:
        leave = partial(leave_match, self.host, self.ui.couch)
        self.ui.push(Confirm(self.ui, self.seat, "Leave", "Back to the main menu.", leave))
