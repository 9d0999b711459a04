"""Free for all, and team deathmatch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.modes.mode import Lead, Mode
from game.player import Player
from game.registry import GameRegistry
from game.shared.configstrings import CS_TEAM_SCORES
from game.shared.modes import TEAM_DEATHMATCH
from game.shared.teams import SIDES, Team

if TYPE_CHECKING:
    from game.match import Match


class TeamMode(Mode):
    """Red against blue."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.scores = dict.fromkeys(SIDES, 0)
        self.add_score(Team.RED, 0)

    def team_for(self, player: Player, wish: str) -> Team:
        """With no wish: the smaller team, then the one with fewer people, then the losing one."""
        if wish in (*SIDES, Team.SPECTATOR):
            return Team(wish)

        def strength(team: Team) -> tuple[int, int, int]:
            others = [each for each in self.match.players.on(team) if each is not player]
            return len(others), sum(not each.client.bot for each in others), self.scores[team]

        return min(SIDES, key=strength)

    def add_score(self, team: Team, change: int) -> None:
        self.scores[team] += change
        self.match.host.set_configstring(CS_TEAM_SCORES, " ".join(map(str, self.scores.values())))

    def lead(self) -> Lead | None:
        team = max(SIDES, key=self.scores.__getitem__)
        tied = self.scores[team] == self.scores[team.opponent]
        return None if tied else Lead(team.title(), self.scores[team])


class TeamDeathmatch(TeamMode):
    gametype = TEAM_DEATHMATCH

    def frag(self, player: Player, change: int) -> None:
        super().frag(player, change)
        if player.team in SIDES:
            self.add_score(player.team, change)


def register(registry: GameRegistry) -> None:
    registry.mode(Mode)
    registry.mode(TeamDeathmatch)
