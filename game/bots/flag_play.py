"""A bot's part in capture the flag. Every player is told where the flags are, and so is it."""

import math

from engine.api import Vec, ticks
from game.bots.mission import ESCORT_RADIUS, GUARD_RADIUS, Mission
from game.bots.navigation.navigator import Navigator
from game.bots.orders import Duty
from game.match import Avatar
from game.modes.capture_the_flag import CaptureTheFlag
from game.shared.configstrings import FlagStatus

PLAYERS_PER_DEFENDER = 3
STAND_OFF_PATIENCE = ticks(12)  # after which a carrier goes after its own flag itself
WAITING_RADIUS = 110  # units from home, for a carrier who cannot score yet
WITHIN_GRASP = 450  # units: a dropped flag this near comes before any duty
CHASE_RANGE = 200  # units from a carrier, within which it fights properly and does not just run
FLANKING = 0.6  # the chance that an attack goes by a side route
FLANK_BALANCE = 0.3  # a flank is midway if its distances to the bases differ by less than this
FLANK_REACHED = 140  # units
HURRY, NO_HURRY = 0.08, 0.5  # see Errands.wanted


class FlagPlay:
    def __init__(self, avatar: Avatar, mode: CaptureTheFlag, navigator: Navigator) -> None:
        self._avatar, self._match, self._navigator = avatar, avatar.match, navigator
        team = avatar.player.team
        self._ours, self._theirs = mode.flags[team], mode.flags[team.opponent]
        self._flank = self._pick_flank()
        self._could_score = self._match.tick  # when it last was in no stand-off

    def mission(self, duty: Duty, escort: Mission | None) -> Mission:
        """`escort` is how to follow whoever asked for one, while nobody has the flag."""
        ours, theirs = self._ours, self._theirs
        if theirs.carrier is self._avatar:
            return self._carry()
        self._could_score = self._match.tick
        for flag in (ours, theirs):
            if flag.status is FlagStatus.DROPPED and self._distance(flag.origin) < WITHIN_GRASP:
                return Mission(flag.origin, pressing=True, leisure=0)
        if duty is Duty.ROAM:
            duty = self._own_judgement()
        if duty is Duty.DEFEND:
            home = ours.status is FlagStatus.AT_BASE
            return Mission(ours.home, GUARD_RADIUS, leisure=NO_HURRY) if home else self._recover()
        if duty is Duty.ATTACK and theirs.carrier and ours.status is not FlagStatus.AT_BASE:
            return self._recover()
        if theirs.carrier:
            return Mission(theirs.origin, ESCORT_RADIUS, leisure=HURRY)
        return escort or self._attack()

    def _own_judgement(self) -> Duty:
        ours, theirs, player = self._ours, self._theirs, self._avatar.player
        team = self._match.players.on(player.team)
        spare = [each for each in team if each.client.bot]
        if player in spare[: len(team) // PLAYERS_PER_DEFENDER]:
            return Duty.DEFEND
        stolen = ours.status is not FlagStatus.AT_BASE
        if stolen and self._distance(ours.origin) < self._distance(theirs.origin):
            return Duty.DEFEND
        return Duty.ATTACK

    def _carry(self) -> Mission:
        ours, tick, self._flank = self._ours, self._match.tick, None
        if ours.status is FlagStatus.AT_BASE:
            self._could_score = tick
            return Mission(ours.home, pressing=True, leisure=HURRY)
        alone = len(self._match.players.on(ours.team)) == 1
        in_reach = not ours.carrier and self._distance(ours.origin) < WITHIN_GRASP
        if alone or in_reach or tick - self._could_score > STAND_OFF_PATIENCE:
            return self._recover()
        on_the_way = self._distance(ours.home) > 2 * WAITING_RADIUS
        return Mission(ours.home, WAITING_RADIUS, pressing=on_the_way)

    def _recover(self) -> Mission:
        place = self._ours.origin
        caught_up = self._ours.carrier and math.dist(place, self._avatar.origin) < CHASE_RANGE
        return Mission(place, pressing=not caught_up, leisure=HURRY)

    def _attack(self) -> Mission:
        flank, prize = self._flank, self._theirs
        if flank is not None and prize.status is FlagStatus.AT_BASE:
            if FLANK_REACHED < self._distance(flank) < self._distance(prize.origin):
                return Mission(flank, pressing=True, leisure=NO_HURRY)
            self._flank = None
        return Mission(prize.origin, pressing=True)

    def _pick_flank(self) -> Vec | None:
        """An object that stands about midway between the bases, to go by."""

        def is_midway(place: Vec) -> bool:
            near, far = sorted(math.dist(place, flag.home) for flag in (self._ours, self._theirs))
            return far - near < far * FLANK_BALANCE

        random = self._match.random
        places = [each.origin for each in self._match.world.level.objects if is_midway(each.origin)]
        return random.choice(places) if places and random.random() < FLANKING else None

    def _distance(self, place: Vec) -> float:
        return self._navigator.distance(self._avatar.origin, place)
