"""What a kind of match decides. These defaults are the rules of free for all."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar, NamedTuple

from engine.api import Level
from game.player import Player
from game.shared.configstrings import Score
from game.shared.modes import FREE_FOR_ALL, Gametype
from game.shared.teams import Team

if TYPE_CHECKING:
    from game.avatar import Avatar
    from game.match import Match


class Lead(NamedTuple):
    name: str
    score: int
    player: Player | None = None  # unless it is a team's


class Mode:
    gametype: ClassVar[Gametype] = FREE_FOR_ALL

    def __init__(self, match: Match) -> None:
        self.match = match

    @classmethod
    def check(cls, level: Level) -> None:
        """Raise MapError if the map lacks what this mode needs."""

    @property
    def limit(self) -> int:
        return int(self.match.cvars.number(self.gametype.limit))

    def team_for(self, player: Player, wish: str) -> Team:
        """The team for a player who asks for this one, or with "" for any."""
        return Team.SPECTATOR if wish == Team.SPECTATOR else Team.FREE

    def killed(self, victim: Player, killer: Player | None) -> None:
        players = self.match.players
        players.award(victim, Score(deaths=1))
        if killer and killer is not victim and not killer.is_ally(victim):
            self.frag(killer, 1)
        else:
            self.frag(killer or victim, -1)

    def frag(self, player: Player, change: int) -> None:
        self.match.players.award(player, Score(points=change, frags=max(0, change)))

    def lead(self) -> Lead | None:
        """Who is ahead; None in a tie."""
        ranked = sorted(self.match.players.playing(), key=lambda each: -each.score.points)
        if not ranked or (len(ranked) > 1 and ranked[0].score.points == ranked[1].score.points):
            return None
        return Lead(ranked[0].label, ranked[0].score.points, ranked[0])

    def won(self, lead: Lead) -> None:
        self.match.referee.finish(f"{lead.name} wins")

    def lost_avatar(self, avatar: Avatar) -> None:
        """It is dying, or its player is leaving or changing team."""

    def think(self) -> None:
        """One tick."""
