"""Where a bot wants to be: its mission if it has one, else an item, an enemy or anywhere."""

from engine.api import Vec
from game.bots.item_choice import ItemChooser, is_armed
from game.bots.movement import Destination
from game.bots.orders import Order
from game.bots.roaming import Roaming
from game.bots.senses import LastKnownPosition, Senses
from game.match import Avatar
from game.missions import Duty, Mission
from game.navigation.navigator import Navigator

GUARD_RADIUS, ESCORT_RADIUS = 190, 120  # units from where an order was given, and from its giver
WOUNDED = 40  # health, below which it leaves a fight to heal
HUNTING_DETOUR = 0.4  # as Mission.detour, for a bot that is after an enemy


class Tactics:
    """Chooses a bot's Destination at each plan."""

    def __init__(self, avatar: Avatar, senses: Senses, navigator: Navigator, greed: float) -> None:
        self._avatar, self._senses, self._greed = avatar, senses, greed
        self._items = ItemChooser(avatar, senses, navigator)
        self._roaming = Roaming(avatar, navigator)
        self._searched: LastKnownPosition | None = None
        self._obeying: Order | None = None
        self._leader_at: Vec | None = None

    def goal(self, order: Order | None) -> Destination:
        mission = self._mission(order)
        if not (mission and self._roaming.can_reach(mission.place)):
            return self._free_goal(eager=order is not None and order.duty is Duty.ATTACK)
        if item := self._items.wanted(mission.detour):
            return Destination(item.origin, mission.urgent)
        if mission.radius:
            return Destination(self._roaming.patrol(mission.place, mission.radius), mission.urgent)
        return Destination(mission.place, mission.urgent)

    def _mission(self, order: Order | None) -> Mission | None:
        duty = order.duty if order else Duty.ROAM
        escort = self._escort(order) if order and duty is Duty.ESCORT else None
        if duty is Duty.ESCORT and not escort:
            duty = Duty.ATTACK  # until it finds its leader again
        match = self._avatar.match
        if match.scoring and (mission := match.mode.mission(self._avatar, duty)):
            return mission
        return Mission(order.place, GUARD_RADIUS) if order and duty is Duty.DEFEND else escort

    def _escort(self, order: Order) -> Mission | None:
        """Stay near the order's giver, or go to where they were last seen."""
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

    def _free_goal(self, eager: bool) -> Destination:
        """The goal of a bot with no mission. `eager` is for one that was ordered to attack."""
        roaming, wounded = self._roaming, self._avatar.health < WOUNDED
        enemy = self._senses.last_known
        if enemy and roaming.has_reached(enemy.origin):
            self._searched = enemy
        if enemy and (enemy is self._searched or not roaming.can_reach(enemy.origin)):
            enemy = None
        hunting = eager or (enemy and not wounded)
        if item := self._items.wanted(self._greed * (HUNTING_DETOUR if hunting else 1)):
            urgent = wounded or self._greed > 1 or not is_armed(self._avatar)
            return Destination(item.origin, urgent)
        return Destination(enemy.origin if enemy else self._roaming.wander())
