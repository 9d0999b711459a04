"""Winner stays on: duel after duel, and the loser goes to the back of the queue.

The people in `g_roster` share the first two players' controls. With no roster, each connected
player has their own, and waits as a spectator. The standings last as long as the map.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.api import closed
from game.modes.mode import Lead, Mode
from game.player import Player
from game.registry import GameRegistry
from game.settings import ROSTER
from game.shared.configstrings import CS_STANDINGS, Score, Standing, write_standings
from game.shared.modes import WINNER_STAYS_ON
from game.shared.names import read_roster
from game.shared.teams import Team

if TYPE_CHECKING:
    from game.match import Match

HANDOVER = 6  # seconds between duels, to pass the controls


@dataclass(eq=False)
class Contender:
    name: str  # from the roster; else the player's own is used
    player: Player | None = None
    wins: int = 0
    losses: int = 0

    @property
    def standing(self) -> Standing:
        return Standing(self.player.name if self.player else self.name, self.wins, self.losses)


class WinnerStaysOn(Mode):
    gametype = WINNER_STAYS_ON

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        self._line = [Contender(name) for name in read_roster(match.cvars[ROSTER].string)]
        self._shared = bool(self._line)

    def team_for(self, player: Player, wish: str) -> Team:
        others = [each for each in self.match.players.playing() if each is not player]
        return Team.SPECTATOR if len(others) >= 2 else super().team_for(player, wish)

    def think(self) -> None:
        if self._shared:
            self._hand_out_controls()
        else:
            self._call_up_players()
        standings = write_standings([each.standing for each in self._line])
        self.match.host.set_configstring(CS_STANDINGS, standings)

    def lead(self) -> Lead | None:
        return super().lead() if len(self.match.players.playing()) == 2 else None

    def won(self, lead: Lead) -> None:
        match = self.match
        winner, loser = sorted(self._line[:2], key=lambda each: each.player is not lead.player)
        winner.wins += 1
        loser.losses += 1
        self._line = [winner, *self._line[2:], loser]
        beaten = closed(loser.standing.name)
        if self._shared:
            loser.player = None
        elif loser.player and len(self._line) > 2:
            match.lives.change_team(loser.player, Team.SPECTATOR)
        self.think()
        self._new_duel()
        next_up = closed(self._line[1].standing.name)
        call = f"{next_up}, take {beaten}'s controls" if self._shared else f"{next_up} is next"
        match.centre_print(
            None, f"{lead.name} stays on\n{'Go again!' if next_up == beaten else call}"
        )
        match.announce(f"{lead.name} beat {beaten}")

    def _new_duel(self) -> None:
        for player in self.match.players:
            self.match.players.set_score(player, Score())
        self.match.referee.warm_up(HANDOVER)

    def _hand_out_controls(self) -> None:
        playing, duellists = self.match.players.playing(), self._line[:2]
        for contender in duellists:
            if contender.player and contender.player not in playing:
                contender.player.stand_in, contender.player = "", None
        idle = [each for each in playing if all(each is not it.player for it in duellists)]
        waiting = [each for each in duellists if not each.player]
        for contender, player in zip(waiting, idle, strict=False):
            contender.player, player.stand_in = player, contender.name
            self.match.players.publish(player)

    def _call_up_players(self) -> None:
        willing = [
            each for each in self.match.players if each.client.session["team"] != Team.SPECTATOR
        ]
        self._line = [each for each in self._line if each.player in willing]
        known = [each.player for each in self._line]
        self._line += [Contender("", each) for each in willing if each not in known]
        self._line.sort(key=lambda each: not (each.player and each.player.playing))
        for contender in self._line[:2]:
            if contender.player and not contender.player.playing:
                self.match.lives.change_team(contender.player, Team.FREE)
                self._new_duel()


def register(registry: GameRegistry) -> None:
    registry.mode(WinnerStaysOn)
