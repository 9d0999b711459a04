"""Where a bot wants to be: its mission if it has one, else an item, an enemy or a stroll."""

from engine.api import Vec
from game.bots.errands import Errands
from game.bots.flag_play import FlagPlay
from game.bots.legs import Goal
from game.bots.mission import ESCORT_RADIUS, GUARD_RADIUS, Mission
from game.bots.navigation.navigator import Navigator
from game.bots.orders import Duty, Order
from game.bots.roaming import Roaming
from game.bots.senses import Clue, Senses
from game.match import Avatar
from game.modes.capture_the_flag import CaptureTheFlag

WOUNDED = 40  # health, below which it leaves a fight to heal
HUNTING_LEISURE = 0.4  # see Errands.wanted


class Tactics:
    def __init__(self, avatar: Avatar, senses: Senses, navigator: Navigator) -> None:
        self._avatar, self._senses, mode = avatar, senses, avatar.match.mode
        self._errands = Errands(avatar, senses, navigator)
        self._roaming = Roaming(avatar, navigator)
        self._flags = (
            FlagPlay(avatar, mode, navigator) if isinstance(mode, CaptureTheFlag) else None
        )
        self._searched: Clue | None = None
        self._obeying: Order | None = None
        self._leader_at: Vec | None = None

    def goal(self, order: Order | None) -> Goal:
        mission = self._mission(order)
        if not (mission and self._roaming.can_reach(mission.place)):
            return self._free_goal(eager=order is not None and order.duty is Duty.ATTACK)
        if item := self._errands.wanted(mission.leisure):
            return Goal(item.origin, mission.pressing)
        if mission.radius:
            return Goal(self._roaming.patrol(mission.place, mission.radius), mission.pressing)
        return Goal(mission.place, mission.pressing)

    def _mission(self, order: Order | None) -> Mission | None:
        duty = order.duty if order else Duty.ROAM
        escort = self._escort(order) if order and duty is Duty.ESCORT else None
        if self._flags and self._avatar.match.referee.scoring:
            return self._flags.mission(duty, escort)
        return Mission(order.place, GUARD_RADIUS) if order and duty is Duty.DEFEND else escort

    def _escort(self, order: Order) -> Mission | None:
        """Keep with the order's giver, or go to where they were last seen."""
        if order is not self._obeying:
            self._obeying, self._leader_at = order, order.place
        leader = order.giver.avatar
        if leader and self._senses.sees(leader.origin):
            self._leader_at = leader.origin
            return Mission(leader.origin, ESCORT_RADIUS)
        if self._leader_at is None or self._roaming.has_reached(self._leader_at):
            self._leader_at = None
            return None
        return Mission(self._leader_at)

    def _free_goal(self, eager: bool) -> Goal:
        clue, wounded = self._senses.clue, self._avatar.health < WOUNDED
        if clue and self._roaming.has_reached(clue.origin):
            self._searched = clue
        if clue and (clue is self._searched or not self._roaming.can_reach(clue.origin)):
            clue = None
        hunting = eager or (clue and not wounded)
        if item := self._errands.wanted(HUNTING_LEISURE if hunting else 1):
            return Goal(item.origin, pressing=wounded)
        return Goal(clue.origin if clue else self._roaming.tour())
