"""The menu that chooses a cup's rules. After the lobby, it starts by itself if left alone."""

import math
from itertools import islice
from random import Random

from engine.api import Canvas, KeyPress, Level, Rect, fits_one_screen, theme
from game.shared.catalogue import Gametype, Mutator
from game.shared.map_preview import draw_map
from game.shared.modes import FREE_FOR_ALL, WINNER_STAYS_ON
from game.shared.modes.options import HANDICAP
from ui import keys
from ui.couch.cup import Cup, CupRules, start_round
from ui.couch.evening import Evening
from ui.cvar_rows import CvarRows
from ui.cvars import CUP_GOAL, CUP_MAPS, CUP_MODE, CUP_MUTATOR
from ui.interface import Interface
from ui.match_rules import playable_maps
from ui.page import Page
from ui.rows import Button, Row

START_DELAY = 4.0  # seconds
GOALS = (1, 2, 3, 4, 5, 7, 10)
USUAL_GOAL, DUEL_GOAL = 4, 5  # rounds: two players each win more often, and so need more
FULL_ROUND = 4  # players: someone who is alone is offered bots for the other places
MAX_BOTS = 5
MIXED = "mixed"
PICTURES = (2, 3)  # the columns and rows of maps that are shown


def start_cup(ui: Interface, rules: CupRules) -> None:
    cup = ui.overlay(Evening).cup = Cup(rules, ui.catalogue, Random(ui.seconds))
    start_round(ui.host, ui.seating, cup)


class CupSetupMenu(Page):
    title = "The cup"
    width, space_beside = 620, 380
    min_size = (1020, 640)

    def __init__(self, ui: Interface, seat: int) -> None:
        super().__init__(ui, seat)
        # A handicap does nothing until each player's strength is set.
        self._mutators = [each for each in ui.catalogue.mutators.values() if each is not HANDICAP]
        self._cvars = CvarRows(ui)
        self._seats = len(ui.seating.seated())
        maps = playable_maps(self.host, FREE_FOR_ALL)
        small = {name: each for name, each in maps.items() if fits_one_screen(each)}
        self._map_sets = {"small": small or maps, "all": maps}  # by the value of `ui_cupMaps`
        self._mode_sets = {key: self._modes_for(each) for key, each in self._map_sets.items()}
        self._bots = FULL_ROUND - 1 if self._seats < 2 else 0
        if cup := ui.overlay(Evening).cup:
            self._bots = max(self._bots, cup.rules.players - self._seats)
        self._starts_in = math.inf if ui.seating.in_match else START_DELAY

    def subtitle(self) -> str:
        if self._starts_in < math.inf:
            return f"^3Starting in {math.ceil(self._starts_in)}"
        return "1 player" if self._seats == 1 else f"{self._seats} players"

    def rows(self) -> list[Row]:
        cvars = self._cvars
        goals = {"0": f"Automatic: {self._usual_goal}"}
        goals |= {str(each): f"{each} round{'s' * (each > 1)}" for each in GOALS}
        modes = {str(each.number): each.title for each in self._possible_modes()} | {MIXED: "Mixed"}
        maps = {"small": "Small arenas", "all": "All"}
        mutators = {"": "None", MIXED: "Mixed"}
        mutators |= {each.name: each.title for each in self._mutators}
        return [
            Button("Start the cup", self._start, help="Short rounds, each on another map."),
            self.link("Single match", "match", "Choose one map and mode, and play it for longer."),
            cvars.choice("First to", CUP_GOAL.name, goals, "The rounds that win the cup."),
            cvars.choice("Mode", CUP_MODE.name, modes, "Mixed: another mode in each round."),
            cvars.choice("Maps", CUP_MAPS.name, maps, "Small arenas fit one shared screen."),
            cvars.choice("Mutators", CUP_MUTATOR.name, mutators, "Mixed: last place picks one."),
            *cvars.bots(self._bots, MAX_BOTS, self._choose_bots, "They make room for people."),
            cvars.screen(),
        ]

    def key(self, press: KeyPress) -> None:
        if not press.down or press.repeat:
            super().key(press)
            return
        self._starts_in = math.inf
        seating = self.ui.seating
        unseated = press.pad and not (seating.in_match or seating.seat_of_pad(press.pad))
        if unseated and press.key in keys.PAD_JOIN:
            self.close()
            if self.ui.stack:
                self.ui.stack[-1].key(press)  # back in the lobby, it takes a seat
        elif press.key in keys.PAD_JOIN and press.key != "PAD0_A":
            self._start()
        else:
            super().key(press)

    def think(self, seconds: float) -> None:
        if self.row_list.focus:  # the mouse has moved it
            self._starts_in = math.inf
        self._starts_in -= seconds
        if self._starts_in <= 0:
            self._start()

    def draw_beside(self, canvas: Canvas, rect: Rect) -> None:
        canvas.fill(rect, theme.INK, 0.7)
        columns, rows = PICTURES
        width, height = rect.width / columns, rect.height / rows
        for index, level in enumerate(islice(self._maps().values(), columns * rows)):
            x, y = rect.x + index % columns * width, rect.y + index // columns * height
            draw_map(canvas, level, Rect(x, y, width, height - 22).inset(5))
            at = (x + width / 2, y + height - 18)
            style = theme.centred(theme.SMALL)
            theme.fit(canvas, level.title or level.name, at, style, width - 10)

    @property
    def _usual_goal(self) -> int:
        return DUEL_GOAL if self._seats + self._bots == 2 else USUAL_GOAL

    def _maps(self) -> dict[str, Level]:
        return self._map_sets[self._cvars.read(CUP_MAPS.name)]

    def _possible_modes(self) -> list[Gametype]:
        return self._mode_sets[self._cvars.read(CUP_MAPS.name)]

    def _modes_for(self, maps: dict[str, Level]) -> list[Gametype]:
        """Those in which everybody plays at once against the others, and that have a map."""
        modes = self.ui.catalogue.gametypes.values()
        rivals = (each for each in modes if not each.coop and each is not WINNER_STAYS_ON)
        return [each for each in rivals if any(map(each.suits, maps.values()))]

    def _choose_bots(self, count: int) -> None:
        self._bots = count

    def _start(self) -> None:
        self._starts_in = math.inf
        start_cup(self.ui, self.rules())

    def rules(self) -> CupRules:
        read = self._cvars.read
        modes = self._possible_modes()
        players = self._seats + self._bots
        if read(CUP_MODE.name) == MIXED:
            modes = [each for each in modes if not (each.teams and players % 2)]
        else:
            modes = [each for each in modes if str(each.number) == read(CUP_MODE.name)] or modes[:1]
        chosen = read(CUP_MUTATOR.name)
        named: list[Mutator | None] = [each for each in self._mutators if each.name == chosen]
        mutators = [None, *self._mutators] if chosen == MIXED else named or [None]
        goal = int(self.host.cvars.number(CUP_GOAL.name)) or self._usual_goal
        return CupRules(goal, players, modes, self._maps(), mutators)
