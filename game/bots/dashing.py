"""When a bot dashes: at a rocket, to turn it back, or along its way when it is in a hurry."""

import math

from engine.api import TICK, Vec
from game.bots.movement import Destination
from game.bots.skills import Skill
from game.match import Avatar
from game.shared.movement import DASH_SPEED, DASH_TIME
from game.shared.obstacles import PLAYER_RADIUS
from game.shared.rocket import ROCKET
from game.weapons.rocket import ServerProjectile

DASH_LENGTH = DASH_SPEED * DASH_TIME * TICK  # units
PARRY_RANGE = 260  # units: a rocket that is further off would arrive after the dash had ended
PARRY_MISS = 40  # units: a rocket that would pass further off than this is left alone
ROOM = 1.3 * DASH_LENGTH  # units of clear floor that it needs, to dash along its way


class Dasher:
    """Only a bot whose skill has a `dash` ever dashes."""

    def __init__(self, avatar: Avatar, skill: Skill) -> None:
        self._avatar, self._match, self._skill = avatar, avatar.match, skill
        self._considered: ServerProjectile | None = None  # each rocket gets one throw of the dice

    def plan(self, threat: ServerProjectile | None, move: Vec, goal: Destination) -> Vec | None:
        """The way to dash now, as a unit vector; None if it should not."""
        if not self._skill.dash or self._avatar.state.dash:
            return None
        if threat:
            return self._parry(threat)
        far = math.dist(self._avatar.origin, goal.place) > ROOM
        way, wanted = move.normalized(), self._skill.restless or (goal.urgent and far)
        return way if wanted and self._has_room(way) else None

    def _parry(self, shot: ServerProjectile) -> Vec | None:
        """The way to the point at which a dash would meet this rocket."""
        offset, course = shot.origin - self._avatar.origin, shot.velocity.normalized()
        ahead = -offset.dot(course)
        coming = 0 < ahead < PARRY_RANGE and (offset + course * ahead).length < PARRY_MISS
        if shot.type is not ROCKET or not coming or shot is self._considered:
            return None
        self._considered = shot
        if self._match.random.random() >= self._skill.dash:
            return None
        seconds = ahead / (shot.velocity.length + DASH_SPEED)
        return (offset + shot.velocity * seconds).normalized()

    def _has_room(self, way: Vec) -> bool:
        match, origin = self._match, self._avatar.origin
        end = origin + way * ROOM
        return not (
            match.collision.trace(origin, end, PLAYER_RADIUS / 2)
            or any(math.dist(origin, pad.origin) < ROOM for pad in match.move_world.pads)
        )
