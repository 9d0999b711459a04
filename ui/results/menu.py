"""The results screen: who won, everyone's score, and the choice of what to play next."""

import math
from functools import partial

from engine.api import TICK, Canvas, Rect, uncoloured
from game.shared import configstrings as cs
from ui.couch.evening import Evening
from ui.interface import Interface, Overlay
from ui.keys import MenuAction
from ui.match_rules import playable_maps
from ui.results.after_match import AfterMatchPage
from ui.results.replay import ReplayScreen
from ui.results.score_tables import ScoreTables, draw_awards
from ui.rows import Button, Row


class ResultsOpener(Overlay):
    """Opens the results when the server says that the match is over, and closes them after.

    If the server names a deciding moment, a replay of that comes first.
    """

    _replayed = False  # the replay of this match has been tried

    def think(self, seconds: float) -> None:
        over = self.ui.seating.match_is_over
        self._replayed &= over
        shown = self.ui.find("results")
        if self.ui.xray.shows_past:
            return
        if shown and not over:
            shown.close()
        elif over and not self.ui.stack and self.ui.in_play:
            seats = self.host.seats()
            if self.host.slot(seats[0]) is None:  # a demo is playing
                return
            deciding = cs.read_summary(self.host.configstring).deciding
            if deciding and not self._replayed:
                self.ui.push(ReplayScreen(self.ui, seats[0], deciding))
            elif not self.ui.overlay(Evening).cup:  # a cup has a tally in place of results
                self.ui.open("results", seats[0])
            self._replayed = True


class ResultsMenu(AfterMatchPage):
    pauses = False
    width, space_beside = 520, 440
    min_size = (980, 690)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._demo_saved = False
        self._next = self._next_map()
        self.tables = ScoreTables(self.host, self.ui.gametype)
        self.page = 0

    def subtitle(self) -> str:
        ends = cs.read_match(self.host.configstring).ends
        left = max(0, math.ceil((ends - self.host.tick()) * TICK))
        return f"Next match in {left} s" if ends else ""

    def rows(self) -> list[Row]:
        label = "Saved: see Demos" if self._demo_saved else "Save the demo"
        save = Button(label, self._save, enabled=not self._demo_saved)
        return self.with_leave(*self.choices(), save)

    def hints(self) -> list[tuple[str, str]]:
        select, menu = super().hints()
        count = len(self.tables.pages)
        more = [("Right", f"Page {self.page + 1} of {count}")] if count > 1 else []
        return [select, *more, menu]

    def act(self, action: MenuAction) -> None:
        if action in (MenuAction.LEFT, MenuAction.RIGHT):
            self.page += 1 if action is MenuAction.RIGHT else -1
            self.ui.play_sound("menu_move")
        else:
            super().act(action)

    def draw(self, canvas: Canvas) -> None:
        self.title = uncoloured(cs.read_match(self.host.configstring).result)
        self.tables = ScoreTables(self.host, self.ui.gametype)
        self.page %= len(self.tables.pages)
        self.space_above = self.tables.height
        super().draw(canvas)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        self.tables.draw(canvas, rect, self.page)

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        draw_awards(canvas, rect, self.host)

    def choices(self) -> list[Row]:
        """The host decides what comes next. Anyone else can only propose it."""
        strings = self.host.configstring
        next_map = self._next.title()
        if vote := cs.read_vote(strings):
            return [
                Button(f"Vote {word}: {vote.motion}", partial(self._run, "vote", word), str(count))
                for word, count in (("yes", vote.yes), ("no", vote.no))
            ]
        if self.host.cvars.read("sv_running") == "1":
            return [
                Button("Rematch", partial(self._run, "map_restart")),
                Button(f"Next map: {next_map}", partial(self._run, "map", self._next)),
                Button("Change the game", partial(self.ui.overlay(Evening).change_game, self.seat)),
            ]
        allowed = cs.read_serverinfo(strings, "g_allowVote") != "0"
        motions = {"a rematch": ["restart"], next_map: ["map", self._next]}
        return [
            Button(f"Vote for {what}", partial(self._propose, *motion), enabled=allowed)
            for what, motion in motions.items()
        ]

    def _next_map(self) -> str:
        current = cs.read_serverinfo(self.host.configstring, "mapname")
        names = list(playable_maps(self.host, self.ui.gametype))
        return next((name for name in names if name > current), names[0] if names else current)

    def _run(self, *args: str) -> None:
        self.ui.run(*args, seat=self.seat)

    def _save(self) -> None:
        name = cs.read_serverinfo(self.host.configstring, "mapname")
        self._demo_saved = self.ui.run("savedemo", name, seat=self.seat)

    def _propose(self, *motion: str) -> None:
        self._run("callvote", *motion)
        self.row_list.focus = 0  # where "Vote yes" will be, so a double press does not vote no
