"""Coming into play, dying, and changing sides."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.api import ticks
from game.avatar import Avatar
from game.player import Player
from game.props import Corpse
from game.shared.messages import CueKind
from game.shared.teams import Team
from game.spawns import choose_spawn
from game.spectator import Spectator
from game.targets import Attack

if TYPE_CHECKING:
    from game.match import Match

RESPAWN_DELAY = ticks(2)


class Lives:
    def __init__(self, match: Match) -> None:
        self._match = match

    def think(self) -> None:
        for player in self._match.players:
            if 0 < player.respawns <= self._match.tick:
                self.enter(player)

    def enter(self, player: Player) -> None:
        """Give a player a new body, or a spectator a camera."""
        match = self._match
        self.withdraw(player)
        if not player.playing:
            player.spectator = Spectator(match, player, player.origin)
            player.spectator.spawn()
        elif origin := choose_spawn(match, player):
            player.origin, player.killer = origin, ""
            player.avatar = Avatar(match, player, origin)
            player.avatar.spawn()
            player.avatar.cue(CueKind.SPAWN)
        else:
            player.respawns = match.tick + RESPAWN_DELAY

    def withdraw(self, player: Player) -> None:
        """Take a player out of the arena, with no death."""
        if player.avatar:
            self._match.mode.lost_avatar(player.avatar)
        if body := player.avatar or player.spectator:
            body.destroy()
        player.avatar = player.spectator = player.following = None
        player.respawns = 0

    def kill(self, player: Player, attack: Attack) -> None:
        match, avatar, killer = self._match, player.avatar, attack.attacker
        assert avatar
        avatar.cue(CueKind.DEATH)
        Corpse(match, avatar).spawn()
        self.withdraw(player)
        player.respawns = match.tick + RESPAWN_DELAY
        player.killer = killer.name if killer and killer is not player else ""
        by = str(killer.slot) if killer and killer in match.players else ""
        match.host.send_command(None, "obituary", str(player.slot), by, attack.cause)
        if match.referee.scoring:
            match.mode.killed(player, killer)

    def change_team(self, player: Player, team: Team) -> None:
        self.withdraw(player)
        player.team = team
        self._match.players.publish(player)
        if player.begun:
            self.enter(player)
