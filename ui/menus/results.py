"""The results screen: who won, everyone's score, and the choice of what to play next."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from engine.api import TICK, Canvas, ConnectionPhase, KeyPress, Rect, UiHost, uncoloured
from game.shared import configstrings as cs
from game.shared.teams import SIDES, TEAM_COLOURS, Team
from ui import keys, theme
from ui.interface import Interface, Overlay
from ui.keys import MenuAction
from ui.matches import leave_match, playable_maps
from ui.menus.dialogs import confirm
from ui.page import Page
from ui.rows import Button, Row

LOCKOUT = 1.0  # seconds: players may still be firing, so input waits until fire has been idle
FIRE_KEYS = ("MOUSE1", "SPACE", *keys.ENTER, "PAD0_A")

PITCH, HEAD, MAX_TABLE, GAP = 38, 84, 228, 28  # units
FIGURE, PLACE = 68, 34  # units: the widths of a column of numbers, and of the place column
ONE_TABLE = 6  # without teams, more players than this are listed in two tables
MAX_ROWS = 8  # of a table: more would be too small to read

Table = list[tuple[int, cs.PlayerInfo]]  # (place, player), with places counted from 1


class ResultsOpener(Overlay):
    """Opens the results when the server says that the match is over, and closes them after."""

    def __init__(self, ui: Interface) -> None:
        self._ui, self._host = ui, ui.host

    def think(self, seconds: float) -> None:
        over = self._ui.seating.match_is_over
        shown = self._ui.find("results")
        if shown and not over:
            shown.close()
        elif over and not self._ui.stack and self._host.status.phase is ConnectionPhase.PLAYING:
            seats = self._host.seats()
            if self._host.slot(seats[0]) is not None:  # it is None while a demo plays
                self._ui.open("results", seats[0])


class ResultsMenu(Page):
    pauses = False
    width = 940
    min_size = (980, 690)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._lockout = LOCKOUT
        self._next = self._next_map()
        self.tables, self.page = ScoreTables(self.host), 0

    def subtitle(self) -> str:
        left = cs.read_match(self.host.configstring).ends - self.host.tick()
        return f"Next match in {max(0, math.ceil(left * TICK))} s"

    def rows(self) -> Sequence[Row]:
        rows = [*self._choices(), Button("Leave", self._ask_leave)]
        for row in rows:
            row.enabled &= self._lockout <= 0
        return rows

    def hints(self) -> list[tuple[str, str]]:
        select, (back, _) = super().hints()
        count = len(self.tables.pages)
        more = [("Right", f"Page {self.page + 1} of {count}")] if count > 1 else []
        return [select, *more, (back, "Menu")]

    def act(self, action: MenuAction) -> None:
        if action in (MenuAction.LEFT, MenuAction.RIGHT):
            self.page += 1 if action is MenuAction.RIGHT else -1
            self.ui.play_sound("menu_move")
        else:
            super().act(action)

    def key(self, press: KeyPress) -> None:
        self.seat = press.seat
        if (bind := self.host.binds(press.seat).get(press.key, "")).startswith("messagemode"):
            if not press.down:  # on release, or the chat line would get the key's letter
                self.host.queue(bind, seat=press.seat)
        elif self._lockout <= 0:
            super().key(press)
        elif press.key in FIRE_KEYS:
            self._lockout = LOCKOUT

    def back(self) -> None:
        self.ui.open("pause", self.seat)

    def think(self, seconds: float) -> None:
        self._lockout -= seconds

    def draw(self, canvas: Canvas) -> None:
        self.title = uncoloured(cs.read_match(self.host.configstring).result)
        self.tables = ScoreTables(self.host)
        self.page %= len(self.tables.pages)
        self.space_above = self.tables.height
        super().draw(canvas)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        self.tables.draw(canvas, rect, self.page)

    def _choices(self) -> list[Row]:
        """The host decides what comes next. Anyone else can only propose it."""
        strings, next_map = self.host.configstring, self._next.title()
        if vote := cs.read_vote(strings):
            return [
                Button(
                    f"Vote {answer}: {vote.motion}", partial(self._run, "vote", answer), str(count)
                )
                for answer, count in (("yes", vote.yes), ("no", vote.no))
            ]
        if self.host.cvars.read("sv_running") == "1":
            return [
                Button("Rematch", partial(self._run, "map_restart")),
                Button(f"Next map: {next_map}", partial(self._run, "map", self._next)),
            ]
        allowed = cs.read_serverinfo(strings, "g_allowVote") != "0"
        return [
            Button("Vote for a rematch", partial(self._propose, "restart"), enabled=allowed),
            Button(
                f"Vote for {next_map}", partial(self._propose, "map", self._next), enabled=allowed
            ),
        ]

    def _next_map(self) -> str:
        strings = self.host.configstring
        current = cs.read_serverinfo(strings, "mapname")
        names = list(playable_maps(self.host, cs.read_gametype(strings)))
        return next((name for name in names if name > current), names[0] if names else current)

    def _run(self, *args: str) -> None:
        self.ui.run(*args, seat=self.seat)

    def _propose(self, *motion: str) -> None:
        self._run("callvote", *motion)
        self.row_list.focus = 0  # where "Vote yes" will be, so a double press does not vote no

    def _ask_leave(self) -> None:
        leave = partial(leave_match, self.host, self.ui.seating)
        confirm(self, "Leave", "Back to the main menu.", leave)


class ScoreTables:
    """The scores at the time when it is made, in pages of one or two tables."""

    def __init__(self, host: UiHost) -> None:
        self._host, self._mode = host, cs.read_gametype(host.configstring)
        everyone = cs.read_players(host.configstring)
        self._players = [each for each in everyone if each.team is not Team.SPECTATOR]
        self.pages = list(self._team_pages() if self._mode.teams else self._solo_pages())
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

    def _solo_pages(self) -> Iterator[list[Table]]:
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
