"""Winner stays on: duel after duel, and the loser goes to the back of the queue.

If `g_roster` names some people, they take turns at the controls of two players, who are renamed
for each duel. Otherwise each connected player is in the queue, and spectates until their turn.
The standings last as long as the map.
"""

from dataclasses import dataclass

from engine.api import closed
from game.match import Match, Player
from game.modes.mode import Lead, Mode
from game.registry import GameRegistry
from game.settings import ROSTER
from game.shared.configstrings import CS_STANDINGS, Score, Standing, write_standings
from game.shared.modes import WINNER_STAYS_ON
from game.shared.names import read_roster
from game.shared.teams import Team
from game.spawning import change_team

HANDOVER_TIME = 6  # seconds between duels, to pass the controls


@dataclass(eq=False)
class Contender:
    """One person in the queue."""

    name: str  # from `g_roster`; empty without one, when the player's own is used
    player: Player | None = None  # with `g_roster`, None while they wait
    wins: int = 0
    losses: int = 0

    @property
    def standing(self) -> Standing:
        return Standing(self.player.name if self.player else self.name, self.wins, self.losses)


class WinnerStaysOn(Mode):
    """The first two in the queue are the ones who duel."""

    gametype = WINNER_STAYS_ON

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._queue = [Contender(name) for name in read_roster(match.cvars[ROSTER].string)]
        self._has_roster = bool(self._queue)

    def team_for(self, player: Player, wish: str) -> Team:
        others = [each for each in self.match.players.playing() if each is not player]
        return Team.SPECTATOR if len(others) >= 2 else super().team_for(player, wish)

    def think(self) -> None:
        if self._has_roster:
            self._hand_out_controls()
        else:
            self._call_up_players()
        standings = write_standings([each.standing for each in self._queue])
        self.match.host.set_configstring(CS_STANDINGS, standings)

    def lead(self) -> Lead | None:
        return super().lead() if len(self.match.players.playing()) == 2 else None

    def won(self, lead: Lead) -> None:
        match = self.match
        winner, loser = sorted(self._queue[:2], key=lambda each: each.player is not lead.player)
        winner.wins += 1
        loser.losses += 1
        self._queue = [winner, *self._queue[2:], loser]
        beaten = closed(loser.standing.name)
        if self._has_roster:
            loser.player = None
        elif loser.player and len(self._queue) > 2:
            change_team(match, loser.player, Team.SPECTATOR)
        self.think()
        self._new_duel()
        next_up = closed(self._queue[1].standing.name)
        call = f"{next_up}, take {beaten}'s controls" if self._has_roster else f"{next_up} is next"
        match.centre_print(
            None, f"{lead.name} stays on\n{'Go again!' if next_up == beaten else call}"
        )
        match.announce(f"{lead.name} beat {beaten}")

    def _new_duel(self) -> None:
        for player in self.match.players:
            self.match.players.set_score(player, Score())
        self.match.referee.warm_up(HANDOVER_TIME)

    def _hand_out_controls(self) -> None:
        """With `g_roster`: give each of the two duellists a player, and rename it after them."""
        playing, duellists = self.match.players.playing(), self._queue[:2]
        for contender in duellists:
            if contender.player and contender.player not in playing:
                contender.player.name_override, contender.player = "", None
        idle = [each for each in playing if all(each is not it.player for it in duellists)]
        waiting = [each for each in duellists if not each.player]
        for contender, player in zip(waiting, idle, strict=False):
            contender.player, player.name_override = player, contender.name
            self.match.players.publish(player)

    def _call_up_players(self) -> None:
        """Without `g_roster`: queue all who want to play, and bring the first two into play."""
        willing = [
            each for each in self.match.players if each.client.session["team"] != Team.SPECTATOR
        ]
        self._queue = [each for each in self._queue if each.player in willing]
        known = [each.player for each in self._queue]
        self._queue += [Contender("", each) for each in willing if each not in known]
        self._queue.sort(key=lambda each: not (each.player and each.player.playing))
        for contender in self._queue[:2]:
            if contender.player and not contender.player.playing:
                change_team(self.match, contender.player, Team.FREE)
                self._new_duel()


def register(registry: GameRegistry) -> None:
    registry.mode(WinnerStaysOn)
