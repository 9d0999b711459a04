"""A bot's aim and trigger finger."""

import math

from engine.api import TICK, TICK_RATE, Vec, clamp, ticks, turn
from game.avatar import Avatar
from game.bots.armoury import best_weapon, handling, in_hand, is_safe
from game.bots.senses import Clue, Sighting
from game.bots.skills import Skill
from game.shared.obstacles import PLAYER_RADIUS

EASE = 0.3  # the share of the remaining angle that it turns in a tick
IDLE_TURN_RATE = 300  # degrees a second, at the most, with nobody to shoot at
STEADINESS = 0.8  # the share of its aim's error that is left at the next plan
ON_TARGET = 5  # degrees from where it means to aim, within which it fires
WARY_RANGE = 420  # units within which it faces a clue, and not the way that it runs
USUAL_RANGE = 300  # units, for the weapon to carry between fights
BURST = ticks(0.6)  # of a weapon that reloads faster than this, between hesitations
RETHINK_WEAPON = ticks(1)


class Gunner:
    def __init__(self, avatar: Avatar, skill: Skill) -> None:
        self._avatar, self._match, self._skill = avatar, avatar.match, skill
        self.degrees = self._resting = avatar.player.command.degrees
        self.impulse = 0
        self._mark: Sighting | None = None  # where to shoot, moving as it thinks the enemy moves
        self._error = self._match.random.gauss(0, skill.aim_error)
        self._next_shot = self._burst_ends = self._next_choice = 0  # ticks
        self._holding_fire = False

    def plan(self, foe: Sighting | None, clue: Clue | None, move: Vec) -> None:
        origin, self._holding_fire = self._avatar.origin, False
        self._choose_weapon(math.dist(origin, foe.origin) if foe else USUAL_RANGE)
        self._mark = foe and self._lead(foe)
        if foe:
            wobble = self._skill.aim_error * math.sqrt(1 - STEADINESS**2)
            self._error = self._error * STEADINESS + self._match.random.gauss(0, wobble)
        elif clue and math.dist(origin, clue.origin) < WARY_RANGE:
            self._resting = (clue.origin - origin).angle_degrees
        else:
            self._resting = move.angle_degrees

    def track(self) -> bool:
        """Turn for one tick, and say whether to fire."""
        wanted, rate = self._resting, self._skill.turn_rate
        if self._mark:
            (x, y), (to_x, to_y) = self._avatar.origin, self._mark.expected(self._match.tick)
            wanted = math.degrees(math.atan2(to_y - y, to_x - x)) + self._error
        elif rate > IDLE_TURN_RATE:
            rate = IDLE_TURN_RATE
        off = turn(self.degrees, wanted)
        step = clamp(off * EASE, -rate * TICK, rate * TICK)
        self.degrees += step
        return self._mark is not None and abs(off - step) < ON_TARGET and self._pull_trigger()

    def _choose_weapon(self, distance: float) -> None:
        self.impulse = 0
        if self._match.tick >= self._next_choice:
            weapon = best_weapon(self._avatar, distance)
            if weapon is not in_hand(self._avatar):
                self.impulse, self._next_choice = weapon.number, self._match.tick + RETHINK_WEAPON

    def _lead(self, foe: Sighting) -> Sighting:
        """Where a shot would meet an enemy who kept going, short of any wall."""
        origin, weapon = self._avatar.origin, in_hand(self._avatar)
        mark = foe._replace(velocity=foe.velocity * self._skill.lead)
        # The aim eases in, so it trails a moving point by a few ticks.
        trail, meeting = (1 - EASE) / EASE, foe.origin
        speed = weapon.speed * handling(weapon).carry or math.inf
        for _ in range(2):
            flight = math.dist(origin, meeting) / speed * TICK_RATE
            meeting = mark.expected(foe.tick + trail + flight)
        if wall := self._match.collision.trace(foe.origin, meeting, PLAYER_RADIUS / 2):
            return foe._replace(origin=wall.origin, velocity=Vec(0, 0))
        return mark._replace(origin=meeting)

    def _pull_trigger(self) -> bool:
        avatar, tick = self._avatar, self._match.tick
        if avatar.state.cooldown > 1 or tick < self._next_shot or self._holding_fire:
            return False
        if not is_safe(avatar, self.degrees):
            self._holding_fire = True
            return False
        reload = in_hand(avatar).reload
        if tick >= self._burst_ends:
            self._burst_ends = tick + BURST
        if tick + reload >= self._burst_ends:
            pause = self._skill.hesitation * self._match.random.random()
            self._next_shot = tick + reload + ticks(pause)
        return True
