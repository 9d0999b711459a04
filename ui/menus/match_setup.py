"""The menu that chooses a match's mode, map, limits and bots, and then starts it."""

from collections.abc import Sequence
from functools import partial

from engine.api import Canvas, KeyPress, Rect, closed
from game.shared.modes import (
    CAPTURE_THE_FLAG,
    GAMETYPES,
    MAX_NAME,
    MAX_ROSTER,
    WINNER_STAYS_ON,
    Gametype,
)
from game.shared.names import clean_name, plain, read_roster
from ui import theme
from ui.cvars import MAP
from ui.interface import Interface
from ui.matches import playable_maps, start_match
from ui.menus.bots import skill_names
from ui.menus.cvar_rows import CvarRows
from ui.menus.text_entry import TextEntry
from ui.page import Page
from ui.rows import Button, Choice, Row

FULL_MATCH = 4  # players; bots are offered for the empty places
MAX_BOTS = 11
FRAGS, CAPTURES, MINUTES = (1, 3, 5, 10, 15, 20, 30, 50), (1, 2, 3, 5, 8), (3, 5, 10, 15, 20)
DUEL_FRAGS, MATCH_FRAGS = "3", "20"
CAPTION = 44  # units


def _limits(values: Sequence[int], unit: str = "") -> dict[str, str]:
    return {str(each): f"{each}{unit}" for each in values} | {"0": "No limit"}


def _describe(mode: Gametype) -> str:
    if mode.flags:
        return "Bring the other team's flag to your own."
    if mode is WINNER_STAYS_ON:
        return "Duel after duel; the loser goes to the back of the queue."
    return (
        "Red against blue. The team with the most frags wins."
        if mode.teams
        else "Everyone against everyone."
    )


class MatchSetupMenu(Page):
    """A `public` match is one that others on the LAN can join."""

    width, space_beside = 620, 380
    min_size = (1020, 600)

    def __init__(self, ui: Interface, seat: int, public: bool = False) -> None:
        super().__init__(ui, seat)
        cvars = self.host.cvars
        self.title, self._public = "Host" if public else "Match", public
        self._cvars, self._seats = CvarRows(ui), len(ui.seating.seated())
        self._mode = GAMETYPES.get(cvars.upcoming("g_gametype"), CAPTURE_THE_FLAG)
        self._maps = playable_maps(self.host, self._mode)
        self._bots = FULL_MATCH - self._seats
        self._people = read_roster(cvars.upcoming("g_roster"))

    @property
    def _map(self) -> str:
        wanted = self.host.cvars.read(MAP.name)
        return wanted if wanted in self._maps else next(iter(self._maps), "")

    @property
    def _hot_seat(self) -> bool:
        """Whether named people will take turns at two seats, in winner stays on."""
        return self._mode is WINNER_STAYS_ON and min(self._seats, len(self._people)) >= 2

    def subtitle(self) -> str:
        return "1 player" if self._seats == 1 else f"{self._seats} players"

    def rows(self) -> Sequence[Row]:
        cvars, mode = self._cvars, self._mode
        modes = {key: each.title for key, each in GAMETYPES.items()}
        maps = {name: level.title or name for name, level in self._maps.items()}
        goal = ("Captures", CAPTURES) if mode.flags else ("Frags", FRAGS)
        overtime = "If time runs out on a tie, the next score wins."
        start = "Others on the LAN can join." if self._public else "Play with these settings."
        return [
            Button("Start", self._start, help=start, enabled=bool(maps)),
            Choice("Mode", modes, str(mode.number), self._choose_mode, help=_describe(mode)),
            Choice(
                "Map", maps, self._map, self._choose_map, help="Only maps for this mode are listed."
            ),
            cvars.choice(goal[0], mode.limit, _limits(goal[1]), "The score that wins the match."),
            cvars.choice("Time", "timelimit", _limits(MINUTES, " min"), overtime),
            *self._bot_rows(),
            *self._mode_rows(),
            *self._host_rows(),
        ]

    def key(self, press: KeyPress) -> None:
        if press.key != "PAD0_START":
            super().key(press)
        elif press.down and not press.repeat and self._maps:
            self._start()

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        canvas.fill(rect, theme.INK, 0.7)
        canvas.outline(rect, theme.EDGE, 1, 0.6)
        if level := self._maps.get(self._map):
            canvas.map_picture(level, rect._replace(height=rect.height - CAPTION).inset(10))
            caption = f"{len(level.find('spawn'))} spawn points"
            at = rect.centre.x, rect.bottom - CAPTION * 0.6
            canvas.text(caption, at, theme.centred(theme.SMALL))

    def _bot_rows(self) -> list[Row]:
        counts = {count: str(count or "None") for count in range(MAX_BOTS + 1)}
        help = "If a player leaves, another bot takes their place."
        rows = [
            Choice("Bots", counts, self._bots, self._choose_bots, help=help),
            self._cvars.choice("Bot skill", "bot_skill", skill_names(), "How well the bots play."),
        ]
        for row in rows:
            row.enabled = self._cvars.read("bot_enable") != "0" and not self._hot_seat
        return rows

    def _mode_rows(self) -> list[Row]:
        if self._mode.teams:
            return [
                self._cvars.switch("Friendly fire", "g_friendlyFire", "Your shots hurt your team.")
            ]
        if self._mode is not WINNER_STAYS_ON:
            return []
        return [
            Button(
                "People",
                lambda: self.ui.push(RosterMenu(self.ui, self.seat, self._people)),
                ", ".join(self._people) if self._hot_seat else "One at each seat",
                help="List the people who will take turns at seats 1 and 2.",
                enabled=self._seats >= 2,
            )
        ]

    def _host_rows(self) -> list[Row]:
        if not self._public:
            return []
        return [
            self._cvars.text("Server name", "sv_hostname", "What others see in the server list."),
            self._cvars.password("g_password", "Leave it empty to let anyone on the LAN join."),
        ]

    def _choose_mode(self, number: str) -> None:
        """Duels are short, so the frag limit changes with the mode, if it is still a default."""
        self._mode = GAMETYPES[number]
        self._maps = playable_maps(self.host, self._mode)
        if self._cvars.read("fraglimit") in (DUEL_FRAGS, MATCH_FRAGS):
            duel = self._mode is WINNER_STAYS_ON
            self.ui.set_cvar("fraglimit", DUEL_FRAGS if duel else MATCH_FRAGS)

    def _choose_map(self, name: str) -> None:
        self.ui.set_cvar(MAP.name, name)

    def _choose_bots(self, count: int) -> None:
        self._bots = count

    def _start(self) -> None:
        self.ui.set_cvar("g_roster", ",".join(self._people) if self._hot_seat else "")
        self.ui.set_cvar("sv_public", str(int(self._public)))
        bots = 0 if self._hot_seat else self._bots
        start_match(self.host, self.ui.seating, self._mode, self._map, bots)


class RosterMenu(Page):
    """Names the people who take turns in winner stays on. It edits `names` in place."""

    title, width = "People", 620

    def __init__(self, ui: Interface, seat: int, names: list[str]) -> None:
        super().__init__(ui, seat)
        self._names = names

    def rows(self) -> Sequence[Row]:
        room = len(self._names) < MAX_ROSTER
        people = (
            Button(
                f"{place}.  {name}",
                partial(self._names.remove, name),
                help="Select a name to remove it.",
            )
            for place, name in enumerate(self._names, 1)
        )
        help = f"Up to {MAX_ROSTER} people share the controls of seats 1 and 2."
        return [
            Button("Add a person", self._ask, help=help, enabled=room),
            *people,
            Button("Done", self.close, help=help),
        ]

    def _ask(self) -> None:
        self.ui.push(TextEntry(self.ui, self.seat, "Name", "", MAX_NAME, self._add))

    def _add(self, typed: str) -> bool:
        name = clean_name(typed.replace(",", " "))
        if plain(name) in map(plain, self._names):
            self.ui.show_message(self.seat, "Refused", f"{closed(name)} is already listed.")
            return False
        if typed:
            self._names.append(name)
        return True
