"""Where a bot wants to be: its mission if it has one, else an item, an enemy or anywhere."""

import math
from typing import NamedTuple

from engine.api import Vec, heading, ticks
from game.bots.item_choice import ItemChooser, is_armed
from game.bots.movement import Destination
from game.bots.senses import LastKnownPosition, Senses
from game.match import Avatar, Player
from game.mode import Duty, Mission, Mode
from game.shared.shapes import PLAYER_RADIUS

GUARD_RADIUS, ESCORT_RADIUS = 190, 120  # units from where an order was given, and from its giver
WOUNDED = 40  # health, below which it leaves a fight to heal
HUNTING_DETOUR = 0.4  # as Mission.detour, for a bot that is after an enemy
GOAL_LIFE = ticks(0.4)  # it chooses its goal again after this long, if nothing has made it sooner

ARRIVED = 56  # units
PATROL_TIME, WANDER_TIME = ticks(2.5), ticks(15)  # after this long it picks another place
RANDOM_WALK = 400  # units that it goes at random, if the object that it picked will not do
SHORTEST_LEG = 2 * ARRIVED  # it tries to pick a place at least this far from itself
SHORT_OF_WALL = 0.8  # if a wall is in the way, it goes this share of the distance to the wall
TRIES = 4


class Order(NamedTuple):
    """What a player has told a team's bots to do."""

    duty: Duty
    giver: Player
    place: Vec  # where it was given


class Tactics:
    """Chooses a bot's Destination, and keeps it until something happens or it is stale."""

    def __init__(self, avatar: Avatar, senses: Senses, greed: float) -> None:
        self._avatar = avatar
        self._senses = senses
        self._greed = greed
        self._items = ItemChooser(avatar, senses)
        self._roaming = Roaming(avatar)
        self._searched: LastKnownPosition | None = None
        self._obeying: Order | None = None
        self._leader_at: Vec | None = None
        self._goal = Destination(avatar.origin)
        self._reasons: object = None  # what was so when it chose that
        self._stale_tick = 0

    def goal(self, order: Order | None) -> Destination:
        senses, tick = self._senses, self._avatar.match.tick
        mission = self._mission(order)
        wounded = self._avatar.health < WOUNDED
        reasons = order, mission, wounded, senses.enemy is None, senses.last_known is None
        arrived = self._roaming.has_reached(self._goal.place)
        if arrived or reasons != self._reasons or tick >= self._stale_tick:
            self._goal = self._choose(order, mission)
            self._reasons = reasons
            self._stale_tick = tick + GOAL_LIFE
        return self._goal

    def _choose(self, order: Order | None, mission: Mission | None) -> Destination:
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
        if match.scoring and (mission := match.system(Mode).mission(self._avatar, duty)):
            return mission
        return Mission(order.place, GUARD_RADIUS) if order and duty is Duty.DEFEND else escort

    def _escort(self, order: Order) -> Mission | None:
        """Stay near the order's giver, or go to where they were last seen."""
        if order is not self._obeying:
            self._obeying = order
            self._leader_at = order.place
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
        roaming = self._roaming
        wounded = self._avatar.health < WOUNDED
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


class Roaming:
    """Patrolling and wandering, which keep a bot moving when it has no exact place to be."""

    def __init__(self, avatar: Avatar) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._patrol_point = self._destination = avatar.origin
        self._patrol_ends = self._wander_ends = 0  # ticks

    def has_reached(self, place: Vec) -> bool:
        return math.dist(self._avatar.origin, place) < ARRIVED

    def can_reach(self, place: Vec) -> bool:
        return self._match.navigator.may_reach(self._avatar.origin, place)

    def patrol(self, centre: Vec, radius: float) -> Vec:
        """The place to go now: one random point after another, each in a clear line of `centre`."""
        if math.dist(self._avatar.origin, centre) > 2 * radius:
            return centre
        point = self._patrol_point
        stale = self._match.tick >= self._patrol_ends or math.dist(point, centre) > 2 * radius
        if stale or self.has_reached(point):
            self._patrol_point = self._around(centre, radius)
            self._patrol_ends = self._match.tick + PATROL_TIME
        return self._patrol_point

    def wander(self) -> Vec:
        """The place to go now: one map object after another, since those are where the play is."""
        match = self._match
        origin = self._avatar.origin
        if match.tick >= self._wander_ends or self.has_reached(self._destination):
            objects = match.world.level.objects
            self._destination = match.random.choice(objects).origin if objects else origin
            self._wander_ends = match.tick + WANDER_TIME
        on_a_pad = any(pad.origin == self._destination for pad in match.move_world.pads)
        if on_a_pad or self.has_reached(self._destination) or not self.can_reach(self._destination):
            self._destination = self._around(origin, RANDOM_WALK)
            self._wander_ends = match.tick + PATROL_TIME
        return self._destination

    def _around(self, centre: Vec, radius: float) -> Vec:
        """A random point `radius` from `centre`, or nearer if a wall is in the way."""
        match = self._match
        for _ in range(TRIES):
            place = centre + heading(match.random.uniform(0, 360), radius)
            if wall := match.collision.trace(centre, place, PLAYER_RADIUS / 2):
                place = centre.interpolate_to(wall.origin, SHORT_OF_WALL)
            if math.dist(place, self._avatar.origin) > SHORTEST_LEG:
                break
        return place
