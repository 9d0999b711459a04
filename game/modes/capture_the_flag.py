"""Capture the flag."""

from functools import partial

from engine.api import Level, MapError, MapObject, UserError, Vec, ticks
from game.items import nearest_toucher
from game.match import Attack, Avatar, Match, Player, Target
from game.modes.deathmatch import TeamMode
from game.registry import GameRegistry
from game.rigid import RigidBody
from game.shared.configstrings import CS_FLAG_STATUS, FlagStatus, Score
from game.shared.messages import FLAG, FlagUpdate
from game.shared.modes import CAPTURE_THE_FLAG
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.teams import SIDES, Team
from game.spawning import team_of

RETURN_TIME = ticks(30)
CARRIED_INTERVAL = 10  # ticks between updates; a client that sees the carrier draws it on them
CAPTURE_POINTS, RETURN_POINTS = 5, 1
_COLOURED = {Team.RED: "^1red^7", Team.BLUE: "^4blue^7"}


class Flag(Target):
    """A flag: at its base, carried by a player, or dropped, when a blast can throw it."""

    type = FLAG

    def __init__(self, match: Match, team: Team, home: Vec) -> None:
        super().__init__(match, match.move_world.standing_room(home))
        self.team, self.home = team, self.origin
        self.carrier: Avatar | None = None
        self.return_tick = 0  # when a dropped flag goes home; otherwise 0
        self._body: RigidBody | None = None  # only while it is dropped

    @property
    def status(self) -> FlagStatus:
        if self.carrier:
            return FlagStatus.TAKEN
        return FlagStatus.DROPPED if self._body else FlagStatus.AT_BASE

    def send(self, viewer: int | None) -> FlagUpdate:
        carrier = self.carrier.player.slot if self.carrier else None
        return FlagUpdate(self.team is Team.BLUE, self.origin, carrier)

    def think(self) -> None:
        if self.carrier and self.match.tick % CARRIED_INTERVAL == 0:
            self._put(self.carrier.origin)
        elif self._body and self._body.update_pose():
            self._put(self._body.pose[0])

    def hurt(self, attack: Attack, direction: Vec) -> None:
        if self._body:
            self._body.throw(attack, direction)

    def take(self, carrier: Avatar) -> None:
        self._release()
        self.carrier = carrier
        self._put(carrier.origin)

    def drop(self) -> None:
        """Leave it where its carrier is. It is as wide as a player, so it stays within reach."""
        assert self.carrier
        origin = self.match.move_world.standing_room(self.carrier.origin)
        self._body = RigidBody(self.match, origin, PLAYER_RADIUS, mass=2, square=False)
        self._body.push(self.carrier.state.velocity / 3)
        self.carrier, self.return_tick = None, self.match.tick + RETURN_TIME
        self._put(origin)

    def reset(self) -> None:
        self._release()
        self._put(self.home)

    def _release(self) -> None:
        if self._body:
            self._body.remove()
        self.carrier, self._body, self.return_tick = None, None, 0

    def _put(self, origin: Vec) -> None:
        self.origin = origin
        self.changed()


class CaptureTheFlag(TeamMode):
    """A team scores by bringing the other's flag to its own, while its own is at its base."""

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
            wants = partial(self._touch_counts, flag)
            if not flag.carrier and (avatar := nearest_toucher(self.match, flag.origin, wants)):
                self._touch(flag, avatar)
            elif 0 < flag.return_tick <= self.match.tick:
                flag.reset()
                self._announce("returned", flag, f"The {_COLOURED[flag.team]} flag has returned")
        self._publish()

    def removing_avatar(self, avatar: Avatar) -> None:
        if flag := self.carried_by(avatar):
            flag.drop()
            self._announce_by(avatar.player, "dropped", flag)

    def _touch_counts(self, flag: Flag, avatar: Avatar) -> bool:
        """Whether a touch by this player would take the flag, return it or make a capture."""
        if avatar.player.team is not flag.team:
            return self.match.referee.scoring
        return flag.status is FlagStatus.DROPPED or self.carried_by(avatar) is not None

    def _touch(self, flag: Flag, avatar: Avatar) -> None:
        player, players = avatar.player, self.match.players
        if player.team is not flag.team:
            flag.take(avatar)
            self._announce_by(player, "took", flag)
        elif flag.status is FlagStatus.DROPPED:
            flag.reset()
            players.award(player, Score(points=RETURN_POINTS))
            self._announce_by(player, "returned", flag)
        else:
            prize = self.flags[flag.team.opponent]
            prize.reset()
            players.award(player, Score(points=CAPTURE_POINTS, captures=1))
            self.add_score(flag.team, 1)
            self._announce_by(player, "captured", prize)

    def _announce_by(self, player: Player, action: str, flag: Flag) -> None:
        self._announce(action, flag, f"{player.label} {action} the {_COLOURED[flag.team]} flag")

    def _announce(self, action: str, flag: Flag, text: str) -> None:
        """Tell clients: a configstring sets the icons, `cp` the text, and `flag` the fanfare."""
        self._publish()
        self.match.centre_print(None, text)
        self.match.host.send_command(None, "flag", action, flag.team)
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
