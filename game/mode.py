"""The base class of all modes. By itself it is deathmatch, with or without teams."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from engine.api import MAX_CLIENTS, ZERO, Level, Table, Vec, encode_info
from game.match import Attack, Avatar, GameEntity, Hooks, Match, Player
from game.shared import configstrings as cs
from game.shared.configstrings import Score, Standing
from game.shared.teams import SIDES, Team
from game.shared.weapons import Weapon


class Duty(StrEnum):
    """What a bot has been ordered to do: the words that the command `order` takes."""

    ATTACK = "attack"
    DEFEND = "defend"
    ESCORT = "escort"
    ROAM = "roam"  # whatever the bot thinks best


class Mission(NamedTuple):
    """Where a mode, or an order, needs a bot to be just now."""

    place: Vec
    radius: float = 0  # it patrols this many units from the place; with 0 it goes right to it
    urgent: bool = False  # it keeps going while it fights
    detour: float = 0.35  # how far it may stray for an item, as a share of the item's worth


class Danger(NamedTuple):
    """Where a bot should not be: within `radius` of a point, or of the line from it to `end`."""

    source: GameEntity
    since: int  # a tick. A bot takes time to notice each danger, and a poor one may not
    origin: Vec
    radius: float
    end: Vec | None = None
    velocity: Vec = ZERO  # of a shot, which a bot may dash into


class Lead(NamedTuple):
    """The player or the team that is ahead."""

    name: str
    score: int
    players: Sequence[Player]


def _no_score(team: object) -> str:
    return f"only the red and the blue team have a score, and not {team}"


class Mode(Hooks):
    """Decides the teams, what scores, and who wins. A subclass overrides what it does otherwise."""

    max_players = MAX_CLIENTS  # bots fill no more places than this

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.scores: dict[Team, int] = Table(_no_score, dict.fromkeys(SIDES, 0))  # the teams'
        self._lead: Lead | None = None  # kept until a score changes, as it is asked for each tick
        self._lead_found_for: tuple[int, ...] = ()
        if match.gametype.teams:
            self.award_team(Team.RED, 0)  # to publish "0 0"

    # What a subclass may override, besides the hooks:

    @classmethod
    def check(cls, level: Level) -> None:
        """A classmethod, as there is no match yet. Raise MapError for a map that will not do."""

    def team_for(self, player: Player, wish: str) -> Team:
        """The team to put a player on who asks for the team `wish`. An empty wish means any.

        Then it picks the smaller team; if they are level, the one with fewer people, or losing.
        """
        teams = self.match.gametype.teams
        if wish == Team.SPECTATOR or (teams and wish in SIDES):
            return Team(wish)

        def strength(team: Team) -> tuple[int, int, int]:
            others = [each for each in self.match.players.on(team) if each is not player]
            return len(others), sum(not each.is_bot for each in others), self.scores[team]

        return min(SIDES, key=strength) if teams else Team.FREE

    def may_spawn(self, player: Player) -> bool:
        """While this is False, a dead player watches a living one. It must change nothing."""
        return True

    def killed(self, victim: Player, attack: Attack) -> None:
        """By default a frag scores, for the player and for their team."""
        player, points = self.frag_points(victim, attack)
        self.award(player, points)
        self.award_team(player.team, points)

    def lead(self) -> Lead | None:
        """Who is ahead; None in a tie."""
        scores = self.match.players.changes, *self.scores.values()
        if scores != self._lead_found_for:
            self._lead_found_for = scores
            self._lead = self._find_lead()
        return self._lead

    def _find_lead(self) -> Lead | None:
        players = self.match.players
        if self.match.gametype.teams:
            sides = [Lead(team.title(), self.scores[team], players.on(team)) for team in SIDES]
        else:
            sides = [Lead(each.label, each.score.points, [each]) for each in players.playing()]
        sides.sort(key=lambda each: -each.score)
        tied = len(sides) > 1 and sides[0].score == sides[1].score
        return sides[0] if sides and not tied else None

    def check_limits(self) -> None:
        """Called each tick of play. Whoever leads wins, at the score limit or when time is up."""
        limit, time_is_up = self.limit, self.match.time_is_up
        lead = self.lead() if time_is_up or limit else None
        if lead and (time_is_up or limit <= lead.score):
            self.won(lead)

    def won(self, lead: Lead) -> None:
        """Called when someone has won. By default the match ends."""
        self.finish(f"{lead.name} wins", lead.players)

    def mission(self, avatar: Avatar, duty: Duty) -> Mission | None:
        """Where a bot should be; with None it hunts and fetches items. Asked ten times a second."""
        return None

    def dangers(self) -> Iterable[Danger]:
        """What bots should keep out of, besides players' shots. Asked ten times a second."""
        return ()

    def weapon_for(self, avatar: Avatar, distance: float) -> Weapon | None:
        """What a bot should hold against an enemy this far away; None leaves that to the bot."""
        return None

    # What a subclass calls:

    @property
    def limit(self) -> int:
        """The score that wins; 0 is no limit."""
        limits = self.match.gametype.limits
        return self.match.cvars[limits[0].cvar].integer if limits else 0

    def frag_points(self, victim: Player, attack: Attack) -> tuple[Player, int]:
        """Whom a death counts for: 1 for a frag, and -1 for a suicide, an accident or an ally."""
        killer = attack.attacker or victim
        return killer, 1 if killer.is_enemy(victim) else -1

    def award(self, player: Player, points: int, frags: int = 0, captures: int = 0) -> None:
        """Add to a player's score, unless play does not count. Frags of players count anyway."""
        if self.match.scoring:
            self.match.players.award(player, Score(points, frags, 0, captures))

    def award_team(self, team: Team, points: int) -> None:
        """As `award`, for the red or the blue team. For any other it does nothing."""
        if team in SIDES:
            self.scores[team] += points if self.match.scoring else 0
            text = " ".join(map(str, self.scores.values()))
            self.match.host.set_configstring(cs.CS_TEAM_SCORES, text)

    def clear_scores(self) -> None:
        """Put every player's score back to nothing."""
        for player in self.match.players:
            self.match.players.set_score(player, Score())

    def show_figures(self, **figures: int) -> None:
        """Show numbers, such as `wave=3`, under the HUD's clock and on the results screen."""
        info = {name: str(value) for name, value in figures.items()}
        self.match.host.set_configstring(cs.CS_FIGURES, encode_info(info))

    def show_standings(self, standings: Iterable[Standing]) -> None:
        """Show a queue, with wins and losses, in the HUD. The results screen ranks by it."""
        self.match.host.set_configstring(cs.CS_STANDINGS, cs.write_standings(standings))

    def next_round(self, seconds: float) -> None:
        """Stop the scoring. After this long, everything is reset and everybody respawns."""
        self.match.referee.warm_up(seconds)

    def finish(self, result: str, winners: Iterable[Player] = ()) -> None:
        """End the match. `result` is the heading of the results screen.

        A side's win is not shared by one who has deserted to it, or has mostly been away from it.
        """
        self.match.referee.finish(result, [each.slot for each in winners if each.shares_win])
