"""A bot's aim and trigger finger."""

import math

from engine.api import TICK, TICK_RATE, ZERO, Vec, clamp, ticks, turn
from game.bots.armoury import best_weapon, handling, in_hand, is_safe
from game.bots.senses import Clue, Sighting
from game.bots.skills import Skill
from game.match import Avatar
from game.shared.obstacles import PLAYER_RADIUS

EASE = 0.3  # the share of the remaining angle that it turns in a tick
TRAIL = (1 - EASE) / EASE  # ticks by which that lags a moving point, so it aims this far ahead
IDLE_TURN_RATE = 300  # degrees a second, at the most, with nobody to shoot at
STEADINESS = 0.8  # the share of its aim's error that is left at the next plan
FIRST_ERROR = 0.7, 1.5  # times its usual error, at the least and the most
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
        self._error = 0.0  # degrees
        self._next_shot = self._burst_ends = self._next_choice = 0  # ticks
        self._holding_fire = False

    def plan(self, foe: Sighting | None, clue: Clue | None, move: Vec) -> None:
        origin, self._holding_fire = self._avatar.origin, False
        self._choose_weapon(math.dist(origin, foe.origin) if foe else USUAL_RANGE)
        if foe:
            self._error = self._drifted_error() if self._mark else self._first_error()
        elif clue and math.dist(origin, clue.origin) < WARY_RANGE:
            self._resting = (clue.origin - origin).angle_degrees
        else:
            self._resting = move.angle_degrees
        self._mark = foe and self._lead(foe)

    def track(self) -> bool:
        """Turn for one tick, and say whether to fire."""
        mark, skill = self._mark, self._skill
        if not mark:
            self._turn_to(self._resting, min(skill.turn_rate, IDLE_TURN_RATE))
            return False
        self._turn_to(self._bearing(mark, TRAIL), skill.turn_rate)
        return self._is_ready() and self._is_on(mark) and self._pull_trigger()

    def _first_error(self) -> float:
        """Never near nothing: a poor bot's first rocket is a warning, and not the end."""
        random = self._match.random
        return random.choice((-1, 1)) * random.uniform(*FIRST_ERROR) * self._skill.aim_error

    def _drifted_error(self) -> float:
        wobble = self._skill.aim_error * math.sqrt(1 - STEADINESS**2)
        return self._error * STEADINESS + self._match.random.gauss(0, wobble)

    def _turn_to(self, degrees: float, rate: float) -> None:
        self.degrees += clamp(turn(self.degrees, degrees) * EASE, -rate * TICK, rate * TICK)

    def _bearing(self, mark: Sighting, ahead: float) -> float:
        """Where it thinks that it must aim, this many ticks from now. A move precedes its shot."""
        state = self._avatar.state
        muzzle = state.origin.moved(state.velocity, (ahead + 1) * TICK)
        return (mark.expected(self._match.tick + ahead) - muzzle).angle_degrees + self._error

    def _is_on(self, mark: Sighting) -> bool:
        return abs(turn(self.degrees, self._bearing(mark, 0))) < self._skill.aim_error

    def _is_ready(self) -> bool:
        reloaded = self._avatar.state.cooldown <= 1  # this tick's move counts the last one off
        return reloaded and self._match.tick >= self._next_shot and not self._holding_fire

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
        meeting = foe.origin
        speed = weapon.speed * handling(weapon).carry or math.inf
        for _ in range(2):
            flight = math.dist(origin, meeting) / speed * TICK_RATE
            meeting = mark.expected(foe.tick + flight)
        if wall := self._match.collision.trace(foe.origin, meeting, PLAYER_RADIUS / 2):
            return foe._replace(origin=wall.origin, velocity=ZERO)
        return mark._replace(origin=meeting)

    def _pull_trigger(self) -> bool:
        avatar, tick = self._avatar, self._match.tick
        if not is_safe(avatar, self.degrees):
            self._holding_fire = True  # until the next plan
            return False
        reload = in_hand(avatar).reload
        if tick >= self._burst_ends:
            self._burst_ends = tick + BURST
        if tick + reload >= self._burst_ends:
            pause = self._skill.hesitation * self._match.random.random()
            self._next_shot = tick + reload + ticks(pause)
        return True
