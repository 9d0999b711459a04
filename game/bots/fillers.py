"""The bots that `bot_minplayers` adds. They come and go so that people never lack a match."""

from game.bots.recruiting import is_filler, recruit, skill_of
from game.bots.settings import ENABLE, MIN_PLAYERS, SKILL
from game.match import Match, Player
from game.settings import ROSTER
from game.shared.modes import WINNER_STAYS_ON
from game.shared.teams import SIDES, Team
from game.teams import join

DUELLISTS = 2


class Fillers:
    def __init__(self, match: Match) -> None:
        self._match = match
        # With a roster nobody queues: there are two places, and they are for people first.
        self._two_places = match.mode.gametype is WINNER_STAYS_ON and match.cvars[ROSTER].string
        self._settled: object = None

    def think(self) -> None:
        if self._circumstances() == self._settled:
            return
        self._dismiss_unfit()
        while len(self._fillers()) > self._wanted():
            self.make_room()
            self._seat_the_waiting()
        for _ in range(self._wanted() - len(self._fillers())):
            recruit(self._match, self._match.cvars[SKILL].integer, filler=True)
        self._even_the_teams()
        self._settled = self._circumstances()

    def make_room(self) -> None:
        """Send away the filler that will be missed least, if there is one."""
        players = self._match.players

        def expendable(filler: Player) -> tuple[bool, int, int]:
            return not filler.playing, len(players.on(filler.team)), -filler.score.points

        if fillers := self._fillers():
            self._match.host.drop(max(reversed(fillers), key=expendable).slot, "making room")

    def _circumstances(self) -> object:
        cvars, players = self._match.cvars, self._match.players
        teams = [(each, each.team, each.client.session["team"]) for each in players]
        return cvars[ENABLE], cvars[MIN_PLAYERS], cvars[SKILL], teams

    def _fillers(self) -> list[Player]:
        return list(filter(is_filler, self._match.players))

    def _wanted(self) -> int:
        cvars = self._match.cvars
        others = [each for each in self._match.players if not is_filler(each)]
        places = cvars[MIN_PLAYERS].integer if cvars[ENABLE].integer else 0
        if self._two_places:
            places = min(places, DUELLISTS)
        slots = int(cvars.number("sv_maxclients"))
        return max(0, min(places - sum(map(_wants_to_play, others)), slots - len(others)))

    def _dismiss_unfit(self) -> None:
        cvars, host = self._match.cvars, self._match.host
        for player in self._match.players:
            if player.client.bot and not cvars[ENABLE].integer:
                host.drop(player.slot, "bots are off")
            elif is_filler(player) and skill_of(player) != cvars[SKILL].integer:
                host.drop(player.slot, "bot_skill changed")

    def _seat_the_waiting(self) -> None:
        if self._two_places:
            for player in self._match.players:
                if _wants_to_play(player) and not player.playing and not is_filler(player):
                    join(self._match, player, Team.FREE)

    def _even_the_teams(self) -> None:
        players = self._match.players
        smaller, larger = sorted(SIDES, key=lambda team: len(players.on(team)))
        surplus = (len(players.on(larger)) - len(players.on(smaller))) // 2
        movable = filter(is_filler, reversed(players.on(larger)))
        for filler in sorted(movable, key=lambda each: each.score.points)[:surplus]:
            join(self._match, filler, smaller)


def _wants_to_play(player: Player) -> bool:
    """True also of one who waits for a turn in winner stays on."""
    return player.client.session["team"] != Team.SPECTATOR
