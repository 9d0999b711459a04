"""`tournament`: each bot duels each of the others, and then the table is printed."""

from collections import deque
from dataclasses import dataclass
from itertools import combinations

from engine.api import Call, Cvar, CvarFlag, Kind, Override, UserError, command, mod_line, ticks
from game.bots.bot import BotRunner
from game.bots.joining import MIN_PLAYERS, add_bot
from game.bots.skills import SKILLS
from game.match import Match, Player
from game.registry import GameRegistry
from game.shared.modes import FREE_FOR_ALL
from game.shared.teams import Team

# fmt: off
DUEL_TIME = Cvar(
    "bot_duelTime", "120", CvarFlag.NONE, "bots", "Seconds that each duel of a tournament lasts.",
    (1, 3600))
# fmt: on
PAUSE = 1  # seconds between duels
WIN, DRAW = 3, 1  # points
YARDSTICK = "3"  # the skill that a lone bot is matched against
HEADING = "    bot                  points  won drawn lost  score  died"


@dataclass(eq=False)
class Entrant:
    """A mod's bot, or one of ours at some skill, and its record so far."""

    name: str
    skill: int
    won: int = 0
    drawn: int = 0
    lost: int = 0
    score: int = 0  # frags, less suicides
    died: int = 0

    @property
    def points(self) -> int:
        return WIN * self.won + DRAW * self.drawn

    def line(self, place: int) -> str:
        record = f"{self.points:6} {self.won:4} {self.drawn:5} {self.lost:4}"
        return f"{place:2}. {self.name:20} {record} {self.score:6} {self.died:5}"


class Tournament:
    """Only the two who duel are in the match, so there may be more entrants than slots."""

    def __init__(self, match: Match) -> None:
        self._match = match
        self.entrants: list[Entrant] = []  # none, unless a tournament is running
        self._waiting: deque[tuple[Entrant, Entrant]] = deque()
        self._duel: dict[Player, Entrant] = {}
        self._ticks_left = 0

    def start(self, entrants: list[Entrant]) -> None:
        match = self._match
        no_limits = {each.name: "0" for each in match.gametype.limits} | {"timelimit": "0"}
        match.cvars.override(Override.MATCH, no_limits | {MIN_PLAYERS.name: "0"})
        for player in match.players:
            if player.is_bot:
                match.host.drop(player.slot, "a tournament is starting")
        self.entrants = entrants
        self._waiting = deque(combinations(entrants, 2))
        self._duel = {}
        self._ticks_left = 0
        match.system(BotRunner).on_fault = self._forfeit

    def think(self) -> None:
        if not self.entrants:
            return
        for player in self._match.players.playing():
            if not player.is_bot:
                self._match.change_team(player, Team.SPECTATOR)
        self._ticks_left -= self._match.scoring
        if self._ticks_left <= 0:
            self._end_duel(loser=None)
            if self._waiting:
                self._next_duel()
            else:
                self._finish()

    def _next_duel(self) -> None:
        match = self._match
        for entrant in self._waiting.popleft():
            before = set(match.players)
            add_bot(match, entrant.skill, entrant.name)
            self._duel |= dict.fromkeys(set(match.players) - before, entrant)
        self._ticks_left = ticks(match.cvars[DUEL_TIME].value)
        match.referee.warm_up(PAUSE)

    def _forfeit(self, player: Player, error: Exception) -> None:
        fault = f"{type(error).__name__}: {error} ({mod_line(error)})"
        self._match.host.print(f"{player.name} forfeits: {fault}")
        self._end_duel(loser=player)

    def _end_duel(self, loser: Player | None) -> None:
        duel, self._duel, self._ticks_left = self._duel, {}, 0
        for player, entrant in duel.items():
            (other,) = (each for each in duel if each is not player)
            ours, theirs = ((each is not loser, each.score.points) for each in (player, other))
            entrant.won += ours > theirs
            entrant.drawn += ours == theirs
            entrant.lost += ours < theirs
            entrant.score += player.score.points
            entrant.died += player.score.deaths
        if duel:
            scores = (f"{entrant.name} {player.score.points}" for player, entrant in duel.items())
            self._match.announce(", ".join(scores))
        for player in (each for each in duel if each in self._match.players):
            self._match.host.drop(player.slot, "its duel is over")

    def _finish(self) -> None:
        ranked = sorted(self.entrants, key=lambda each: (-each.points, -each.score, each.died))
        lines = (each.line(place) for place, each in enumerate(ranked, 1))
        self._match.host.print("\n".join((HEADING, *lines)))
        self._match.centre_print(None, f"{ranked[0].name} wins the tournament")
        self._match.system(BotRunner).on_fault = None
        self.entrants = []


@command(
    "tournament [BOT...]",
    "Have bots duel in pairs, and print the table. Each is the name of a mod's bot, or one of our "
    "skills; with none, all the mods' play. A script waits for the end.",
    Kind.CONSOLE,
)
def tournament(match: Match, call: Call) -> None:
    bots, skills = match.registry.bots, {str(each): each for each in SKILLS}
    names = list(dict.fromkeys(each.lower() for each in call.args[1:] or bots))
    known = [*bots, *skills]
    if unknown := [each for each in names if each not in known]:
        raise UserError(f'there is no bot "{unknown[0][:40]}": there are {", ".join(known)}')
    if len(names) == 1 and names != [YARDSTICK]:
        names.append(YARDSTICK)
    if len(names) < 2:
        raise UserError("a tournament needs two bots: load a mod that has one, or name two skills")
    if match.gametype is not FREE_FOR_ALL or match.referee.over:
        raise UserError("a tournament needs a match of free for all: use g_gametype 0, then map")
    if match.cvars.number("sv_maxclients") - sum(not it.is_bot for it in match.players) < 2:
        raise UserError("a tournament needs two free slots: raise sv_maxclients")
    running = match.system(Tournament)
    running.start(
        [
            Entrant(f"Skill {each}", skills[each]) if each in skills else Entrant(each, max(SKILLS))
            for each in names
        ]
    )
    match.host.hold_script(lambda: not running.entrants)


def register(registry: GameRegistry) -> None:
    registry.cvar(DUEL_TIME)
    registry.command(tournament)
    registry.system(Tournament)
