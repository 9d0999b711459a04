"""Free for all, and team deathmatch."""

from game.match import Match, Player
from game.modes.mode import Lead, Mode
from game.registry import GameRegistry
from game.shared.configstrings import CS_TEAM_SCORES
from game.shared.modes import TEAM_DEATHMATCH
from game.shared.teams import SIDES, Team


class TeamMode(Mode):
    """The base of the modes in which red plays against blue, and the teams' scores decide."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self.scores = dict.fromkeys(SIDES, 0)
        self.add_score(Team.RED, 0)  # to publish "0 0"

    def team_for(self, player: Player, wish: str) -> Team:
        """With no wish, pick the smaller team; if level, the one with fewer people, or losing."""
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
