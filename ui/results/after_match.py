"""What the screens that open by themselves after a match share."""

from functools import partial

from engine.api import SEATS, Canvas, KeyPress, theme
from game.shared.configstrings import read_players
from ui import keys
from ui.couch.evening import Evening
from ui.interface import Interface
from ui.match_rules import leave_match
from ui.page import Page, confirm_row
from ui.rows import Row

QUIET = 1.0  # seconds for which nobody may have fired
SELECT_KEYS = ("MOUSE1", "SPACE", *keys.ENTER, "PAD0_A")
FIGHTING = ("+attack", "+dash")
WINS_Y, WINS_GAP = 24, 34  # units
MAX_WINNERS = 6  # that are listed


class FireLockout:
    """Stops players who are still firing as a match ends from pressing the next screen's buttons.

    It is `locked` until every key that fires, dashes or selects has been up for a while.
    """

    def __init__(self, ui: Interface) -> None:
        self._ui = ui
        self._left = QUIET

    @property
    def locked(self) -> bool:
        return self._left > 0

    def think(self, seconds: float) -> None:
        for _, key in self._ui.held:
            self.pressed(key)
        self._left -= seconds

    def pressed(self, key: str) -> None:
        binds = (self._ui.host.binds(seat).get(key) for seat in SEATS)
        if self.locked and (key in SELECT_KEYS or any(each in FIGHTING for each in binds)):
            self._left = QUIET


class AfterMatchPage(Page):
    """A page that opens by itself, so its buttons do nothing until everyone has stopped firing."""

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        self._lockout = FireLockout(ui)

    def with_leave(self, *choices: Row) -> list[Row]:
        """The page's rows: these, and then Leave."""
        leave = partial(leave_match, self.ui)
        rows = [*choices, confirm_row(self, "Leave", "Back to the main menu.", leave)]
        for row in rows:
            row.enabled &= not self._lockout.locked
        return rows

    def hints(self) -> list[tuple[str, str]]:
        select, (back, _) = super().hints()
        return [select, (back, "Menu")]

    def key(self, press: KeyPress) -> None:
        self.seat = press.seat if press.seat in self.host.seats() else self.seat
        if (bind := self.host.binds(self.seat).get(press.key, "")).startswith("messagemode"):
            if not press.down:  # on release, or the chat line would get the key's letter
                self.host.queue(bind, seat=self.seat)
        elif self._lockout.locked:
            self._lockout.pressed(press.key)
        else:
            super().key(press)

    def back(self) -> None:
        self.ui.open("pause", self.seat)

    def think(self, seconds: float) -> None:
        self._lockout.think(seconds)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        draw_wins(self.ui, canvas)


def draw_wins(ui: Interface, canvas: Canvas) -> None:
    """The evening's wins, along the top: the seats' players', and those of anyone else with one."""
    wins = ui.overlay(Evening).wins
    ours = [ui.host.slot(seat) for seat in ui.host.seats()]
    players = [it for it in read_players(ui.host.configstring) if it.slot in ours or wins[it.name]]
    players = sorted(players, key=lambda each: (-wins[each.name], each.slot))[:MAX_WINNERS]
    if not (players and wins[players[0].name]):
        return
    cells = [("Wins so far", theme.LABEL)]
    cells += [
        (f"{wins[each.name]}  {each.name}", theme.HEADING._replace(colour=each.colour))
        for each in players
    ]
    room = canvas.size.x / len(cells) - WINS_GAP
    widths = [min(room, canvas.measure(*cell)) for cell in cells]
    x = (canvas.size.x - sum(widths) - WINS_GAP * (len(cells) - 1)) / 2
    canvas.fill(theme.whole(canvas)._replace(height=2 * WINS_Y), theme.INK, 0.95)
    for (text, style), width in zip(cells, widths, strict=True):
        theme.fit(canvas, text, (x, WINS_Y), style, width)
        x += width + WINS_GAP
