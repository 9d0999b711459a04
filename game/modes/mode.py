"""The base of all modes, which is also the whole of free for all."""

from typing import ClassVar, NamedTuple

from engine.api import Level
from game.match import Avatar, Match, Player
from game.shared.configstrings import Score
from game.shared.modes import FREE_FOR_ALL, Gametype
from game.shared.teams import Team


class Lead(NamedTuple):
    """The player or the team that is ahead."""

    name: str
    score: int
    player: Player | None = None  # None for a team


class Mode:
    """Decides the teams, what scores, and who wins. A subclass overrides what it does otherwise."""

    gametype: ClassVar[Gametype] = FREE_FOR_ALL

    def __init__(self, match: Match) -> None:
        self.match = match

    @classmethod
    def check(cls, level: Level) -> None:
        """Raise MapError if the map lacks what this mode needs."""

    @property
    def limit(self) -> int:
        """The score that wins; 0 is no limit."""
        return int(self.match.cvars.number(self.gametype.limit))

    def team_for(self, player: Player, wish: str) -> Team:
        """The team to put a player on who asks for the team `wish`. An empty wish means any."""
        return Team.SPECTATOR if wish == Team.SPECTATOR else Team.FREE

    def killed(self, victim: Player, killer: Player | None) -> None:
        """Score a death. A suicide, an accident or killing a team-mate costs a point."""
        players = self.match.players
        players.award(victim, Score(deaths=1))
        if killer and killer is not victim and not killer.is_ally(victim):
            self.frag(killer, 1)
        else:
            self.frag(killer or victim, -1)

    def frag(self, player: Player, change: int) -> None:
        """Give a player a point for a kill, or with -1 take one away."""
        self.match.players.award(player, Score(points=change, frags=max(0, change)))

    def lead(self) -> Lead | None:
        """Who is ahead; None in a tie."""
        ranked = sorted(self.match.players.playing(), key=lambda each: -each.score.points)
        if not ranked or (len(ranked) > 1 and ranked[0].score.points == ranked[1].score.points):
            return None
        return Lead(ranked[0].label, ranked[0].score.points, ranked[0])

    def check_limits(self) -> None:
        """Called each tick of play. Whoever leads wins, at the score limit or when time is up."""
        referee, limit = self.match.referee, self.limit
        time_is_up = referee.time_is_up
        lead = self.lead() if time_is_up or limit else None
        if lead and (time_is_up or limit <= lead.score):
            self.won(lead)
        else:
            referee.play_on()

    def won(self, lead: Lead) -> None:
        """Called when someone has won. By default the match ends."""
        self.match.referee.finish(f"{lead.name} wins")

    def removing_avatar(self, avatar: Avatar) -> None:
        """Called just before an avatar is destroyed: its player died, left or changed team."""

    def think(self) -> None:
        """Called once a tick, after the entities have thought, except in the intermission."""
