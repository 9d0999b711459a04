"""How a bot gets out of the way of a shot, and when it dashes: at a rocket, or in a hurry."""

import math

from engine.api import TICK, Vec, ticks
from game.bots.movement import Destination
from game.bots.senses import Senses
from game.bots.skills import Skill
from game.match import Avatar
from game.shared.movement import DASH_SPEED, DASH_TIME
from game.shared.shapes import PLAYER_RADIUS
from game.weapons.parry import can_be_parried
from game.weapons.projectile import ServerProjectile

FORESIGHT = 0.6  # seconds: how far ahead it works out a projectile's flight
DANGER_SHARE = 0.7  # it dodges a shot that will pass within this share of the splash radius
REACTION_SHARE = 0.5  # the share of its reaction time that it needs to start a dodge
SIDESTEP = 48  # units of room that a dodge needs

DASH_LENGTH = DASH_SPEED * DASH_TIME * TICK  # units
PARRY_RANGE = 260  # units: a rocket that is further off would arrive after the dash had ended
PARRY_MISS = 40  # units: a rocket that would pass further off than this is left alone
ROOM = 1.3 * DASH_LENGTH  # units of clear floor that it needs, to dash along its way


class Dodger:
    """Watches for shots with splash. A better bot is more likely to notice each one."""

    def __init__(self, avatar: Avatar, skill: Skill, senses: Senses) -> None:
        self._avatar = avatar
        self._match = avatar.match
        self._skill = skill
        self._senses = senses
        self._noticed: dict[ServerProjectile, bool] = {}  # decided once for each shot
        self._threat: ServerProjectile | None = None  # what the last `escape` ran from
        self._considered: ServerProjectile | None = None  # it decides once to parry each rocket

    def escape(self) -> Vec | None:
        """The way to run from a shot that it has noticed, as a unit vector; None if it is safe."""
        self._threat = None
        if not self._skill.dodge:
            return None
        before = self._noticed
        self._noticed = {}
        fired_by = self._match.tick - ticks(self._skill.reaction * REACTION_SHARE)
        for shot in self._match.index.of(ServerProjectile):
            if not shot.weapon.splash:
                continue
            if shot in before:
                self._noticed[shot] = before[shot]
            if shot.fired_tick > fired_by or not (away := self._away_from(shot)):
                continue
            if shot not in before:
                self._noticed[shot] = self._match.random.random() < self._skill.dodge
            if self._noticed[shot]:
                self._threat = shot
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

    def dash(self, move: Vec, goal: Destination) -> Vec | None:
        """The way to dash now, as a unit vector; None if it should not."""
        if not self._skill.dash or self._avatar.state.dash:
            return None
        if self._threat:
            return self._parry(self._threat)
        far = math.dist(self._avatar.origin, goal.place) > ROOM
        way = move.normalized()
        wanted = self._skill.restless or (goal.urgent and far)
        return way if wanted and self._has_room(way) else None

    def _parry(self, shot: ServerProjectile) -> Vec | None:
        """The way to the point at which a dash would meet this rocket."""
        offset = shot.origin - self._avatar.origin
        course = shot.velocity.normalized()
        ahead = -offset.dot(course)
        coming = 0 < ahead < PARRY_RANGE and (offset + course * ahead).length < PARRY_MISS
        if not (coming and can_be_parried(shot)) or shot is self._considered:
            return None
        self._considered = shot
        if self._match.random.random() >= self._skill.dash:
            return None
        seconds = ahead / (shot.velocity.length + DASH_SPEED)
        return (offset + shot.velocity * seconds).normalized()

    def _has_room(self, way: Vec) -> bool:
        origin = self._avatar.origin
        end = origin + way * ROOM
        return not (
            self._match.collision.trace(origin, end, PLAYER_RADIUS / 2)
            or any(math.dist(origin, pad.origin) < ROOM for pad in self._match.move_world.pads)
        )
