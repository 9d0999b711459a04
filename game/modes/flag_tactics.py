"""What a bot does in capture the flag. It always knows where the flags are, as players do."""

import math
from collections.abc import Mapping

from engine.api import Vec, ticks
from game.mod import Avatar, Duty, Flag, Mission, Team

PLAYERS_PER_DEFENDER = 3
GUARD_RADIUS, ESCORT_RADIUS = 190, 120  # units from its own flag, and from a team-mate who carries
STAND_OFF_TIME = ticks(12)  # a carrier who cannot score for this long goes after its own flag
WAITING_RADIUS = 110  # units from home, for a carrier who cannot score yet
GRAB_RANGE = 450  # units: a dropped flag this near comes before any duty
CHASE_RANGE = 200  # units from the enemy's carrier, within which it stops chasing and fights
FLANKING = 0.6  # the chance that an attack goes by a side route
FLANK_BALANCE = 0.3  # a place is midway if its distances to the bases differ by under this share
FLANK_REACHED = 140  # units
SHORT_DETOUR, LONG_DETOUR = 0.08, 0.5  # values for Mission.detour


class FlagTactics:
    """Turns the state of the two flags, and a bot's duty, into its Mission."""

    def __init__(self, avatar: Avatar, flags: Mapping[Team, Flag]) -> None:
        self._avatar, self._match = avatar, avatar.match
        team = avatar.player.team
        self._ours, self._theirs = flags[team], flags[team.opponent]
        self._flank = self._pick_flank()
        self._could_score = self._match.tick  # the last tick outside a stand-off

    def mission(self, duty: Duty) -> Mission | None:
        """None lets it escort the player who ordered that. A carrier comes first."""
        ours, theirs = self._ours, self._theirs
        if theirs.carrier is self._avatar:
            return self._carry()
        self._could_score = self._match.tick
        for flag in (ours, theirs):
            if flag.dropped and self._distance(flag.origin) < GRAB_RANGE:
                return Mission(flag.origin, urgent=True, detour=0)
        if duty is Duty.ROAM:
            duty = self._choose_duty()
        if duty is Duty.DEFEND:
            home = ours.at_base
            return Mission(ours.home, GUARD_RADIUS, detour=LONG_DETOUR) if home else self._recover()
        if duty is Duty.ATTACK and theirs.carrier and not ours.at_base:
            return self._recover()
        if theirs.carrier:
            return Mission(theirs.origin, ESCORT_RADIUS, detour=SHORT_DETOUR)
        return None if duty is Duty.ESCORT else self._attack()

    def _choose_duty(self) -> Duty:
        """With no order, a share of the team defends, as does a bot nearer its own stolen flag."""
        ours, theirs, player = self._ours, self._theirs, self._avatar.player
        team = self._match.players.on(player.team)
        bots = [each for each in team if each.is_bot]
        if player in bots[: len(team) // PLAYERS_PER_DEFENDER]:
            return Duty.DEFEND
        stolen = not ours.at_base
        if stolen and self._distance(ours.origin) < self._distance(theirs.origin):
            return Duty.DEFEND
        return Duty.ATTACK

    def _carry(self) -> Mission:
        """Take the flag home. In a stand-off, when both flags are away, wait there for a while."""
        ours, tick, self._flank = self._ours, self._match.tick, None
        if ours.at_base:
            self._could_score = tick
            return Mission(ours.home, urgent=True, detour=SHORT_DETOUR)
        alone = len(self._match.players.on(ours.team)) == 1
        in_reach = not ours.carrier and self._distance(ours.origin) < GRAB_RANGE
        if alone or in_reach or tick - self._could_score > STAND_OFF_TIME:
            return self._recover()
        on_the_way = self._distance(ours.home) > 2 * WAITING_RADIUS
        return Mission(ours.home, WAITING_RADIUS, urgent=on_the_way)

    def _recover(self) -> Mission:
        """Go after its own flag, whether that is dropped or carried."""
        place = self._ours.origin
        caught_up = self._ours.carrier and math.dist(place, self._avatar.origin) < CHASE_RANGE
        return Mission(place, urgent=not caught_up, detour=SHORT_DETOUR)

    def _attack(self) -> Mission:
        flank, prize = self._flank, self._theirs
        if flank is not None and prize.at_base:
            if FLANK_REACHED < self._distance(flank) < self._distance(prize.origin):
                return Mission(flank, urgent=True, detour=LONG_DETOUR)
            self._flank = None
        return Mission(prize.origin, urgent=True)

    def _pick_flank(self) -> Vec | None:
        """A place midway between the bases, for its attack to pass through; None to go straight."""

        def is_midway(place: Vec) -> bool:
            near, far = sorted(math.dist(place, flag.home) for flag in (self._ours, self._theirs))
            return far - near < far * FLANK_BALANCE

        random = self._match.random
        places = [each.origin for each in self._match.world.level.objects if is_midway(each.origin)]
        return random.choice(places) if places and random.random() < FLANKING else None

    def _distance(self, place: Vec) -> float:
        return self._match.navigator.distance(self._avatar.origin, place)
