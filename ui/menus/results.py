"""The end of a match: who won, and what next."""

import math
from collections.abc import Sequence
from functools import partial

from engine.api import TICK, Canvas, ConnectionPhase, KeyPress, Rect, uncoloured
from game.shared import configstrings as cs
from ui import keys
from ui.actions import Action
from ui.interface import Interface
from ui.menu import Page
from ui.menus.dialogs import Confirm
from ui.menus.ranking import Ranking
from ui.overlay import Overlay
from ui.start import leave_match, playable_maps
from ui.widgets.rows import Button, Row

QUIET = 1.0  # seconds with none of FIRE pressed, before the screen listens
FIRE = ("MOUSE1", "SPACE", *keys.ENTER, "PAD0_A")


class Herald(Overlay):
    """Puts the results up when the server says that the match is over."""

    def __init__(self, ui: Interface) -> None:
        self._ui, self._host = ui, ui.host

    def think(self, seconds: float) -> None:
        over = self._ui.couch.match_is_over
        shown = self._ui.find("results")
        if shown and not over:
            shown.close()
        elif over and not self._ui.stack and self._host.status.phase is ConnectionPhase.PLAYING:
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
        self.ranking, self.page = Ranking(self.host), 0

    def subtitle(self) -> str:
        left = cs.read_match(self.host.configstring).ends - self.host.tick()
        return f"Next match in {max(0, math.ceil(left * TICK))} s"

    def rows(self) -> Sequence[Row]:
        rows = [*self._choices(), Button("Leave", self._ask_leave)]
        for row in rows:
            row.enabled &= self._deaf <= 0
        return rows

    def hints(self) -> list[tuple[str, str]]:
        select, (back, _) = super().hints()
        count = len(self.ranking.pages)
        more = [("Right", f"Page {self.page + 1} of {count}")] if count > 1 else []
        return [select, *more, (back, "Menu")]

    def act(self, action: Action) -> None:
        if action in (Action.LEFT, Action.RIGHT):
            self.page += 1 if action is Action.RIGHT else -1
            self.ui.play("menu_move")
        else:
            super().act(action)

    def key(self, press: KeyPress) -> None:
        self.seat = press.seat
        if (bind := self.host.binds(press.seat).get(press.key, "")).startswith("messagemode"):
            if not press.down:  # or the key's own letter would be typed
                self.host.queue(bind, seat=press.seat)
        elif self._deaf <= 0:
            super().key(press)
        elif press.key in FIRE:
            self._deaf = QUIET

    def back(self) -> None:
        self.ui.open("pause", self.seat)

    def think(self, seconds: float) -> None:
        self._deaf -= seconds

    def draw(self, canvas: Canvas) -> None:
        self.title = uncoloured(cs.read_match(self.host.configstring).result)
        self.ranking = Ranking(self.host)
        self.page %= len(self.ranking.pages)
        self.above = self.ranking.height
        super().draw(canvas)

    def draw_above(self, canvas: Canvas, rect: Rect) -> None:
        self.ranking.draw(canvas, rect, self.page)

    def _choices(self) -> list[Row]:
        """The host decides what comes next. Anyone else can only propose it."""
        strings, onward = self.host.configstring, self._next.title()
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
                Button(f"Next map: {onward}", partial(self._run, "map", self._next)),
            ]
        allowed = cs.read_serverinfo(strings, "g_allowVote") != "0"
        return [
            Button("Vote for a rematch", partial(self._propose, "restart"), enabled=allowed),
            Button(
                f"Vote for {onward}", partial(self._propose, "map", self._next), enabled=allowed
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
        self.column.focus = 0  # where "yes" will be, or a second press would vote against it

    def _ask_leave(self) -> None:
        leave = partial(leave_match, self.host, self.ui.couch)
        self.ui.push(Confirm(self.ui, self.seat, "Leave", "Back to the main menu.", leave))
