"""A cup: short rounds on changing maps, until somebody has won enough of them.

The server knows nothing of it. Each round is an ordinary match, which the menus start.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import cycle, islice
from random import Random
from types import MappingProxyType
from typing import NamedTuple, TypeVar

from engine.api import Level, UiHost, UserError
from game.shared import configstrings as cs
from game.shared.catalogue import Catalogue, Gametype, Mutator
from game.shared.names import plain
from game.shared.teams import Team
from ui.cvars import SCREEN
from ui.match_rules import MatchRules, start_match
from ui.seating import Seating

T = TypeVar("T")

OFFERS = 3  # the variants that the next round is chosen from
# A cup's round is short. Each mode says what its limits are then.
ROUND_RULES = MappingProxyType({"g_countdown": "1.5", "g_quadDelay": "15", "timelimit": "1"})
MATCH_POINT_COUNTDOWN = "3"  # seconds: time to announce it
LATE_TIMELIMIT = "0.5"  # minutes, once a cup has taken twice the rounds that it had to


class Wins:
    """How often each person has won, by name, so it does not matter which seat they have."""

    def __init__(self) -> None:
        self._wins = Counter[str]()

    def __getitem__(self, name: str) -> int:
        return self._wins[plain(name)]

    @property
    def most(self) -> int:
        return max(self._wins.values(), default=0)

    def add(self, winners: Iterable[str]) -> None:
        self._wins.update(map(plain, winners))

    def rename(self, new_names: Mapping[str, str]) -> None:
        """Wins are not added to those that a new name has, or a change of name could win a cup."""
        moved = {plain(new): self._wins.pop(plain(old), 0) for old, new in new_names.items()}
        self._wins |= Counter(moved)


class CupRules(NamedTuple):
    """What the players chose."""

    goal: int  # the rounds that win it
    players: int  # bots fill each round up to this many
    modes: Sequence[Gametype]
    maps: Mapping[str, Level]
    mutators: Sequence[Mutator | None]  # None stands for a round without one


class Variant(NamedTuple):
    """What one round is played with."""

    map: str
    mode: Gametype
    mutator: Mutator | None


class Cup:
    """One cup's tally, and its rounds."""

    def __init__(self, rules: CupRules, catalogue: Catalogue, random: Random) -> None:
        self.rules = rules
        self._catalogue = catalogue
        self.random = random
        self.wins = Wins()
        self.rounds: list[Variant] = []  # the last is being played, or has just been
        # It opens as simply as its rules allow.
        self.rounds.append(self._variant(rules.modes[0], rules.mutators[:1], ()))

    @property
    def round(self) -> Variant:
        return self.rounds[-1]

    @property
    def is_won(self) -> bool:
        return self.wins.most >= self.rules.goal

    def ranking(self, strings: cs.Strings) -> list[cs.PlayerInfo]:
        """Those who are playing, with the most rounds first. The round's score settles a tie."""
        players = (each for each in cs.read_players(strings) if each.team is not Team.SPECTATOR)
        return sorted(players, key=lambda each: -self.wins[each.name])

    def has_match_point(self, name: str) -> bool:
        """Whether one more round would win them the cup. A cup of one round has no match point."""
        return not self.is_won and 0 < self.wins[name] == self.rules.goal - 1

    @property
    def is_at_match_point(self) -> bool:
        return 0 < self.wins.most == self.rules.goal - 1

    def offers(self) -> list[Variant]:
        """Different variants for the next round. What has waited longest comes up first."""
        modes = self.rules.modes
        if self.is_at_match_point:  # so that the cup is won alone
            modes = [each for each in modes if not each.teams] or modes
        modes = [each for each in modes if each is not self.round.mode] or modes
        offers: list[Variant] = []
        for mode in islice(cycle(self._freshest(modes, ())), OFFERS):
            offers.append(self._variant(mode, self.rules.mutators, offers))
        return list(dict.fromkeys(offers))

    def match_rules(self) -> MatchRules:
        """Those of the present round. Its bots stay from one round to the next."""
        map, mode, mutator = self.round
        cvars = ROUND_RULES | {limit.name: str(limit.short) for limit in mode.limits}
        if self.is_at_match_point:
            cvars["g_countdown"] = MATCH_POINT_COUNTDOWN
        if len(self.rounds) >= 2 * self.rules.goal:
            cvars["timelimit"] = LATE_TIMELIMIT
        return MatchRules(
            mode,
            map,
            mutator.name if mutator else "",
            cvars,
            min_players=self.rules.players,
            keeps_bots=len(self.rounds) > 1,
        )

    def _variant(
        self, mode: Gametype, mutators: Sequence[Mutator | None], offered: Sequence[Variant]
    ) -> Variant:
        maps = [name for name, level in self.rules.maps.items() if mode.suits(level)]
        allowed = [each for each in mutators if self._goes_with(each, mode)] or [None]
        return Variant(self._freshest(maps, offered)[0], mode, self._freshest(allowed, offered)[0])

    def _freshest(self, choices: Sequence[T], offered: Sequence[Variant]) -> list[T]:
        """Maps, modes or mutators, by how long ago each was played or put on offer."""
        used = enumerate((*self.rounds, *offered), 1)
        last_used: dict[object, int] = {part: when for when, variant in used for part in variant}
        shuffled = self.random.sample(choices, len(choices))
        return sorted(shuffled, key=lambda each: last_used.get(each, 0))

    def _goes_with(self, mutator: Mutator | None, mode: Gametype) -> bool:
        try:
            self._catalogue.check_mutators(mutator.name if mutator else "", mode)
        except UserError:
            return False
        return True


def start_round(host: UiHost, seating: Seating, cup: Cup) -> None:
    rules = cup.match_rules()
    cvars = {**rules.cvars, "cl_screen": host.cvars.read(SCREEN.name)}
    if rules.keeps_bots:
        cvars["sv_public"] = host.cvars.read("sv_public")  # the host may have let guests in
    sides = {seat: seating.side(seat) for seat in seating.seated()}
    if len(cup.rules.modes) > 1:  # in a mixed cup, the leader plays with whoever is last
        ranked = sorted(sides, key=lambda seat: -cup.wins[seating.name(seat)])
        sides = dict(zip(ranked, (Team.RED, Team.BLUE, Team.BLUE, Team.RED), strict=False))
    start_match(host, rules._replace(cvars=cvars, teams=sides if rules.mode.teams else {}))
