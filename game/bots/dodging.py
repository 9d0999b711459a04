"""Getting out of the way of rockets and grenades."""

import math

from engine.api import Vec, ticks
from game.bots.senses import Senses
from game.bots.skills import Skill
from game.match import Avatar
from game.shared.obstacles import PLAYER_RADIUS
from game.weapons.rocket import Projectile

FORESIGHT = 0.6  # seconds of a projectile's flight
BERTH = 0.7  # the share of its splash that a bot would keep clear of
REFLEX = 0.5  # of its reaction time: flinching is quicker than aiming
SIDESTEP = 48  # units of room that a dodge needs


class Dodger:
    def __init__(self, avatar: Avatar, skill: Skill, senses: Senses) -> None:
        self._avatar, self._match = avatar, avatar.match
        self._skill, self._senses = skill, senses
        self._noticed: dict[Projectile, bool] = {}  # each gets one chance to be

    def escape(self) -> Vec | None:
        """The way to run, if something is coming."""
        if not self._skill.dodge:
            return None
        match, before, self._noticed = self._match, self._noticed, {}
        fired_by = match.tick - ticks(self._skill.reaction * REFLEX)
        for shot in match.entities:
            if not (isinstance(shot, Projectile) and shot.weapon.splash):
                continue
            if shot in before:
                self._noticed[shot] = before[shot]
            if shot.fired_tick > fired_by or not (away := self._away_from(shot)):
                continue
            if shot not in before:
                self._noticed[shot] = match.random.random() < self._skill.dodge
            if self._noticed[shot]:
                return away
        return None

    def _away_from(self, shot: Projectile) -> Vec | None:
        """Straight away from where it will come closest; None if it is no danger."""
        origin, velocity = self._avatar.origin, shot.velocity
        if math.dist(origin, shot.origin) > velocity.length * FORESIGHT + shot.weapon.splash:
            return None
        offset = origin - shot.origin
        seconds = offset.dot(velocity) / (velocity.dot(velocity) or 1)
        miss = offset - velocity * min(max(seconds, 0), FORESIGHT)
        leaving = seconds < 0 and velocity.length > shot.weapon.speed / 2
        if leaving or miss.length > shot.weapon.splash * BERTH:
            return None
        if shot.shooter.is_ally(self._avatar.player) or not self._senses.sees(shot.origin):
            return None
        across = velocity.perpendicular().normalized()
        away = miss.normalized() if miss.length > 1 else across
        if self._match.collision.trace(origin, origin + away * SIDESTEP, PLAYER_RADIUS / 2):
            return -away if miss.length < 2 * PLAYER_RADIUS else away
        return away
