"""The results screen's tables: each side's players, or everyone's, a page at a time."""

import math
from collections.abc import Iterator

from engine.api import Canvas, Rect, UiHost
from game.shared import configstrings as cs
from game.shared.teams import SIDES, TEAM_COLOURS, Team
from ui import theme

PITCH, HEAD, MAX_TABLE, GAP = 38, 84, 228, 28  # units
FIGURE, PLACE = 68, 34  # units: a column of numbers, and the place before a name
ONE_TABLE = 6  # players; more than this, with no teams, take two
MAX_ROWS = 8  # of a table: more would be too small to read

Table = list[tuple[int, cs.PlayerInfo]]  # each after their place, from 1


class Ranking:
    """The scores as they stand when it is made."""

    def __init__(self, host: UiHost) -> None:
        self._host, self._mode = host, cs.read_gametype(host.configstring)
        everyone = cs.read_players(host.configstring)
        self._players = [each for each in everyone if each.team is not Team.SPECTATOR]
        self.pages = list(self._team_pages() if self._mode.teams else self._open_pages())
        self._rows = max(1, *map(len, self.pages[0]))
        self._pitch = min(PITCH, MAX_TABLE / self._rows)
        self.height = HEAD + self._rows * self._pitch + GAP / 2

    def draw(self, canvas: Canvas, rect: Rect, page: int) -> None:
        tables = self.pages[page]
        width = (rect.width + GAP) / len(tables) - GAP
        if not self._mode.teams and self._players:
            self._draw_winner(canvas, rect._replace(height=theme.ROW), self._players[0])
        for index, table in enumerate(tables):
            box = Rect(rect.x + index * (width + GAP), rect.y, width, theme.ROW)
            if self._mode.teams:
                self._draw_team(canvas, box, SIDES[index])
            if table:
                self._draw_table(canvas, box._replace(y=rect.y + HEAD, height=self._pitch), table)

    def _team_pages(self) -> Iterator[list[Table]]:
        sides = ([each for each in self._players if each.team is side] for side in SIDES)
        tables = [list(enumerate(side, 1)) for side in sides]
        for first in range(0, max(1, *map(len, tables)), MAX_ROWS):
            yield [table[first : first + MAX_ROWS] for table in tables]

    def _open_pages(self) -> Iterator[list[Table]]:
        placed = list(enumerate(self._players, 1))
        if len(placed) <= ONE_TABLE:
            yield [placed]
            return
        rows = min(MAX_ROWS, math.ceil(len(placed) / 2))
        for first in range(0, len(placed), 2 * rows):
            yield [placed[top : top + rows] for top in (first, first + rows)]

    def _draw_team(self, canvas: Canvas, box: Rect, team: Team) -> None:
        score, y = cs.read_team_scores(self._host.configstring)[team], box.centre.y
        theme.highlight(canvas, box, TEAM_COLOURS[team])
        emblem = self._host.media.image(f"emblem_{team}")
        canvas.image(emblem, (box.x + 32, y), 32, paint=TEAM_COLOURS[team])
        canvas.text(team.upper(), (box.x + 60, y), theme.HEADING)
        canvas.text(str(score), (box.right - 12, y), theme.right(theme.TITLE))

    def _draw_winner(self, canvas: Canvas, box: Rect, player: cs.PlayerInfo) -> None:
        theme.highlight(canvas, box, player.paint)
        canvas.text(player.name, (box.x + 20, box.centre.y), theme.HEADING)
        at = box.right - 12, box.centre.y
        canvas.text(str(player.score.points), at, theme.right(theme.TITLE))

    def _draw_table(self, canvas: Canvas, first: Rect, table: Table) -> None:
        titles = ("Score", "Frags", "Deaths", "Caps")[: 4 if self._mode.flags else 3]
        ours = [self._host.slot(seat) for seat in self._host.seats()]
        style = theme.LABEL._replace(size=int(first.height * 0.63))
        muted = theme.right(style._replace(colour=theme.MUTED))
        edges = [first.right - 12 - FIGURE * back for back in reversed(range(len(titles)))]
        left = first.x + PLACE + 10
        for title, x in zip(titles, edges, strict=True):
            canvas.text(title, (x, first.y - 18), theme.right(theme.SMALL._replace(size=16)))
        for index, (place, player) in enumerate(table):
            row = first._replace(y=first.y + index * first.height)
            y, named = row.centre.y, style._replace(colour=player.paint)
            canvas.fill(row.inset(1), theme.PLATE, 0.9 if player.slot in ours else 0.35)
            canvas.text(str(place), (row.x + PLACE - 4, y), muted)
            theme.fit(canvas, player.name, (left, y), named, edges[0] - left - FIGURE * 0.6)
            for figure, x in zip(player.score, edges, strict=False):
                canvas.text(str(figure), (x, y), theme.right(style))
