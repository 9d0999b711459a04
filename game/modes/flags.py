"""Capture the flag."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from engine.api import Level, MapError, MapObject, UserError
from game.avatar import Avatar
from game.items import toucher
from game.modes.deathmatch import TeamMode
from game.modes.flag import Flag
from game.player import Player
from game.registry import GameRegistry
from game.shared.configstrings import CS_FLAG_STATUS, FlagStatus, Score
from game.shared.messages import FLAG
from game.shared.modes import CAPTURE_THE_FLAG
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.teams import SIDES, Team
from game.spawns import team_of

if TYPE_CHECKING:
    from game.match import Match

CAPTURE_POINTS, RETURN_POINTS = 5, 1
_COLOURED = {Team.RED: "^1red^7", Team.BLUE: "^4blue^7"}


class CaptureTheFlag(TeamMode):
    gametype = CAPTURE_THE_FLAG

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        homes = {team_of(placed): placed.origin for placed in match.world.level.find("flag")}
        self.flags = {team: Flag(match, team, homes[team]) for team in SIDES}
        for flag in self.flags.values():
            flag.spawn()
        self._publish()

    @classmethod
    def check(cls, level: Level) -> None:
        for team in SIDES:
            flags = [placed for placed in level.find("flag") if team_of(placed) is team]
            if len(flags) > 1:
                raise MapError(f"{level.path.name}: {flags[1]} is a second {team} flag")
            if not flags:
                raise MapError(
                    f"{level.path.name}: there is no {team} flag, which capture the flag needs; "
                    "add one, or set g_gametype to 0, 1 or 3"
                )

    def carried_by(self, avatar: Avatar) -> Flag | None:
        return next((flag for flag in self.flags.values() if flag.carrier is avatar), None)

    def think(self) -> None:
        for flag in self.flags.values():
            wants = partial(self._has_business_with, flag)
            if not flag.carrier and (avatar := toucher(self.match, flag.origin, wants)):
                self._touch(flag, avatar)
            elif 0 < flag.returns <= self.match.tick:
                flag.reset()
                self._tell("returned", flag, f"The {_COLOURED[flag.team]} flag has returned")
        self._publish()

    def lost_avatar(self, avatar: Avatar) -> None:
        if flag := self.carried_by(avatar):
            flag.drop()
            self._tell_of(avatar.player, "dropped", flag)

    def _has_business_with(self, flag: Flag, avatar: Avatar) -> bool:
        if avatar.player.team is not flag.team:
            return self.match.referee.scoring
        return flag.status is FlagStatus.DROPPED or self.carried_by(avatar) is not None

    def _touch(self, flag: Flag, avatar: Avatar) -> None:
        player, players = avatar.player, self.match.players
        if player.team is not flag.team:
            flag.take(avatar)
            self._tell_of(player, "took", flag)
        elif flag.status is FlagStatus.DROPPED:
            flag.reset()
            players.award(player, Score(points=RETURN_POINTS))
            self._tell_of(player, "returned", flag)
        else:
            prize = self.flags[flag.team.opponent]
            prize.reset()
            players.award(player, Score(points=CAPTURE_POINTS, captures=1))
            self.add_score(flag.team, 1)
            self._tell_of(player, "captured", prize)

    def _tell_of(self, player: Player, deed: str, flag: Flag) -> None:
        self._tell(deed, flag, f"{player.label} {deed} the {_COLOURED[flag.team]} flag")

    def _tell(self, deed: str, flag: Flag, text: str) -> None:
        """The icons follow the configstring, the words `cp`, and the fanfare `flag`."""
        self._publish()
        self.match.centre_print(None, text)
        self.match.host.send_command(None, "flag", deed, flag.team)
        self.match.log(text)

    def _publish(self) -> None:
        digits = "".join([str(flag.status.value) for flag in self.flags.values()])
        self.match.host.set_configstring(CS_FLAG_STATUS, digits)


def _check_flag(placed: MapObject) -> None:
    if team_of(placed) not in SIDES:
        raise UserError("needs the property team, red or blue")


def register(registry: GameRegistry) -> None:
    registry.entity_type(FLAG)
    registry.map_object("flag", lambda match, placed: None, PLAYER_RADIUS, _check_flag)
    registry.mode(CaptureTheFlag)
