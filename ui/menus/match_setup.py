"""The menu that chooses a match's mode, map, limits and bots, and then starts it.

Its sub-menus choose the mutators, and the people who take turns in winner stays on.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.api import Canvas, KeyPress, Rect, UserError, closed, theme
from game.shared.catalogue import Mutator
from game.shared.configstrings import read_players
from game.shared.map_preview import draw_map
from game.shared.modes import WINNER_STAYS_ON, options
from game.shared.names import MAX_NAME, clean_name, plain
from ui.couch.evening import Evening
from ui.cvar_rows import CvarRows
from ui.cvars import MAP, SCREEN
from ui.interface import Interface
from ui.match_rules import MatchRules, playable_maps, start_match
from ui.page import Page
from ui.registry import ExtraRowTable
from ui.rows import Button, Choice, Row
from ui.text_entry import TextEntry

FULL_MATCH = 4  # players; bots are offered for the empty places
MAX_BOTS = 11
MINUTES = (2, 3, 5, 10, 15, 20)
STRENGTHS = (100, 90, 80, 70, 60, 50, 40, options.LEAST_STRENGTH)  # per cent
DUEL_FRAGS, MATCH_FRAGS = "3", "20"
INTERMISSION = "60"  # seconds, if guests or a rotation of maps are waiting
CAPTION = 44  # units


def _limits(values: Sequence[int], unit: str = "") -> dict[str, str]:
    return {str(each): f"{each}{unit}" for each in values} | {"0": "No limit"}


class MatchSetupMenu(Page):
    """A `public` match is one that others on the LAN can join."""

    width, space_beside = 620, 380
    min_size = (1020, 600)

    def __init__(self, ui: Interface, seat: int, extra_rows: ExtraRowTable, public: bool) -> None:
        super().__init__(ui, seat)
        cvars = self.host.cvars
        self.title = "Host" if public else "Match"
        self._public = public
        self._cvars = CvarRows(ui)
        self._seats = len(ui.seating.seated())
        self._mode = ui.catalogue.gametype(cvars.upcoming("g_gametype"))
        self._maps = playable_maps(self.host, self._mode)
        self._bots = FULL_MATCH - self._seats
        if ui.seating.in_match:
            self._bots = sum(bool(each.skill) for each in read_players(self.host.configstring))
        self._extra_rows = extra_rows

    @property
    def _hot_seat(self) -> bool:
        """Whether named people will take turns at two seats, in winner stays on."""
        return self._mode is WINNER_STAYS_ON and takes_turns(self.ui)

    @property
    def _has_bots(self) -> bool:
        return self.host.cvars.chosen("bot_enable") != "0" and not self._hot_seat

    def subtitle(self) -> str:
        return "1 player" if self._seats == 1 else f"{self._seats} players"

    def rows(self) -> list[Row]:
        mode = self._mode
        modes = {key: each.title for key, each in self.ui.catalogue.gametypes.items()}
        choice = self._cvars.choice
        overtime = "If time runs out on a tie, the next score wins."
        start = "Others on the LAN can join." if self._public else "Play with these settings."
        return [
            Button("Start", self._start, help=start, enabled=bool(self._maps)),
            Choice("Mode", modes, str(mode.number), self._choose_mode, help=mode.objective),
            self._map_row(),
            *(choice(it.label, it.name, _limits(it.choices), it.help) for it in mode.limits),
            choice("Time", "timelimit", _limits(MINUTES, " min"), overtime),
            *self._bot_rows(),
            *self._mode_rows(),
            self._mutators_row(),
            *self._last_rows(),
        ]

    def key(self, press: KeyPress) -> None:
        if press.key != "PAD0_START":
            super().key(press)
        elif press.down and not press.repeat and self._maps:
            self._start()

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        canvas.fill(rect, theme.INK, 0.7)
        canvas.outline(rect, theme.EDGE, 1, 0.6)
        if level := self._maps.get(self._map_row().value):
            draw_map(canvas, level, rect._replace(height=rect.height - CAPTION).inset(10))
            caption = f"{len(level.find('spawn'))} spawn points"
            at = rect.centre.x, rect.bottom - CAPTION * 0.6
            canvas.text(caption, at, theme.centred(theme.SMALL))

    def _map_row(self) -> Choice[str]:
        return self._cvars.map(MAP.name, self._maps, "Only maps for this mode are listed.")

    def _bot_rows(self) -> list[Row]:
        help = "If a player leaves, another bot takes their place."
        rows = self._cvars.bots(self._bots, MAX_BOTS, self._choose_bots, help)
        for row in rows:
            row.enabled = self._has_bots
        return rows

    def _mutators_row(self) -> Row:
        chosen = self.ui.catalogue.known_mutators(self.ui.mutators)
        return Button(
            "Mutators",
            lambda: self.ui.push(MutatorsMenu(self.ui, self.seat, self._extra_rows)),
            ", ".join(each.title for each in chosen) or "None",
            help="Changes to the rules, for any mode.",
        )

    def _mode_rows(self) -> list[Row]:
        extra = self._extra_rows.get(self._mode)
        rows = list(extra(self)) if extra else []
        if self._mode.teams or self._mode.coop:
            help = "Your shots hurt your team."
            rows.append(self._cvars.switch("Friendly fire", "g_friendlyFire", help))
        return rows

    def _last_rows(self) -> list[Row]:
        if not self._public:
            cup = self.link("Play a cup", "cup", "Short rounds, each on another map.")
            return [self._cvars.screen(), cup]
        return [
            self._cvars.text("Server name", "sv_hostname", "What others see in the server list."),
            self._cvars.password("g_password", "Leave it empty to let anyone on the LAN join."),
        ]

    def _choose_mode(self, number: str) -> None:
        """Duels are short, so the frag limit changes with the mode, if it is still a default."""
        self._mode = self.ui.catalogue.gametype(number)
        self._maps = playable_maps(self.host, self._mode)
        if self.host.cvars.chosen("fraglimit") in (DUEL_FRAGS, MATCH_FRAGS):
            duel = self._mode is WINNER_STAYS_ON
            self.ui.set_cvar("fraglimit", DUEL_FRAGS if duel else MATCH_FRAGS)

    def _choose_bots(self, count: int) -> None:
        self._bots = count

    def _start(self) -> None:
        check = partial(self.ui.catalogue.check_mutators, self.ui.mutators, self._mode)
        if self.ui.attempt(check, self.seat):
            self.ui.set_cvar("g_gametype", str(self._mode.number))  # to offer it next time
            self.ui.overlay(Evening).cup = None
            self.ui.attempt(partial(start_match, self.host, self._rules()), self.seat)

    def _rules(self) -> MatchRules:
        """The match as it has been set up, for the seated players.

        In a team mode the bots come from `bot_minplayers`, so they make room for people and keep
        the sides even. In other modes they come from `addbot`, and stay. In both, a bot replaces a
        player who leaves.
        """
        seating = self.ui.seating
        teams = self._mode.teams
        bots = self._bots if self._has_bots else 0
        cvars = {
            "sv_public": str(int(self._public)),
            "cl_screen": "split" if self._public else self._cvars.read(SCREEN.name),
            "g_roster": self.host.cvars.upcoming("g_roster") if self._hot_seat else "",
        }
        if self._public or self.host.cvars.chosen("nextmap") != self.host.cvars.default("nextmap"):
            cvars["g_intermission"] = INTERMISSION
        return MatchRules(
            self._mode,
            self._map_row().value,
            self.ui.mutators,
            cvars,
            teams={seat: seating.side(seat) for seat in seating.seated() if teams},
            bots=[] if teams else [""] * bots,
            min_players=len(seating.seated()) + bots,
            bot_delay=2,
        )


class MutatorsMenu(Page):
    """A mutator that does not go with those that are on is disabled, and its help says why."""

    title = "Mutators"
    width = 760

    def __init__(self, ui: Interface, seat: int, extra_rows: ExtraRowTable) -> None:
        super().__init__(ui, seat)
        self._extra_rows = extra_rows

    def rows(self) -> list[Row]:
        rows = [row for each in self.ui.catalogue.mutators.values() for row in self._rows(each)]
        return [*rows, Button("Done", self.close, help="Settings > Mods can add more to these.")]

    def _rows(self, mutator: Mutator) -> Iterator[Row]:
        chosen = self.ui.catalogue.known_mutators(self.ui.mutators)
        on = mutator in chosen
        toggled = [each for each in chosen if each is not mutator] if on else [*chosen, mutator]
        value = " ".join(each.name for each in toggled)
        toggle = partial(self.ui.set_for_match, "g_mutators", value)
        labels = {False: "Off", True: "On"}
        row = Choice(mutator.title, labels, on, lambda _: toggle(), help=mutator.help)
        try:
            self.ui.catalogue.check_mutators(value)
        except UserError as error:
            row.help = f"{str(error).capitalize()}."
            row.enabled = False
        yield row
        if on and (extra := self._extra_rows.get(mutator)):
            yield from extra(self)


def handicap_rows(page: Page) -> list[Row]:
    strengths = {str(each): f"{each}%" for each in STRENGTHS}
    help = "This player's strength. At 50% they deal half the damage, and take double."
    seats = (CvarRows(page.ui, seat) for seat in page.ui.seating.seated())
    return [
        it.choice(f"    {it.read('name')}", options.STRENGTH.name, strengths, help) for it in seats
    ]


def takes_turns(ui: Interface) -> bool:
    """Whether people have been named, and there are two seats for them to share."""
    return bool(ui.host.cvars.upcoming(options.ROSTER.name)) and len(ui.seating.seated()) >= 2


def roster_rows(page: Page) -> list[Row]:
    ui = page.ui
    names = options.read_roster(page.host.cvars.upcoming(options.ROSTER.name))
    value = ", ".join(names) if takes_turns(ui) else "One at each seat"
    help = "List the people who will take turns at seats 1 and 2."
    row = Button("People", lambda: ui.push(RosterMenu(ui, page.seat, names)), value, help=help)
    row.enabled = len(ui.seating.seated()) >= 2
    return [row]


class RosterMenu(Page):
    """Names the people who take turns in winner stays on. It sets `g_roster` when it closes."""

    title = "People"
    width = 620

    def __init__(self, ui: Interface, seat: int, names: list[str]) -> None:
        super().__init__(ui, seat)
        self._names = names

    def rows(self) -> list[Row]:
        room = len(self._names) < options.MAX_ROSTER
        how = "Select a name to remove it."
        people = (
            Button(f"{place}.  {name}", partial(self._names.remove, name), help=how)
            for place, name in enumerate(self._names, 1)
        )
        help = f"Up to {options.MAX_ROSTER} people share the controls of seats 1 and 2."
        return [
            Button("Add a person", self._ask, help=help, enabled=room),
            *people,
            Button("Done", self.close, help=help),
        ]

    def closed(self) -> None:
        roster = ",".join(self._names) if len(self._names) >= 2 else ""
        self.ui.set_for_match(options.ROSTER.name, roster)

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
