"""Capture the flag."""

from functools import partial

from engine.api import Level, MapError, MapObject
from game.mod import Attack, Avatar, Duty, Flag, GameRegistry, Match, Mission, Mode, Player, Team
from game.modes.flag_tactics import FlagTactics
from game.shared.modes import CAPTURE_THE_FLAG

CAPTURE_POINTS, RETURN_POINTS = 5, 1
_COLOURED = {Team.RED: "^1red^7", Team.BLUE: "^4blue^7"}


class CaptureTheFlag(Mode):
    """A team scores by bringing the other's flag to its own, while its own is at its base."""

    def __init__(self, match: Match) -> None:
        super().__init__(match)
        level = match.world.level
        self.flags = {team: Flag(match, team, _bases(level, team)[0].origin) for team in _COLOURED}
        for flag in self.flags.values():
            flag.spawn()
        self._tactics: dict[Avatar, FlagTactics] = {}

    @classmethod
    def check(cls, level: Level) -> None:
        for team in _COLOURED:
            bases = _bases(level, team)
            if len(bases) > 1:
                raise MapError(f"{level.path.name}: {bases[1]} is a second {team} flag")
            if not bases:
                raise MapError(
                    f"{level.path.name}: there is no {team} flag, which capture the flag needs; "
                    "add one, or choose another g_gametype"
                )

    def think(self) -> None:
        for flag in self.flags.values():
            if avatar := flag.toucher(partial(self._touch_counts, flag)):
                self._touch(flag, avatar)
            elif 0 < flag.return_tick <= self.match.tick:
                flag.reset()
                self._announce("returned", flag, f"The {_COLOURED[flag.team]} flag has returned")

    def killed(self, victim: Player, attack: Attack) -> None:
        """A frag counts for the player, and not for their team."""
        self.award(*self.frag_points(victim, attack))

    def despawning(self, avatar: Avatar) -> None:
        self._tactics.pop(avatar, None)
        if flag := self._carried_by(avatar):
            flag.drop()
            self._announce_by(avatar.player, "dropped", flag)

    def mission(self, avatar: Avatar, duty: Duty) -> Mission | None:
        if avatar not in self._tactics:
            self._tactics[avatar] = FlagTactics(avatar, self.flags)
        return self._tactics[avatar].mission(duty)

    def _carried_by(self, avatar: Avatar) -> Flag | None:
        return next((flag for flag in self.flags.values() if flag.carrier is avatar), None)

    def _touch_counts(self, flag: Flag, avatar: Avatar) -> bool:
        """Whether a touch by this player would take the flag, return it or make a capture."""
        if avatar.player.team is not flag.team:
            return self.match.scoring
        return flag.dropped or self._carried_by(avatar) is not None

    def _touch(self, flag: Flag, avatar: Avatar) -> None:
        player = avatar.player
        if player.team is not flag.team:
            flag.take(avatar)
            self._announce_by(player, "took", flag)
        elif flag.dropped:
            flag.reset()
            self.award(player, RETURN_POINTS)
            self._announce_by(player, "returned", flag)
        else:
            prize = self.flags[flag.team.opponent]
            prize.reset()
            self.award(player, CAPTURE_POINTS, captures=1)
            self.award_team(flag.team, 1)
            self._announce_by(player, "captured", prize)

    def _announce_by(self, player: Player, action: str, flag: Flag) -> None:
        self._announce(action, flag, f"{player.label} {action} the {_COLOURED[flag.team]} flag")

    def _announce(self, action: str, flag: Flag, text: str) -> None:
        """Tell clients: `cp` gives the text, and `flag` the fanfare."""
        self.match.centre_print(None, text)
        self.match.host.send_command(None, "flag", action, flag.team)
        self.match.log(text)


def _bases(level: Level, team: Team) -> list[MapObject]:
    flags = level.find("flag")
    return [each for each in flags if each.properties.get("team", "").strip().lower() == team]


def register(registry: GameRegistry) -> None:
    registry.mode(CAPTURE_THE_FLAG, CaptureTheFlag)
