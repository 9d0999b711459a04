"""Getting out of the way of rockets and grenades."""

import math

from engine.api import Vec, ticks
from game.bots.senses import Senses
from game.bots.skills import Skill
from game.match import Avatar
from game.shared.obstacles import PLAYER_RADIUS
from game.weapons.rocket import ServerProjectile

FORESIGHT = 0.6  # seconds: how far ahead it works out a projectile's flight
DANGER_SHARE = 0.7  # it dodges a shot that will pass within this share of the splash radius
REACTION_SHARE = 0.5  # the share of its reaction time that it needs to start a dodge
SIDESTEP = 48  # units of room that a dodge needs


class Dodger:
    """Watches for shots with splash. A better bot is more likely to notice each one."""

    def __init__(self, avatar: Avatar, skill: Skill, senses: Senses) -> None:
        self._avatar, self._match = avatar, avatar.match
        self._skill, self._senses = skill, senses
        self._noticed: dict[ServerProjectile, bool] = {}  # decided once for each shot
        self.threat: ServerProjectile | None = None  # what the last `escape` ran from

    def escape(self) -> Vec | None:
        """The way to run from a shot that it has noticed, as a unit vector; None if it is safe."""
        self.threat = None
        if not self._skill.dodge:
            return None
        match, before, self._noticed = self._match, self._noticed, {}
        fired_by = match.tick - ticks(self._skill.reaction * REACTION_SHARE)
        for shot in match.entities:
            if not (isinstance(shot, ServerProjectile) and shot.weapon.splash):
                continue
            if shot in before:
                self._noticed[shot] = before[shot]
            if shot.fired_tick > fired_by or not (away := self._away_from(shot)):
                continue
            if shot not in before:
                self._noticed[shot] = match.random.random() < self._skill.dodge
            if self._noticed[shot]:
                self.threat = shot
                return away
        return None

    def _away_from(self, shot: ServerProjectile) -> Vec | None:
        """The way from the shot's point of closest approach to the bot; None if it is no danger."""
        origin, velocity = self._avatar.origin, shot.velocity
        if math.dist(origin, shot.origin) > velocity.length * FORESIGHT + shot.weapon.splash:
            return None
        offset = origin - shot.origin
        seconds = offset.dot(velocity) / (velocity.dot(velocity) or 1)
        miss = offset - velocity * min(max(seconds, 0), FORESIGHT)
        leaving = seconds < 0 and velocity.length > shot.weapon.speed / 2
        if leaving or miss.length > shot.weapon.splash * DANGER_SHARE:
            return None
        if shot.shooter.is_ally(self._avatar.player) or not self._senses.sees(shot.origin):
            return None
        across = velocity.perpendicular().normalized()
        away = miss.normalized() if miss.length > 1 else across
        if self._match.collision.trace(origin, origin + away * SIDESTEP, PLAYER_RADIUS / 2):
            return -away if miss.length < 2 * PLAYER_RADIUS else away
        return away
